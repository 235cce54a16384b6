//! Builds Python objects straight from anything that the core can write as JSON.

use std::fmt::{self, Display, Write};
use std::vec::Drain;

use arrayvec::ArrayString;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyString};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::ser::{self, Impossible};

use crate::cpython::{self, Object};
use crate::sync::CachedMap;

/// What the parts of JSON become.
pub trait Style<'py> {
    /// Whether [`record`](Self::record) gets each value's key before it.
    const HAS_KEYS: bool;

    fn int(&mut self, py: Python<'py>, number: i64) -> PyResult<Object<'py>> {
        Ok(PyInt::new(py, number).into_any())
    }

    fn text(&mut self, py: Python<'py>, text: &str) -> PyResult<Object<'py>>;

    /// A move.
    fn notation(&mut self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        self.text(py, text)
    }

    /// A member of an enum.
    fn word(&mut self, py: Python<'py>, _of: &str, word: &str) -> PyResult<Object<'py>> {
        self.text(py, word)
    }

    fn sequence(&mut self, py: Python<'py>, items: Drain<'_, Object<'py>>)
    -> PyResult<Object<'py>>;

    /// A struct. One that has another flattened into it has no name.
    fn record(
        &mut self,
        py: Python<'py>,
        name: Option<&str>,
        parts: &[Object<'py>],
    ) -> PyResult<Object<'py>>;
}

/// The objects made for short texts, such as keys, cards and moves.
pub struct TextCache(CachedMap<Box<str>, Py<PyAny>>);

impl TextCache {
    pub const fn new() -> Self {
        Self(CachedMap::new())
    }

    #[inline]
    pub fn get<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        make: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        const LONGEST: usize = 24;
        const MOST: usize = 1 << 14;
        if let Some(known) = self.0.get(text) {
            return Ok(known.bind(py).clone());
        }
        let made = make()?;
        if text.len() > LONGEST || self.0.len() >= MOST {
            return Ok(made);
        }
        Ok(self.0.insert(text.into(), cpython::immortal(made).unbind()).bind(py).clone())
    }
}

/// One of the core's own words, as a `str` that is shared.
#[inline]
pub fn shared_text<'py>(py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
    static TEXTS: TextCache = TextCache::new();
    TEXTS.get(py, text, || Ok(PyString::new(py, text).into_any()))
}

/// Dicts, lists, strings and numbers.
pub struct Plain {
    /// A host's text could crowd the core's own words out of the cache.
    pub is_hosts: bool,
}

impl<'py> Style<'py> for Plain {
    const HAS_KEYS: bool = true;

    fn text(&mut self, py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        if self.is_hosts { Ok(PyString::new(py, text).into_any()) } else { shared_text(py, text) }
    }

    fn sequence(
        &mut self,
        py: Python<'py>,
        items: Drain<'_, Object<'py>>,
    ) -> PyResult<Object<'py>> {
        Ok(cpython::list(py, items)?.into_any())
    }

    fn record(
        &mut self,
        py: Python<'py>,
        _: Option<&str>,
        parts: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let dict = cpython::dict(py)?;
        parts.as_chunks().0.iter().try_for_each(|[key, value]| dict.set_item(key, value))?;
        Ok(dict.into_any())
    }
}

/// The core's data as dicts, lists, strings and numbers.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Builder::new(py, Plain { is_hosts: false }).build(value)
}

pub struct Builder<'py, S> {
    py: Python<'py>,
    style: S,
    /// The finished parts of the containers that are open.
    stack: Vec<Object<'py>>,
    /// The lists made for the fields of views and events, by the address of each.
    lists: Option<FxHashMap<usize, Object<'py>>>,
}

impl<'py, S: Style<'py>> Builder<'py, S> {
    pub fn new(py: Python<'py>, style: S) -> Self {
        Self { py, style, stack: Vec::with_capacity(64), lists: None }
    }

    /// Converts a list only once, however many views or events share it. All the values that are
    /// built must then stay where they are until the last is done.
    pub fn sharing_lists(self) -> Self {
        Self { lists: Some(FxHashMap::default()), ..self }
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
        Ok(Container { start: self.stack.len(), builder: self, name })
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
        let made = self.style.int(self.py, number);
        self.push(made)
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
        let made = self.style.text(self.py, text);
        self.push(made)
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Done {
        let mut text = ArrayString::<96>::new();
        write!(text, "{value}").map_err(ser::Error::custom)?;
        let made = self.style.notation(self.py, &text);
        self.push(made)
    }

    fn serialize_unit_variant(self, of: Name, _: u32, word: Name) -> Done {
        let made = self.style.word(self.py, of, word);
        self.push(made)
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
        let builder = &mut *self.builder;
        let Some(lists) =
            builder.lists.as_ref().filter(|_| size_of_val(value) == size_of::<Vec<()>>())
        else {
            return value.serialize(builder);
        };
        let address = std::ptr::from_ref(value).addr();
        if let Some(list) = lists.get(&address).cloned() {
            return builder.push(Ok(list));
        }
        value.serialize(&mut *builder)?;
        let list = builder.stack.last().filter(|made| made.is_exact_instance_of::<PyList>());
        builder.lists.get_or_insert_default().extend(list.map(|list| (address, list.clone())));
        Ok(())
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
        value.serialize(&mut *self.builder)
    }

    fn end(self) -> Done {
        ser::SerializeMap::end(self)
    }
}
