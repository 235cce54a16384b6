//! What is wrong with a save or a record.

use super::{Error, JsonFault, JsonProblem, NewerVersion};
use crate::model::{Entry, quote, suggestion};

/// Why a save or a record cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LoadFault {
    /// It has nothing but white space.
    #[error("the file is empty")]
    Empty,
    /// It is past the limit of a file's size.
    #[error("the file is over the limit of {} MiB", max_bytes >> 20)]
    TooLarge { max_bytes: usize },
    /// Its bytes are in no encoding that is read.
    #[error("this is neither UTF-8, nor UTF-16 with a byte-order mark: save the file as UTF-8")]
    NotUtf8,
    /// Its bytes start as UTF-16 or UTF-32, and do not go on so.
    #[error("the UTF-16 or UTF-32 text is damaged or cut short")]
    DamagedUtf16,
    /// It was decoded as if each character had one byte.
    #[error("this looks like UTF-16 or UTF-32 with no byte-order mark: save the file as UTF-8")]
    UnmarkedUtf16,
    /// It holds half of a surrogate pair.
    #[error("the text is not valid Unicode")]
    InvalidUnicode,
    /// It is from a later release.
    #[error(transparent)]
    NewerVersion(#[from] NewerVersion),
    /// It holds a game that is none of those expected.
    #[error("the game is {}, not '{}'", quote(found), expected.join("' or '"))]
    WrongGame { found: String, expected: Vec<&'static str> },
    /// A part of the save of a `"game"`, a `"match"` or a `"table"` is wrong.
    #[error("not a valid save of a {of}: {}{fault}", unknown_field(fault))]
    BadSave { of: &'static str, fault: JsonFault },
    /// Its players, its options or its start are not allowed.
    #[error(transparent)]
    BadSetup(#[from] Error),
    /// The move with this number, from 1, is refused.
    #[error("move {number}, '{entry}', is refused{}: {cause}", refusal_code(cause))]
    BadMove { number: usize, entry: Entry, cause: Error },
    /// No line of it starts a JSON object.
    #[error("this is not a save, which is JSON and starts with '{{'")]
    NotASave,
    /// The JSON of a save stops before its end.
    #[error("the save is cut short: {fault} (column {column})")]
    CutShort { fault: JsonFault, column: usize },
    /// The save of a `"game"`, a `"match"` or a `"table"` is not JSON.
    #[error("not a valid save of a {of}: {fault} (column {column})")]
    NotJson { of: &'static str, fault: JsonFault, column: usize },
    /// Another save follows the first.
    #[error("the text holds more than one save: keep only one")]
    SeveralSaves,
    /// It does not have the form of a record.
    #[error(transparent)]
    BadRecord(#[from] RecordFault),
    /// The metadata under this key, which cardrules wrote, is not as it was written.
    #[error("the metadata's \"{key}\" is damaged: {fault}")]
    BadMetadata { key: &'static str, fault: JsonFault },
}

fn unknown_field(fault: &JsonFault) -> String {
    match fault.problem() {
        JsonProblem::UnknownField { name, .. } => format!("unknown field `{name}`: "),
        _ => String::new(),
    }
}

fn refusal_code(cause: &Error) -> String {
    match cause {
        Error::Illegal(refusal) => format!(" ({})", <&str>::from(refusal.reason.code)),
        _ => String::new(),
    }
}

/// For the JSON in a record's header.
impl From<JsonFault> for LoadFault {
    fn from(fault: JsonFault) -> Self {
        match fault.problem() {
            JsonProblem::NewerVersion(newer) => Self::NewerVersion(*newer),
            _ => RecordFault::BadJson(fault).into(),
        }
    }
}

const IF_A_REMARK: &str = "if it is a remark, put # before it";

/// Why a text does not have the form of a record. The value of a `Seed` or a `Deck` header is never
/// quoted, since even a damaged one would give away hidden cards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum RecordFault {
    #[error("this is not a record: no line starts with a header such as [Game \"racing-demon\"]")]
    NoHeaders,
    #[error("this is the save of a {of}, not a record")]
    SaveOf { of: &'static str },
    #[error("this looks like a JSON save, not a record")]
    GameSave,
    #[error("this is rich text (RTF): save the record as plain text")]
    RichText,
    #[error("the line is over the limit of {} MiB", max_bytes >> 20)]
    LineTooLong { max_bytes: usize },
    #[error("the words round the record are over the limit of {max} lines")]
    TooManyOtherLines { max: usize },
    #[error("only a part of the record is quoted with '>'")]
    PartlyQuoted,
    #[error("{} is not a header, and not of the form 'seat: move'; {IF_A_REMARK}", quote(text))]
    UnknownLine { text: String },

    #[error("the record has no {header} header")]
    MissingHeader { header: &'static str },
    #[error(
        "unknown header {}{}",
        quote(name),
        suggestion(&name.to_ascii_lowercase(), known.iter().copied())
    )]
    UnknownHeader { name: String, known: &'static [&'static str] },
    #[error("the header {} is given twice", quote(name))]
    RepeatedHeader { name: String },
    #[error("a header must end with ']', and have its line to itself")]
    UnclosedHeader,
    #[error(
        "this may be a header, but a header stands in brackets on a line of its own, as in \
         [Players \"4\"]; {IF_A_REMARK}"
    )]
    BrokenHeader,
    #[error("a header must come before the moves, and a record holds one game")]
    HeaderAfterMoves,
    #[error("a header stands below the fence, and a record holds one game")]
    HeaderBelowFence,
    #[error("a record starts from only one of [Seed], [Deck] and [Position]")]
    SeveralStarts,
    #[error("{header} must be a whole number, not {}", quote(given))]
    NotANumber { header: &'static str, given: String },
    #[error("{header} must be true or false, not {}", quote(given))]
    NotAFlag { header: &'static str, given: String },
    #[error(transparent)]
    BadJson(JsonFault),

    #[error("options are written name=value, not {}", quote(given))]
    BadOption { given: String },
    #[error("the option {} is given twice", quote(name))]
    RepeatedOption { name: String },
    #[error("the options are over the limit of {max_words} words")]
    TooManyOptions { max_words: usize },

    #[error(transparent)]
    BadEntry(Error),
    #[error("{} may be a move, but stands above the headers; {IF_A_REMARK}", quote(text))]
    MoveAboveHeaders { text: String },
    #[error("{} may be a move, but stands below the fence; {IF_A_REMARK}", quote(text))]
    MoveBelowFence { text: String },
    #[error(
        "this move should be number {expected}, so a line may be lost, repeated or out of order: \
         correct the moves or their numbers"
    )]
    WrongMoveNumber { expected: usize },
    #[error(
        "{} is not a time: give the seconds since the deal, as in '@ 12.50' or '@ 12.50 bot'",
        quote(given)
    )]
    BadTime { given: String },
    #[error(
        "the time runs backwards: {:.2} follows {:.2}",
        f64::from(*centiseconds) / 100.0,
        f64::from(*earlier) / 100.0
    )]
    TimeRunsBackwards { centiseconds: u32, earlier: u32 },
}
