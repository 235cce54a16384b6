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
//! between them; undo, saves and records come from it. [`AnyGame`] holds either game, a [`Match`]
//! is games in a row, and a [`Table`] referees one over a network.
//!
//! # Features
//!
//! Both are on by default.
//!
//! - `runs`: simulation, the fuzzer, the checker and batches for learning, which need threads
//!   and the clock.
//! - `schema`: the JSON Schema of every type that is shown or read.

// Each folder uses only those above it.
mod cards;

mod model;

mod engine;

mod words;

mod formats;

mod games;

mod bots;

mod hosting;

mod learning;

#[cfg(feature = "runs")]
mod runs;

#[cfg(feature = "schema")]
mod schema;

pub use bots::{Bot, BotName, Oversight};
pub use cards::{Card, Deck, OwnedCard, Seed, Suit};
pub use engine::{BySeat, Config, Game, Options, Position, View};
pub use games::*;
pub use hosting::{
    Client, ClientRequest, Hold, Hosted, Incoming, Mail, Match, Message, Table, TableSettings,
    Update,
};
/// Another name for [`EventKind`].
pub use model::EventKind as What;
pub use model::{
    Area, CardOrPair, Common, End, Entry, Error, Event, EventKind, LegalMove, Metadata, Move,
    MoveKind, NotationCode, NotationFault, Phase, Place, Reason, Refusal, RefusalCode, Result,
    Target, Transfer,
};
pub use words::{Language, Narrator};

// What the games and the bindings are built from. It may change in any release.
#[cfg(feature = "runs")]
#[doc(hidden)]
pub use learning::{Array, Batch, BatchSettings, Rejected, Reset};
#[cfg(feature = "schema")]
#[doc(hidden)]
pub use schema::{open_schema, schema};
#[doc(hidden)]
pub use {
    bots::MOST_PLAYOUTS,
    engine::{
        Allowed, Features, Fits, Followable, Guess, Learnable, Lengths, Log, MoveSink, Movers,
        News, OptionSpec, Progress, Quiet, Strategy,
    },
    formats::{
        LARGEST_NUMBER, MAX_DEPTH, MAX_FILE_BYTES, Stored, check_file_size, not_text, read_options,
        read_setup,
    },
    hosting::{MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES, view_after},
    learning::Actions,
    model::{Dialect, GameEvent, HasSchema, Verdict, escape_controls, quote, suggestion},
};
#[cfg(feature = "runs")]
#[doc(hidden)]
pub use {
    engine::Explorable,
    runs::{
        Breadth, CheckReport, Checker, Fault, FuzzReport, FuzzTarget, Order, Player, Sampler,
        Scope, Search, Step, Stepper, Summary, Tally, Trial, Trials, fuzz, shrinker, simulate,
        vectors, with_probes,
    },
};

/// Builds now the tables that are otherwise built on first use. A child that is forked while
/// another thread builds one would wait for it for ever.
#[doc(hidden)]
pub fn build_tables() {
    Move::common();
    model::load_lexicon();
    Language::English.load();
    for &kind in GameKind::ALL {
        for_kind!(kind, P => <P as Position>::Options::specs());
    }
}
