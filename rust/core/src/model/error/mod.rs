//! Everything that can go wrong. An error holds data, and is put into words only when asked.

mod argument;
mod dialect;
mod json;
mod load;
mod option;
mod position;
mod state;

use std::fmt;

pub use argument::{BadArgument, Conflict, Expected};
pub use dialect::Dialect;
pub use json::{JsonFault, JsonProblem, NewerVersion};
pub use load::{LoadFault, RecordFault};
pub(crate) use option::MAX_SEATS;
pub use option::{Allowed, BadOption, OptionSpec};
pub(crate) use position::{Faults, ensure};
pub use position::{PositionFault, PositionPart};
pub use state::{EventFault, WrongTime};

use crate::cards::{Card, list};
use crate::model::{EntryFault, NotationFault, Refusal, quote, shorten, suggestion};

/// Why a call failed. A call that fails changes nothing.
///
/// # Examples
///
/// ```
/// use cardrules::{Config, Error, ErrorKind, Game, RacingDemon, Seed};
///
/// let config = Config::<RacingDemon>::new(2, Default::default())?;
/// let error = Game::from_seed(config, Seed::from(7)).legal_moves(5).unwrap_err();
/// assert_eq!(error, Error::NoSuchSeat { seat: 5, players: 2 });
/// assert_eq!(error.kind(), ErrorKind::Setup);
/// assert_eq!(error.to_string(), "seat must be from 0 to 1, not 5");
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    /// The rules forbid the move.
    Illegal(Box<Refusal>),
    /// The text is not a card or a move.
    Notation(Box<NotationFault>),
    /// The text, of which this is the start, is not of the form `seat: move`.
    BadEntry { text: String, fault: EntryFault },
    /// A brief save dropped this game of a match. The match has those from `first_kept` on.
    GameNotKept { number: u64, first_kept: u64 },
    /// The game has no such seat.
    NoSuchSeat { seat: usize, players: usize },
    /// An argument has a value that is not allowed.
    BadArgument(Box<BadArgument>),
    /// An option has a value that is not allowed.
    BadOption(Box<BadOption>),
    /// The game has no option of this name.
    UnknownOption { name: Box<str>, known: Box<[String]> },
    /// There is no bot of this name.
    UnknownBot { name: Box<str>, known: Box<[&'static str]> },
    /// Arguments or options cannot be used together.
    Conflict(Conflict),
    /// These `count` cards are not each of the 52 once.
    BadDeck { count: usize, repeated: Box<[Card]>, missing: Box<[Card]> },
    /// The JSON of a position set by hand has the wrong shape.
    BadPosition(JsonFault),
    /// A position set by hand is impossible, for all of these reasons.
    Impossible(Vec<PositionFault>),
    /// Metadata is past a limit, or the JSON of a view or an event has the wrong shape.
    BadJson(JsonFault),
    /// An event of move `move_number` does not follow on from a view at `move_count`.
    BadEvent { move_count: usize, move_number: usize, fault: EventFault },
    /// Events leave a view that no game can have.
    ImpossibleView,
    /// A bot was asked to choose for a seat that cannot move.
    NoLegalMove { seat: usize },
    /// The subject is not a whole event, refusal or view of this release, so it has no sentence.
    NoWords,
    /// The operating system gave no random seed.
    NoEntropy(getrandom::Error),
    /// A save or a record cannot be read. `line` counts from 1.
    Load { line: Option<usize>, fault: Box<LoadFault> },
    /// A save or a record would be too large to load, so it was not written.
    TooLargeToSave { max_bytes: usize },
    /// The call came at the wrong time.
    WrongTime(WrongTime),
    /// The engine's own state is wrong, in all of these ways. This is always a bug in the engine.
    Invariant(Vec<PositionFault>),
}

/// The broad kind of an [`Error`]. Python and JavaScript have an exception class for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The rules forbid the move.
    Illegal,
    /// The text is not a card or a move.
    Notation,
    /// An option, or a part of a position, has the wrong type.
    Type,
    /// A seat, option, seed, deck, position or other argument is not allowed.
    Setup,
    /// A save or a record cannot be read.
    Load,
    /// The call cannot be made in the present state.
    State,
    /// A bug in the engine.
    Invariant,
}

impl Error {
    /// The error for an argument that is not as expected.
    #[cold]
    pub fn argument(name: &str, expected: Expected, given: impl fmt::Display) -> Self {
        let given = given.to_string();
        Self::BadArgument(Box::new(BadArgument { name: name.into(), expected, given }))
    }

