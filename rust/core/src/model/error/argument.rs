//! Arguments that are out of range, or that cannot be used together.

use super::dialect::Dialect;

/// An argument with a value that is not allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadArgument {
    /// The argument's name, in snake case.
    pub name: String,
    /// What is allowed.
    pub expected: Expected,
    /// The value given, as the message shows it.
    pub given: String,
}

/// What an argument must be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Expected {
    /// A number from `min` to `max`.
    Range { min: u64, max: u64 },
    /// A time from `min` to `max` seconds.
    Seconds { min: i64, max: i64 },
    /// A time of at least a microsecond.
    AboveZero,
    /// One of the seats of this many players.
    Seat { players: usize },
    /// A list or a map whose keys are seats of this many players.
    SeatsAsKeys { players: usize },
    /// A list with an item for each of this many seats.
    OnePerSeat { seats: usize },
    /// A move count that the game has reached. It has made `max` moves.
    MoveCount { max: usize },
    /// A whole number below 2<sup>256</sup>.
    Seed,
    /// One of these words.
    OneOf(&'static [&'static str]),
}

impl Expected {
    pub(crate) fn range(min: usize, max: usize) -> Self {
        Self::Range { min: min as u64, max: max as u64 }
    }
}

impl BadArgument {
    pub(super) fn message(&self, dialect: Dialect) -> String {
        let mut name = (dialect.name)(&self.name);
        let must = match self.expected {
            Expected::Range { min, max } => format!("be from {min} to {max}"),
            Expected::Seconds { min, max } => format!("be from {min} to {max} seconds"),
            Expected::AboveZero => return format!("{name} must be above 0"),
            Expected::Seat { players } => {
                format!("be a seat from 0 to {}", players.saturating_sub(1))
            }
            Expected::SeatsAsKeys { players } => {
                name = format!("a seat in {name}");
                format!("be from 0 to {}", players.saturating_sub(1))
            }
            Expected::OnePerSeat { seats } => format!("have one for each of {seats} seats"),
            Expected::MoveCount { max } => {
                format!("be from 0 to the game's {}, {max}", (dialect.name)("move_count"))
            }
            Expected::Seed => "be a whole number from 0 to 2**256 - 1".into(),
            Expected::OneOf(words) => format!("be '{}'", words.join("' or '")),
        };
        format!("{name} must {must}, not {}", self.given)
    }
}

/// Arguments or options that are each allowed, but not together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Conflict {
    /// Both a seed and decks were given.
    SeedAndDecks,
    /// The game needs another number of decks for this many players.
    DeckCount { players: usize, needed: usize, given: usize },
    /// A range of numbers of players has none that the game allows.
    NoPlayerCount { min: usize, max: usize },
    /// One seat is both the dealer and the banker.
    DealerIsBanker { seat: usize },
    /// `pot` and every player's `ante` come to less than `min`, which the stakes need.
    PotTooSmall { pot: i64, ante: u16, players: usize, min: i64 },
    /// A seat's handicap leaves its demon with no card, or with more than `max`.
    DemonSize { seat: usize, handicap: i8, demon_size: u8, max: usize },
    /// A match has neither a number of games nor a target score.
    MatchWithoutEnd,
    /// A match was given decks.
    MatchWithDecks,
    /// A match of the lottery was given a target score.
    LotteryWithTargetScore,
    /// A match of the lottery was given a growing demon.
    LotteryWithGrowingDemon,
    /// A rematch has a deal that the table has played, so its players know the cards.
    DealPlayedBefore,
}

impl Conflict {
    pub(super) fn message(self, dialect: Dialect) -> String {
        let name = dialect.name;
        match self {
            Self::SeedAndDecks => "a deal comes from a seed or from decks: give only one".into(),
            Self::DeckCount { players, needed, given } => {
                format!(
                    "decks must hold {needed} for this game with players={players}, not {given}"
                )
            }
            Self::NoPlayerCount { min, max } => {
                format!("players must include a number from {min} to {max}")
            }
            Self::DealerIsBanker { seat } => {
                format!("dealer and banker must be different seats, not both {seat}")
            }
            Self::PotTooSmall { pot, ante, players, min } => format!(
                "the pot must start with at least {min} chips, not {} \
                 (pot={pot}, and ante={ante} from each of {players} players)",
                i128::from(pot) + i128::from(ante) * players as i128
            ),
            Self::DemonSize { seat, handicap, demon_size, max } => format!(
                "handicaps[{seat}] and {} must add up to from 1 to {max}, \
                 not {handicap} and {demon_size}",
                name("demon_size")
            ),
            Self::MatchWithoutEnd => "a match needs a number of games or a target score".into(),
            Self::MatchWithDecks => {
                "a match deals every game from its seed, and takes no decks".into()
            }
            Self::LotteryWithTargetScore => {
                format!("only Racing Demon has a {}: give a number of games", name("target_score"))
            }
            Self::LotteryWithGrowingDemon => {
                format!("only Racing Demon has a {}", name("growing_demon"))
            }
            Self::DealPlayedBefore => "this table has played that deal, so its players know the \
                cards: make a new game or match for the rematch, with another seed"
                .into(),
        }
    }
}
