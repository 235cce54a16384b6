//! What is wrong with a piece of JSON, and where.

use std::fmt;

use serde::de::{Expected, Unexpected};

use crate::model::{Error, quote, shorten};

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
    /// It is not JSON, for the reason that the parser gives.
    Syntax(String),
    /// The object has this key twice.
    RepeatedKey(String),
    /// It is too large for a float.
    NumberOutOfRange,
    /// It has a number, which starts with these digits, that JavaScript would round.
    InexactNumber(String),
    /// It is nested too deeply.
    TooDeep { max: usize },
    /// It holds too many values.
    TooManyValues { max: usize },
    /// Its text is too long.
    TooLarge { max_bytes: usize },
    /// It is not the save of a `"game"`, a `"match"` or a `"table"`, but has another format.
    WrongFormat { of: &'static str, found: String, expected: &'static str },
    /// It has the right shape, but the game or the match that it describes is refused.
    Refused(Error),
    /// It is well formed, but no release could have written it, for this reason.
    Inconsistent(String),
    /// A type's own `Deserialize` refused it. serde passes on only the message.
    Custom(String),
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

    /// Leaves out the parser's line and column, which callers report in their own way.
    pub(crate) fn syntax(error: &serde_json::Error) -> Self {
        let message = error.to_string();
        let position = format!(" at line {} column {}", error.line(), error.column());
        JsonProblem::Syntax(shorten(message.strip_suffix(&position).unwrap_or(&message), 400))
            .into()
    }

    pub(crate) fn refused(why: Error) -> Self {
        JsonProblem::Refused(why).into()
    }

    pub(crate) fn inconsistent(why: impl Into<String>) -> Self {
        JsonProblem::Inconsistent(why.into()).into()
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
        let under_path = |why: &dyn fmt::Display| match path {
            "" => why.to_string(),
            _ => format!("{path}: {why}"),
        };
        match self {
            Self::WrongType { expected } | Self::WrongValue { expected } => {
                format!("{subject} must be {expected}")
            }
            Self::MissingFields(names) => format!("{subject} lacks {}", names.join(", ")),
            Self::UnknownField { known, .. } => {
                format!("{subject} may have only these fields: {}", known.join(", "))
            }
            Self::NewerVersion(newer) => newer.to_string(),
            Self::RepeatedKey(key) => under_path(&format!("the key {} is given twice", quote(key))),
            Self::NumberOutOfRange => under_path(&"a number is out of range"),
            Self::InexactNumber(digits) => format!(
                "{subject} has {digits}, and JavaScript rounds numbers past 2**53 - 1: use a string"
            ),
            Self::TooDeep { max } => format!("{subject} is nested deeper than the limit of {max}"),
            Self::TooManyValues { max } => format!("{subject} is over the limit of {max} values"),
            Self::TooLarge { max_bytes } => {
                format!("{subject} is over the limit of {} MiB", max_bytes >> 20)
            }
            Self::WrongFormat { of, found, expected } => under_path(&format!(
                "the format is {}, but a {of} has the format '{expected}'",
                quote(found)
            )),
            Self::Refused(why) => under_path(why),
            Self::Syntax(why) | Self::Inconsistent(why) | Self::Custom(why) => under_path(why),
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
        JsonProblem::Custom(why.to_string()).into()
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
