//! Calls into CPython that can run Python code.
//!
//! None of the package's own Python runs under a Rust frame, but a caller's can: an `__index__`, a
//! generator, or a finalizer that an allocation sets off. Before 3.14, a daemon thread that is in
//! such code at exit is ended by unwinding its stack, and the process aborts when that reaches a
//! call that Rust takes to be free of unwinding. These calls park the thread instead, as 3.14 does.
//!
//! PyO3's own calls cannot be wrapped so. Where they allocate, a [`CollectorPause`] keeps
//! finalizers out. That leaves those which it makes for an error or for `**options`, and the
//! freeing of an object.
//!
//! This file has all but one of the binding's `unsafe` blocks, and uses only CPython's documented,
//! stable ABI. The other is where `classes/batch.rs` gives NumPy the addresses of arrays that Rust
//! goes on writing to.
#![allow(unsafe_code)]

use pyo3::exceptions::PyImportError;
use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};

pub type Object<'py> = Bound<'py, PyAny>;

struct ParkIfUnwound;

impl Drop for ParkIfUnwound {
    fn drop(&mut self) {
        loop {
            std::thread::park();
        }
    }
}

/// Calls a function of the C API as one that may unwind.
///
/// # Safety
///
/// The types given must be those of the function, whose own preconditions must hold.
macro_rules! guarded {
    ($function:ident($($argument:expr => $type:ty),*) -> $result:ty) => {{
        // Hidden, or the optimiser would go by the declaration, which rules unwinding out.
        let address = std::hint::black_box(ffi::$function as *const ());
        let function =
            std::mem::transmute::<*const (), unsafe extern "C-unwind" fn($($type),*) -> $result>(address);
        let guard = ParkIfUnwound;
        let result = function($($argument),*);
        std::mem::forget(guard);
        result
    }};
}

/// Defines safe functions for those of the C API that take objects and return a new reference.
macro_rules! object_functions {
    ($($(#[$doc:meta])* $name:ident($first:ident $(, $more:ident)*) = $function:ident;)+) => {$(
        $(#[$doc])*
        pub fn $name<'py>($first: &Object<'py> $(, $more: &Object<'py>)*) -> PyResult<Object<'py>> {
            // SAFETY: the thread is attached, and the function takes any live objects.
            unsafe {
                let made = guarded!($function(
                    $first.as_ptr() => *mut PyObject $(, $more.as_ptr() => *mut PyObject)*
                ) -> *mut PyObject);
                Bound::from_owned_ptr_or_err($first.py(), made)
            }
        }
    )+};
}

object_functions! {
    /// `operator.index(value)`
    index(value) = PyNumber_Index;
    /// `float(value)`
    float(value) = PyNumber_Float;
    /// `repr(value)`
    repr(value) = PyObject_Repr;
    /// `list(mapping.items())`
    mapping_items(mapping) = PyMapping_Items;
    /// `dict.copy(value)`
    copy_dict(value) = PyDict_Copy;
    iter(value) = PyObject_GetIter;
    import(name) = PyImport_Import;
    attribute(value, name) = PyObject_GetAttr;
    call_with(function, arguments) = PyObject_CallObject;
}

pub fn call<'py>(function: &Object<'py>, arguments: &[&Object<'py>]) -> PyResult<Object<'py>> {
    call_with(function, tuple(function.py(), arguments.iter().copied().cloned())?.as_any())
}

/// `value.name`
pub fn get<'py>(value: &Object<'py>, name: &str) -> PyResult<Object<'py>> {
    attribute(value, &PyString::new(value.py(), name))
}

/// Something from the standard library.
pub fn standard<'py>(py: Python<'py>, module: &str, name: &str) -> PyResult<Object<'py>> {
    get(&import(&PyString::new(py, module))?, name)
}

/// The items of `iter(value)`.
pub fn iterate<'py>(
    value: &Object<'py>,
) -> PyResult<impl Iterator<Item = PyResult<Object<'py>>> + use<'py>> {
    let py = value.py();
    let iterator = iter(value)?;
    Ok(std::iter::from_fn(move || {
        // SAFETY: the thread is attached, and `iter` gave an iterator. Null is its end, or an error.
        let item = unsafe {
            let item = guarded!(PyIter_Next(iterator.as_ptr() => *mut PyObject) -> *mut PyObject);
            Bound::from_owned_ptr_or_opt(py, item)
        };
        match item {
            Some(item) => Some(Ok(item)),
            None => PyErr::take(py).map(Err),
        }
    }))
}

/// Refuses any interpreter but the main one. The classes and cached objects are kept for the whole
/// process, so a subinterpreter would leave its own among them when it ends.
///
/// CPython itself refuses only those subinterpreters that have a GIL of their own.
pub fn require_main_interpreter(_attached: Python<'_>) -> PyResult<()> {
    const MAIN: i64 = 0;
    // SAFETY: the thread is attached, so it has an interpreter.
    match unsafe { ffi::PyInterpreterState_GetID(ffi::PyInterpreterState_Get()) } {
        MAIN => Ok(()),
        _ => Err(PyImportError::new_err(
            "cardrules does not support loading in subinterpreters: use threads or processes",
        )),
    }
}

/// Runs the handlers of any signals that have come.
pub fn check_signals(py: Python<'_>) -> PyResult<()> {
    // SAFETY: the thread is attached.
    let status = unsafe { guarded!(PyErr_CheckSignals() -> std::ffi::c_int) };
    if status == 0 { Ok(()) } else { Err(PyErr::fetch(py)) }
}