    /// The error for a file that cannot be read.
    pub fn load(line: Option<usize>, fault: impl Into<LoadFault>) -> Self {
        Self::Load { line, fault: Box::new(fault.into()) }
    }

    /// Its broad kind.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Illegal(_) => ErrorKind::Illegal,
            Self::Notation(_) => ErrorKind::Notation,
            Self::BadOption(bad) if bad.is_wrong_type() => ErrorKind::Type,
            Self::BadPosition(fault)
                if matches!(fault.problem(), JsonProblem::WrongType { .. }) =>
            {
                ErrorKind::Type
            }
            Self::Load { .. } => ErrorKind::Load,
            Self::TooLargeToSave { .. } | Self::WrongTime(_) => ErrorKind::State,
            Self::Invariant(_) => ErrorKind::Invariant,
            _ => ErrorKind::Setup,
        }
    }

    /// The message, with names and values spelt as a programming language has them.
    pub fn message(&self, dialect: Dialect) -> String {
        match self {
            Self::Illegal(refusal) => refusal.to_string(),
            Self::Notation(fault) => fault.to_string(),
            Self::BadEntry { text, fault } => format!("'{text}' {fault}"),
            Self::NoSuchSeat { seat, players } => {
                format!("seat must be from 0 to {}, not {seat}", players.saturating_sub(1))
            }
            Self::GameNotKept { number, first_kept } => format!(
                "game {number} was dropped by a brief save, which keeps only its scores: \
                 this match has its games from number {first_kept} on"
            ),
            Self::BadArgument(bad) => bad.message(dialect),
            Self::BadOption(bad) => bad.message(dialect),
            Self::UnknownOption { name, known } => {
                let nearest = suggestion(name, known.iter().map(String::as_str));
                let known = known.join(", ");
                format!("unknown option {}{nearest}; the options are {known}", quote(name))
            }
            Self::UnknownBot { name, known } => {
                let nearest = suggestion(name, known.iter().copied());
                let (last, others) = known.split_last().unwrap_or((&"", &[]));
                let known = format!("'{}' and '{last}'", others.join("', '"));
                format!("unknown bot {}{nearest}; the bots are {known}", quote(name))
            }
            Self::Conflict(conflict) => conflict.message(dialect),
            Self::BadDeck { count, repeated, missing } => bad_deck(*count, repeated, missing),
            Self::BadPosition(fault) => fault.in_position(),
            Self::Impossible(faults) => format!("impossible position: {}", joined(faults)),
            Self::BadJson(fault) => fault.to_string(),
            Self::BadEvent { move_count, move_number, fault } => format!(
                "the events do not follow on from a view at move {move_count}: \
                 an event of move {move_number} {fault}"
            ),
            Self::ImpossibleView => "the events leave a view that cannot be: some are missing, or \
                                     are another viewer's"
                .into(),
            Self::NoLegalMove { seat } => format!("seat {seat} has no legal move to choose from"),
            Self::NoWords => "only a whole event, refusal or move of this release has words".into(),
            Self::NoEntropy(cause) => format!("the system gave no entropy ({cause}): pass a seed"),
            Self::Load { line, fault } => {
                let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
                line + &shorten(&fault.to_string(), 2000)
            }
            Self::TooLargeToSave { max_bytes } => format!(
                "the file would be over the limit of {} MiB, and could not load",
                max_bytes >> 20
            ),
            Self::WrongTime(why) => why.to_string(),
            Self::Invariant(faults) => format!("broken invariants: {}", joined(faults)),
        }
    }
}

fn joined(faults: &[PositionFault]) -> String {
    faults.iter().map(PositionFault::to_string).collect::<Vec<_>>().join("; ")
}

fn bad_deck(count: usize, repeated: &[Card], missing: &[Card]) -> String {
    let mut faults = Vec::new();
    for (cards, fault) in [(repeated, "appears more than once"), (missing, "is missing")] {
        if !cards.is_empty() {
            faults.push(format!("{} {fault}", list(cards.iter().copied())));
        }
    }
    let faults = faults.join(", and ");
    format!("a deck must hold each of the 52 cards once, but this one has {count} cards: {faults}")
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Dialect::JSON))
    }
}

impl std::error::Error for Error {}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Illegal(Box::new(refusal))
    }
}

impl From<Box<NotationFault>> for Error {
    fn from(fault: Box<NotationFault>) -> Self {
        Self::Notation(fault)
    }
}

impl From<Conflict> for Error {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}

impl From<WrongTime> for Error {
    fn from(why: WrongTime) -> Self {
        Self::WrongTime(why)
    }
}

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;
