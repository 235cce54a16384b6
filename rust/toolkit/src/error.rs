//! What can go wrong in a run or a batch.

use cardrules::ErrorKind;

/// Why a run or a batch failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Error {
    #[error(transparent)]
    Core(#[from] cardrules::Error),
    #[error("cannot start {threads} threads: {cause}")]
    NoThreads { threads: usize, cause: String },
    #[error("not enough memory: the batch needs {bytes} more bytes")]
    NoMemory { bytes: usize },
    #[error("the fuzzer needs at least one game to play")]
    NothingToFuzz,
    #[error(
        "cannot ignore {name}. The conventions are {conventions}. The refusal codes are {codes}"
    )]
    UnknownIgnoreName { name: String, conventions: String, codes: String },
    #[error("bots must name one for each of the {seats} seats, not {given}")]
    BotCount { seats: usize, given: usize },
    #[error("opponents must have a bot for each of the {others} other seats, not {given}")]
    OpponentCount { others: usize, given: usize },
    #[error("seat {seat} needs a legal move")]
    NeedsLegalMove { seat: usize },
    #[error("an action must be from 0 to {last}, not {action}")]
    NoSuchAction { action: i64, last: usize },
    #[error("action 0, to wait, is masked: seat {seat} must move")]
    MustMove { seat: usize },
    #[error("a batch has from 1 to {max} games, not {games}")]
    BatchSize { games: usize, max: usize },
    #[error("the batch has {games} games, not {given}")]
    ResetCount { games: usize, given: usize },
    #[error("the first reset is of every game")]
    PartialFirstReset,
    #[error("no game has been dealt: call reset first")]
    NotDealt,
    #[error("game {game} of the batch is over, and autoreset is disabled: call reset first")]
    EpisodeOver { game: usize },
}

impl Error {
    /// Its broad kind, which decides the class of Python's exception.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Core(error) => error.kind(),
            Self::PartialFirstReset | Self::NotDealt | Self::EpisodeOver { .. } => ErrorKind::State,
            _ => ErrorKind::Setup,
        }
    }
}

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;