/// No garbage is collected until this is dropped. Nobody can see that the collector is off,
/// provided that the thread runs no Python code meanwhile and keeps the GIL.
#[must_use]
pub struct CollectorPause<'py> {
    was_enabled: bool,
    _attached: Python<'py>,
}

impl<'py> CollectorPause<'py> {
    #[inline]
    pub fn new(py: Python<'py>) -> Self {
        // From this version on, an allocation never starts a collection.
        const PYTHON_3_12: std::ffi::c_ulong = 0x030c_0000;
        // SAFETY: the version is a constant, and the thread is attached.
        let was_enabled = unsafe { ffi::Py_Version < PYTHON_3_12 && ffi::PyGC_Disable() == 1 };
        Self { was_enabled, _attached: py }
    }
}

impl Drop for CollectorPause<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.was_enabled {
            // SAFETY: the thread is still attached.
            unsafe { ffi::PyGC_Enable() };
        }
    }
}

/// A value of which PyO3 is to make an instance, a tuple or a list, in a [`CollectorPause`]. Every
/// function that returns one to Python wraps it so.
pub struct New<T>(pub T);

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for New<T> {
    type Target = T::Target;
    type Output = T::Output;
    type Error = T::Error;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> Result<T::Output, T::Error> {
        let _pause = CollectorPause::new(py);
        self.0.into_pyobject(py)
    }
}

/// Reads a list that the package's own Python has made, in a [`CollectorPause`], since PyO3 allocates
/// an iterator for it. A caller's list may run code, and goes through [`iterate`].
pub fn own_list<'py, T: FromPyObjectOwned<'py>>(list: &Object<'py>) -> PyResult<T> {
    let _pause = CollectorPause::new(list.py());
    list.extract().map_err(Into::into)
}

/// What `__reduce__` returns: a function, and the text from which it makes the object again.
pub type Reduced<'py> = New<(Object<'py>, (String,))>;

/// Pickles an object as its save, for its class's `from_json` to open.
pub fn reduce_to_save<'py>(class: &Bound<'py, PyType>, save: String) -> PyResult<Reduced<'py>> {
    Ok(New((get(class, "from_json")?, (save,))))
}

/// Defines a function that makes a sequence of items that exist already.
macro_rules! sequence_function {
    ($name:ident -> $type:ty = $new:ident, $set:ident) => {
        #[inline]
        pub fn $name<'py>(
            py: Python<'py>,
            mut items: impl ExactSizeIterator<Item = Object<'py>>,
        ) -> PyResult<Bound<'py, $type>> {
            let length = items.len() as ffi::Py_ssize_t;
            // SAFETY: the thread is attached. The sequence is new, and each of its slots is given
            // a reference of its own before it is returned. If `items` ends early, the panic frees
            // the sequence, which CPython allows while slots are empty.
            unsafe {
                let made = guarded!($new(length => ffi::Py_ssize_t) -> *mut PyObject);
                let sequence = Bound::from_owned_ptr_or_err(py, made)?;
                for at in 0..length {
                    ffi::$set(made, at, items.next().expect("the length is exact").into_ptr());
                }
                Ok(sequence.cast_into_unchecked())
            }
        }
    };
}
sequence_function!(tuple -> PyTuple = PyTuple_New, PyTuple_SetItem);
sequence_function!(list -> PyList = PyList_New, PyList_SetItem);

pub fn dict(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    // SAFETY: the thread is attached, and the function returns a new dict.
    unsafe {
        let made = guarded!(PyDict_New() -> *mut PyObject);
        Ok(Bound::from_owned_ptr_or_err(py, made)?.cast_into_unchecked())
    }
}

/// A class whose instances need nothing but zeroed memory, as `object`'s do.
pub struct PlainClass(Py<PyType>);

impl PlainClass {
    /// Raises `TypeError` for any other class.
    pub fn new(class: &Bound<'_, PyType>) -> PyResult<Self> {
        // This refuses a class with a base in C that has fields of its own to set up.
        call(&get(&class.py().get_type::<PyAny>(), "__new__")?, &[class])?;
        Ok(Self(class.clone().unbind()))
    }

    /// An instance with these attributes, made without its `__init__` or its `__setattr__`.
    ///
    /// Calling `object.__new__` and `object.__setattr__` instead makes a view 1.5 to 2 times as slow.
    #[inline]
    pub fn instance<'py>(
        &self,
        py: Python<'py>,
        names: &[Py<PyString>],
        values: &[Object<'py>],
    ) -> PyResult<Object<'py>> {
        let class = self.0.bind(py).as_type_ptr();
        // SAFETY: the thread is attached, and all the objects are alive. `new` has checked that
        // `object.__new__`, which only allocates, makes a valid instance of the class.
        unsafe {
            let made = guarded!(PyType_GenericAlloc(
                class => *mut ffi::PyTypeObject, 0 => ffi::Py_ssize_t
            ) -> *mut PyObject);
            let instance = Bound::from_owned_ptr_or_err(py, made)?;
            for (name, value) in names.iter().zip(values) {
                if ffi::PyObject_GenericSetAttr(made, name.as_ptr(), value.as_ptr()) != 0 {
                    return Err(PyErr::fetch(py));
                }
            }
            Ok(instance)
        }
    }
}
