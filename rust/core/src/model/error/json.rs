//! What is wrong with a piece of JSON, and where.

use std::fmt;

use serde::de::{Expected, Unexpected};

use crate::model::shorten;

/// What is wrong with one value in JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum JsonProblem {
    /// It has the wrong type. `expected` says in words what it must be.
    WrongType { expected: String },
    /// It has the right type, but is not allowed.
    WrongValue { expected: String },
    /// The object lacks these fields.
    MissingFields(Vec<&'static str>),
    /// The object has a field that is none of those known.
    UnknownField { name: String, known: &'static [&'static str] },
    /// It is a version that this release cannot read.
    NewerVersion(NewerVersion),
    /// Anything else, in words.
    Other(String),
}

/// A file is from a later release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{of} version {version} is newer than this release of cardrules, which reads up to version \
     {known}: upgrade to open it"
)]
#[non_exhaustive]
pub struct NewerVersion {
    /// What has the version: `"save format"`, `"record format"` or `"rules"`.
    pub of: &'static str,
    /// The file's version.
    pub version: u64,
    /// The newest that this release reads.
    pub known: u64,
}

/// A problem in JSON, with the path to the value that has it.
// Boxed, since the code that reads each field has to pass one on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonFault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    problem: JsonProblem,
    path: Vec<String>,
    offset: Option<usize>,
}

impl From<JsonProblem> for JsonFault {
    fn from(problem: JsonProblem) -> Self {
        Self(Box::new(Details { problem, path: Vec::new(), offset: None }))
    }
}

impl JsonFault {
    pub(crate) fn wrong_type(expected: impl ToString) -> Self {
        JsonProblem::WrongType { expected: expected.to_string() }.into()
    }

    pub(crate) fn must_be(expected: impl ToString) -> Self {
        JsonProblem::WrongValue { expected: expected.to_string() }.into()
    }

    pub(crate) fn other(why: impl ToString) -> Self {
        JsonProblem::Other(why.to_string()).into()
    }

    /// What is wrong.
    pub fn problem(&self) -> &JsonProblem {
        &self.0.problem
    }

    /// The keys and indexes that lead to the value, outermost first.
    pub fn path(&self) -> &[String] {
        &self.0.path
    }

    /// Where the value starts in the text that was parsed, in bytes.
    pub(crate) fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// Adds the key or index under which the value lies to the start of the path.
    pub(crate) fn under(mut self, key: impl ToString) -> Self {
        self.0.path.insert(0, shorten(&key.to_string(), 40));
        self
    }

    pub(crate) fn without_path(mut self) -> Self {
        self.0.path.clear();
        self
    }

    /// Sets the offset, unless that of a smaller part has been set already.
    pub(crate) fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// The message for a fault in a position set by hand, whose path is written as code would be.
    pub(super) fn in_position(&self) -> String {
        let mut place = String::from("position");
        for (depth, step) in self.path().iter().enumerate() {
            place += &match step.parse::<usize>() {
                _ if depth == 0 => format!(" at {step}"),
                Ok(index) => format!("[{index}]"),
                Err(_) => format!(".{step}"),
            };
        }
        match self.problem() {
            JsonProblem::MissingFields(names) => {
                format!("{place}: missing field `{}`", names.join("`, `"))
            }
            JsonProblem::UnknownField { name, known } => {
                format!("{place}: unknown field `{name}`; the fields are {}", known.join(", "))
            }
            problem => problem.message(&place),
        }
    }
}

impl JsonProblem {
    fn message(&self, path: &str) -> String {
        let subject = if path.is_empty() { "it" } else { path };
        match self {
            Self::WrongType { expected } | Self::WrongValue { expected } => {
                format!("{subject} must be {expected}")
            }
            Self::MissingFields(names) => format!("{subject} lacks {}", names.join(", ")),
            Self::UnknownField { known, .. } => {
                format!("{subject} may have only these fields: {}", known.join(", "))
            }
            Self::NewerVersion(newer) => newer.to_string(),
            Self::Other(why) if path.is_empty() => why.clone(),
            Self::Other(why) => format!("{path}: {why}"),
        }
    }
}

impl fmt::Display for JsonFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem().message(&self.path().join(".")))
    }
}

impl std::error::Error for JsonFault {}

impl serde::de::Error for JsonFault {
    fn custom<T: fmt::Display>(why: T) -> Self {
        Self::other(why)
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::wrong_type(expected)
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::must_be(expected)
    }

    fn unknown_variant(_: &str, words: &'static [&'static str]) -> Self {
        Self::must_be(format!("'{}'", words.join("' or '")))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        JsonProblem::UnknownField { name: shorten(name, 40), known }.into()
    }

    fn missing_field(name: &'static str) -> Self {
        JsonProblem::MissingFields(vec![name]).into()
    }
}
