//! The rules of two card games: Racing Demon (Nerts) and the Russian Card Lottery.
//!
//! ```
//! use cardrules::{Config, Game, Move, Position, RacingDemon, RefusalCode, Seed};
//!
//! let config = Config::<RacingDemon>::new(2, Default::default())?;
//! let mut game = Game::from_seed(config, Seed::from(7));
//! game.play(0, Move::Ready)?;
//!
//! let Err(cardrules::Error::Illegal(refusal)) = game.play(0, "turn".parse()?) else { panic!() };
//! assert_eq!(refusal.reason.code, RefusalCode::RaceNotStarted);
//!
//! game.play(1, Move::Ready)?;
//! assert_eq!(game.position().to_move(), [0, 1]);
//! assert!(game.legal_moves(0)?.contains(&Move::Turn));
//! # Ok::<(), cardrules::Error>(())
//! ```
//!
//! Options and decks make a [`Position`]. A [`Move`] is checked and applied, giving [`Event`]s, and
//! a [`View`] is cut from a position for one seat. A [`Game`] is a start, a position and the moves
//! between them; undo, saves and records come from it.

mod bots;
mod card;
pub mod card_lottery;
mod card_set;
mod deck;
mod error;
mod event;
mod faults;
mod fuzz;
mod game;
mod history;
mod learning;
mod move_sink;
mod moves;
mod notation;
mod options;
mod parallel;
mod position;
pub mod racing_demon;
mod random;
mod refusal;
mod schema;
mod simulate;
mod storage;
mod text;
mod view;
mod words;

pub use card::{Card, OwnedCard, Suit};
pub use card_lottery::CardLottery;
use card_set::CardSet;
pub use deck::Deck;
pub use error::{Error, Result};
pub use event::{Common, Event, Transfer, What};
pub use game::Game;
pub use history::Entry;
pub use moves::{CardOrPair, Move, MoveKind};
pub use options::{Config, Options};
pub use position::{End, Phase, Position};
pub use racing_demon::RacingDemon;
pub use random::Seed;
pub use refusal::{Reason, Refusal, RefusalCode};
pub use storage::Metadata;
pub use view::{Area, LegalMove, Place, Target, View};
pub use words::{Language, Narrator};
// What the games and the bindings are built from. It may change in any release.
#[doc(hidden)]
pub use {
    bots::{Bot, Strategy},
    event::{Happening, Log, Quiet},
    fuzz::{Fault, FuzzReport, FuzzTarget, fuzz},
    learning::{Features, Learnable},
    move_sink::MoveSink,
    options::{Allowed, OptionSpec},
    parallel::Progress,
    position::Movers,
    refusal::Verdict,
    schema::Schema,
    simulate::{Chooser, Player, Tally, simulate},
    storage::{MAX_DEPTH, MAX_FILE_BYTES, Stored, read_setup},
    text::{escape_controls, quote},
};
