//! Builds Python objects straight from anything that the core can write as JSON.

use std::fmt::{self, Display, Write};
use std::vec::Drain;

use arrayvec::ArrayString;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyString};
use serde::Serialize;
use serde::ser::{self, Impossible};

use crate::cpython::{self, Object};
use crate::sync::TextMap;

/// What the parts of JSON become.
pub trait Style<'py> {
    /// Whether [`record`](Self::record) gets each value's key before it.
    const HAS_KEYS: bool;

    fn text(&self, py: Python<'py>, text: &str) -> PyResult<Object<'py>>;

    /// A move.
    fn notation(&self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        self.text(py, text)
    }

    /// A member of an enum.
    fn word(&self, py: Python<'py>, _of: &str, word: &str) -> PyResult<Object<'py>> {
        self.text(py, word)
    }

    fn sequence(&self, py: Python<'py>, items: Drain<'_, Object<'py>>) -> PyResult<Object<'py>>;

    /// A struct. One that has another flattened into it has no name.
    fn record(
        &self,
        py: Python<'py>,
        name: Option<&'static str>,
        parts: &[Object<'py>],
    ) -> PyResult<Object<'py>>;
}

/// The objects made for short texts, such as keys, cards and moves. Once it is full, it keeps no more.
pub struct TextCache<const SLOTS: usize>(TextMap<Py<PyAny>, SLOTS>);

impl<const SLOTS: usize> TextCache<SLOTS> {
    const MAX_TEXT_BYTES: usize = 24;

    pub const fn new() -> Self {
        Self(TextMap::new())
    }

    #[inline]
    pub fn get<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        make: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        if let Some(known) = self.0.get(text) {
            return Ok(known.bind(py).clone());
        }
        let made = make()?;
        if text.len() <= Self::MAX_TEXT_BYTES {
            self.0.insert(text, made.clone().unbind());
        }
        Ok(made)
    }
}

/// One of the core's own words, as a `str` that is shared.
#[inline]
pub fn shared_text<'py>(py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
    static TEXTS: TextCache<16384> = TextCache::new();
    TEXTS.get(py, text, || Ok(PyString::new(py, text).into_any()))
}

/// Dicts, lists, strings and numbers.
pub struct Plain {
    shares_text: bool,
}

impl Plain {
    /// For the core's own data, whose words repeat.
    pub const OWN: Self = Self { shares_text: true };
    /// For data from outside, whose text could crowd the core's words out of the cache.
    pub const FOREIGN: Self = Self { shares_text: false };
}

impl<'py> Style<'py> for Plain {
    const HAS_KEYS: bool = true;

    fn text(&self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        if self.shares_text {
            shared_text(py, text)
        } else {
            Ok(PyString::new(py, text).into_any())
        }
    }

    fn sequence(&self, py: Python<'py>, items: Drain<'_, Object<'py>>) -> PyResult<Object<'py>> {
        Ok(cpython::list(py, items)?.into_any())
    }

    fn record(
        &self,
        py: Python<'py>,
        _: Option<&'static str>,
        parts: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let dict = cpython::dict(py)?;
        for [key, value] in parts.as_chunks().0 {
            dict.set_item(key, value)?;
        }
        Ok(dict.into_any())
    }
}

/// The core's data as dicts, lists, strings and numbers.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Builder::new(py, Plain::OWN).build(value)
}

pub struct Builder<'py, S> {
    py: Python<'py>,
    style: S,
    /// The finished parts of the containers that are open.
    stack: Vec<Object<'py>>,
    /// Fields of the next struct that are converted already, by key.
    ready: Option<Bound<'py, PyDict>>,
}

impl<'py> Builder<'py, Plain> {
    /// Builds a struct, taking from `ready` those of its own fields that are there.
    pub fn build_with(
        &mut self,
        value: &impl Serialize,
        ready: Bound<'py, PyDict>,
    ) -> PyResult<Object<'py>> {
        self.ready = Some(ready);
        self.build(value)
    }
}

impl<'py, S: Style<'py>> Builder<'py, S> {
    pub fn new(py: Python<'py>, style: S) -> Self {
        Self { py, style, stack: Vec::with_capacity(64), ready: None }
    }

    pub fn build(&mut self, value: &impl Serialize) -> PyResult<Object<'py>> {
        value.serialize(&mut *self).map_err(|Failed(error)| *error)?;
        Ok(self.stack.pop().expect("each value leaves one object"))
    }

    #[inline]
    fn push(&mut self, made: PyResult<Object<'py>>) -> Done {
        self.stack.push(made.map_err(|error| Failed(error.into()))?);
        Ok(())
    }

    fn open(&mut self, name: Option<&'static str>) -> Result<Container<'_, 'py, S>, Failed> {
        Ok(Container { start: self.stack.len(), ready: self.ready.take(), builder: self, name })
    }
}

#[derive(Debug)]
pub struct Failed(Box<PyErr>);

type Done = Result<(), Failed>;

impl Display for Failed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Failed {}

