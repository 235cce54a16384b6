//! Players that use only what their seat knows.

mod oversight;
mod playouts;
mod search;

use std::str::FromStr;

pub use oversight::Oversight;
pub(crate) use playouts::{Budget, Comparison};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::cards::{FastRng, Seed};
use crate::engine::{Game, Progress, Strategy};
use crate::model::{Error, Move, Result};

/// The most playouts that a search may be given.
pub const MAX_PLAYOUTS: u32 = 1_000_000_000;

/// A built-in player, to [ask for a move](Self::choose) or to seat at a [`Table`](crate::Table). It uses only what its seat knows.
///
/// The same seed gives the same choices, but they may improve between releases.
///
/// # Examples
///
/// ```
/// use cardrules::{Bot, Config, Game, Oversight, RacingDemon, Seed, Table, TableSettings};
///
/// let config = Config::<RacingDemon>::new(2, Default::default())?;
/// let game = Game::from_seed(config, Seed::from(7));
/// let mut settings = TableSettings::default();
/// let oversight = Oversight::try_from(0.2)?;
/// settings.bots = vec![(0, Bot::GREEDY), (1, Bot::Greedy { oversight })];
/// settings.seed = Some(Seed::from(1));
///
/// // The bots move when the table's timer is due. Here no real time passes.
/// let mut table = Table::new(game, 0.0, &settings)?;
/// while let Some(time) = table.wake_at() {
///     table.tick(time)?;
/// }
/// assert!(table.is_over());
/// # Ok::<(), cardrules::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Picks any legal move, each with the same chance.
    Random,
    /// Picks the move that looks best by the game's rules of thumb.
    Greedy {
        /// The chance that it overlooks a playable card. The default is 0.
        oversight: Oversight,
    },
    /// Tries its moves by playing out many games, with the hidden cards dealt at random.
    Search {
        /// How many games it plays out for one move. The default takes about the same time for any
        /// number of seats.
        playouts: Option<u32>,
        /// As for `Greedy`.
        oversight: Oversight,
    },
}

/// The name of a built-in player. It converts into a [`Bot`] with the default settings.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum BotName {
    /// Picks any legal move, each with the same chance.
    Random,
    /// Picks the move that looks best by the game's rules of thumb.
    Greedy,
    /// Tries its moves by playing out many games, with the hidden cards dealt at random.
    Search,
}

impl BotName {
    /// Every name.
    pub fn all() -> impl Iterator<Item = &'static str> {
        Self::VARIANTS.iter().map(Into::into)
    }
}

impl FromStr for BotName {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .find(|&bot| <&str>::from(bot) == name)
            .ok_or_else(|| Error::UnknownBot { name: name.into(), known: Self::all().collect() })
    }
}

/// A [`Bot`] as a binding's keywords or a save give it.
#[derive(Clone, Copy, Debug)]
pub struct BotSettings {
    /// Which bot it is.
    pub name: BotName,
    /// Used only by `search`.
    pub playouts: Option<u32>,
    /// Not used by `random`.
    pub oversight: Oversight,
}

impl From<BotName> for BotSettings {
    fn from(name: BotName) -> Self {
        Self { name, playouts: None, oversight: Oversight::NONE }
    }
}

impl From<BotName> for Bot {
    fn from(name: BotName) -> Self {
        BotSettings::from(name).into()
    }
}

impl From<BotSettings> for Bot {
    fn from(BotSettings { name, playouts, oversight }: BotSettings) -> Self {
        match name {
            BotName::Random => Self::Random,
            BotName::Greedy => Self::Greedy { oversight },
            BotName::Search => Self::Search { playouts, oversight },
        }
    }
}

impl From<Bot> for BotSettings {
    fn from(bot: Bot) -> Self {
        match bot {
            Bot::Random => BotName::Random.into(),
            Bot::Greedy { oversight } => Self { oversight, ..BotName::Greedy.into() },
            Bot::Search { playouts, oversight } => {
                Self { name: BotName::Search, playouts, oversight }
            }
        }
    }
}

/// As [`Bot::choose`], for one of a series of choices from one seed, in a search that `progress`
/// can cut short.
pub fn choose_move<P: Strategy>(
    bot: Bot,
    game: &Game<P>,
    seat: usize,
    seed: Seed,
    choices_made: u64,
    progress: &Progress,
) -> Result<Move> {
    game.check_seat(seat)?;
    let mv = bot.pick(game.position(), seat, &mut seed.fast_streams()(choices_made), progress);
    mv.ok_or(Error::NoLegalMove { seat })
}

impl Bot {
    /// The greedy bot that overlooks nothing.
    pub const GREEDY: Self = Self::Greedy { oversight: Oversight::NONE };

    /// The bot's move for a seat, in either game. It depends only on what the seat knows and on the
    /// seed, so give each call another.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchSeat`], or [`Error::NoLegalMove`] if the seat cannot move now.
    ///
    /// # Examples
    ///
    /// ```
    /// # use cardrules::*;
    /// # let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// # let game = Game::from_seed(config, Seed::from(7));
    /// assert_eq!(Bot::GREEDY.choose(&game, 0, Seed::from(1))?, Move::Ready);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn choose<P: Strategy>(self, game: &Game<P>, seat: usize, seed: Seed) -> Result<Move> {
        choose_move(self, game, seat, seed, 0, &Progress::default())
    }

    #[inline]
    pub(crate) fn pick(
        self,
        position: &impl Strategy,
        seat: usize,
        rng: &mut FastRng,
        progress: &Progress,
    ) -> Option<Move> {
        let (best, oversight) = match self {
            Self::Random => return position.random_move(seat, rng),
            Self::Greedy { oversight } => (position.greedy_move(seat)?, oversight),
            Self::Search { playouts, oversight } => {
                (search::choose(position, seat, playouts, rng, progress)?, oversight)
            }
        };
        let is_careful = oversight == Oversight::NONE;
        Some(if is_careful { best } else { oversight.apply(position, seat, best, rng) })
    }
}
