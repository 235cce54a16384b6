//! What is wrong with a piece of JSON, and where.

use std::fmt;

use serde::de::{Expected, Unexpected};

use crate::model::shorten;

#[derive(Debug)]
pub(crate) enum Complaint {
    MustBe(String),
    Lacks(Vec<&'static str>),
    UnknownField { name: String, known: &'static [&'static str] },
    Other(String),
}

/// A fault in JSON. It is boxed, since the code that reads each field has to pass one on.
#[derive(Debug)]
pub(crate) struct JsonFault(Box<Details>);

#[derive(Debug)]
struct Details {
    complaint: Complaint,
    /// The keys and indexes that lead to the value, innermost first.
    path: Vec<String>,
    address: Option<usize>,
}

impl From<Complaint> for JsonFault {
    fn from(complaint: Complaint) -> Self {
        Self(Box::new(Details { complaint, path: Vec::new(), address: None }))
    }
}

impl JsonFault {
    pub fn must_be(what: impl ToString) -> Self {
        Complaint::MustBe(what.to_string()).into()
    }

    pub fn other(why: impl ToString) -> Self {
        Complaint::Other(why.to_string()).into()
    }

    pub fn complaint(&self) -> &Complaint {
        &self.0.complaint
    }

    /// Where the value's text starts in memory, from which its line can be found.
    pub fn address(&self) -> Option<usize> {
        self.0.address
    }

    /// Adds the key or index under which the value lies to the fault's path.
    pub fn under(mut self, key: impl ToString) -> Self {
        self.0.path.push(shorten(&key.to_string(), 40));
        self
    }

    /// Sets the text at fault, unless a smaller part has been set already.
    pub fn at(mut self, text: &str) -> Self {
        self.0.address.get_or_insert(text.as_ptr().addr());
        self
    }
}

impl fmt::Display for JsonFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.0.path.iter().rev().map(String::as_str).collect::<Vec<_>>().join(".");
        let subject = if path.is_empty() { "it" } else { &path };
        match self.complaint() {
            Complaint::MustBe(what) => write!(f, "{subject} must be {what}"),
            Complaint::Lacks(names) => write!(f, "{subject} lacks {}", names.join(", ")),
            Complaint::UnknownField { known, .. } => {
                write!(f, "{subject} may have only these fields: {}", known.join(", "))
            }
            Complaint::Other(why) if path.is_empty() => f.write_str(why),
            Complaint::Other(why) => write!(f, "{path}: {why}"),
        }
    }
}

impl std::error::Error for JsonFault {}

impl serde::de::Error for JsonFault {
    fn custom<T: fmt::Display>(why: T) -> Self {
        Self::other(why)
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::must_be(expected)
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::must_be(expected)
    }

    fn unknown_variant(_: &str, words: &'static [&'static str]) -> Self {
        Self::must_be(format!("'{}'", words.join("' or '")))
    }

    fn missing_field(name: &'static str) -> Self {
        Complaint::Lacks(vec![name]).into()
    }
}

/// The parser's message without its position. It may quote the file, so it is shortened.
pub(crate) fn explain(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let message = message.strip_suffix(&position).unwrap_or(&message);
    match message.rsplit_once(", expected ") {
        Some((found, expected)) => {
            format!("{}, expected {}", shorten(found, 70), shorten(expected, 300))
        }
        None => shorten(message, 400),
    }
}