impl ser::Error for Failed {
    fn custom<T: Display>(why: T) -> Self {
        Self(PyTypeError::new_err(why.to_string()).into())
    }
}

macro_rules! forward {
    ($to:ident: $($method:ident($type:ty)),+) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            self.$to(value.into())
        }
    )+};
}

macro_rules! unused {
    ($($method:ident$(<$T:ident>)?($($type:ty),*) -> $made:ty;)+) => {$(
        fn $method$(<$T: Serialize + ?Sized>)?(self, $(_: $type),*) -> Result<$made, Failed> {
            Err(ser::Error::custom(concat!("no type of the core needs ", stringify!($method))))
        }
    )+};
}

type Name = &'static str;
type Never = Impossible<(), Failed>;

impl<'a, 'py, S: Style<'py>> ser::Serializer for &'a mut Builder<'py, S> {
    type Ok = ();
    type Error = Failed;
    type SerializeSeq = Container<'a, 'py, S>;
    type SerializeTuple = Container<'a, 'py, S>;
    type SerializeMap = Container<'a, 'py, S>;
    type SerializeStruct = Container<'a, 'py, S>;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    forward!(serialize_i64: serialize_i8(i8), serialize_i16(i16), serialize_i32(i32));
    forward!(serialize_i64: serialize_u8(u8), serialize_u16(u16), serialize_u32(u32));
    forward!(serialize_f64: serialize_f32(f32));

    unused! {
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit_struct(Name) -> ();
        serialize_newtype_variant<T>(Name, u32, Name, &T) -> ();
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }

    fn serialize_bool(self, flag: bool) -> Done {
        self.push(Ok(PyBool::new(self.py, flag).to_owned().into_any()))
    }

    #[inline]
    fn serialize_i64(self, number: i64) -> Done {
        self.push(Ok(PyInt::new(self.py, number).into_any()))
    }

    #[inline]
    fn serialize_u64(self, number: u64) -> Done {
        match number.try_into() {
            Ok(number) => self.serialize_i64(number),
            Err(_) => self.push(Ok(PyInt::new(self.py, number).into_any())),
        }
    }

    fn serialize_f64(self, number: f64) -> Done {
        self.push(Ok(PyFloat::new(self.py, number).into_any()))
    }

    fn serialize_str(self, text: &str) -> Done {
        self.push(self.style.text(self.py, text))
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Done {
        let mut text = ArrayString::<96>::new();
        write!(text, "{value}").map_err(ser::Error::custom)?;
        self.push(self.style.notation(self.py, &text))
    }

    fn serialize_unit_variant(self, of: Name, _: u32, word: Name) -> Done {
        self.push(self.style.word(self.py, of, word))
    }

    fn serialize_unit(self) -> Done {
        self.push(Ok(self.py.None().into_bound(self.py)))
    }

    fn serialize_none(self) -> Done {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq, Failed> {
        self.open(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeTuple, Failed> {
        self.open(None)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Failed> {
        self.open(None)
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Self::SerializeStruct, Failed> {
        self.open(Some(name))
    }
}

pub struct Container<'a, 'py, S> {
    builder: &'a mut Builder<'py, S>,
    start: usize,
    name: Option<Name>,
    ready: Option<Bound<'py, PyDict>>,
}

macro_rules! sequences {
    ($($kind:ident),+) => {$(
        impl<'py, S: Style<'py>> ser::$kind for Container<'_, 'py, S> {
            type Ok = ();
            type Error = Failed;

            fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Done {
                item.serialize(&mut *self.builder)
            }

            fn end(self) -> Done {
                let Builder { py, style, stack, .. } = self.builder;
                let made = style.sequence(*py, stack.drain(self.start..));
                self.builder.push(made)
            }
        }
    )+};
}
sequences!(SerializeSeq, SerializeTuple);

impl<'py, S: Style<'py>> ser::SerializeMap for Container<'_, 'py, S> {
    type Ok = ();
    type Error = Failed;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        if S::HAS_KEYS { key.serialize(&mut *self.builder) } else { Ok(()) }
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        if S::HAS_KEYS
            && let Some(ready) = &self.ready
        {
            let key = self.builder.stack.last().expect("the key comes first");
            if let Some(field) = ready.get_item(key).transpose() {
                return self.builder.push(field);
            }
        }
        value.serialize(&mut *self.builder)
    }

    fn end(self) -> Done {
        let Builder { py, style, stack, .. } = self.builder;
        let made = style.record(*py, self.name, &stack[self.start..]);
        stack.truncate(self.start);
        self.builder.push(made)
    }
}

impl<'py, S: Style<'py>> ser::SerializeStruct for Container<'_, 'py, S> {
    type Ok = ();
    type Error = Failed;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: Name, value: &T) -> Done {
        ser::SerializeMap::serialize_key(self, key)?;
        ser::SerializeMap::serialize_value(self, value)
    }

    fn end(self) -> Done {
        ser::SerializeMap::end(self)
    }
}
