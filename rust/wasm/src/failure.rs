//! The core's errors as the error classes of `js/failure.ts`.

use cardrules::{Dialect, Error, ErrorKind, NotationFault};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../failure.js")]
extern "C" {
    #[wasm_bindgen(js_name = errorFrom)]
    fn error_from(kind: &str, message: &str, facts: &str) -> JsValue;
}

const JAVASCRIPT: Dialect = Dialect { name: camel_case, ..Dialect::JSON };

pub fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    for (index, word) in name.split('_').enumerate() {
        let mut letters = word.chars();
        if index > 0 {
            camel.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        }
        camel.extend(letters);
    }
    camel
}

pub enum Failure {
    Core(Error),
    /// One that the binding finds itself.
    Own(ErrorKind, String),
}

impl Failure {
    pub fn of_type(message: impl Into<String>) -> Self {
        Self::Own(ErrorKind::Type, message.into())
    }

    pub fn setup(message: impl Into<String>) -> Self {
        Self::Own(ErrorKind::Setup, message.into())
    }
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

impl From<Box<NotationFault>> for Failure {
    fn from(fault: Box<NotationFault>) -> Self {
        Self::Core(fault.into())
    }
}

impl From<Failure> for JsValue {
    #[cold]
    fn from(failure: Failure) -> Self {
        let (kind, message) = match &failure {
            Failure::Core(error) => (error.kind(), error.message(JAVASCRIPT)),
            Failure::Own(kind, message) => (*kind, message.clone()),
        };
        let facts = match &failure {
            Failure::Core(Error::Illegal(refusal)) => serde_json::to_string(refusal),
            Failure::Core(Error::Notation(fault)) => serde_json::to_string(fault),
            Failure::Core(Error::Impossible(faults)) => {
                serde_json::to_string(&faults.iter().map(ToString::to_string).collect::<Vec<_>>())
            }
            Failure::Core(Error::Load { line, .. }) => serde_json::to_string(line),
            _ => Ok("null".into()),
        };
        let kind = match kind {
            ErrorKind::Illegal => "illegal",
            ErrorKind::Notation => "notation",
            ErrorKind::Type => "type",
            ErrorKind::Setup => "setup",
            ErrorKind::Load => "load",
            ErrorKind::State => "state",
            ErrorKind::Invariant => "invariant",
        };
        error_from(kind, &message, &facts.expect("the core's data has plain keys"))
    }
}
