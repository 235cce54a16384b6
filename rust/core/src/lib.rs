//! A rules engine for two card games: Racing Demon (Nerts) and the Russian Card Lottery.
//!
//! It deals, lists and checks moves, tells each player only what that player may see, and saves and
//! loads games. It draws nothing and opens no socket, so it fits under any frontend.
//!
//! # Play a game
//!
//! Players sit in *seats*, which count from 0. A [`Config`] holds the number of seats and the house
//! rules, and a [`Seed`] decides the deal.
//!
//! ```
//! use cardrules::{CardLottery, Config, Game, Phase, Position, Seed};
//!
//! let config = Config::<CardLottery>::new(3, Default::default())?;
//! let mut game = Game::from_seed(config, Seed::from(7));
//! while let Some(&seat) = game.position().to_move().first() {
//!     let moves = game.legal_moves(seat)?;
//!     game.play(seat, moves[0])?;
//! }
//! assert_eq!(game.position().phase(), Phase::Over);
//! assert!(!game.position().winners().is_empty());
//! # Ok::<(), cardrules::Error>(())
//! ```
//!
//! # Explain an illegal move
//!
//! A [`Move`] parses from text. An illegal one changes nothing, and its [`Refusal`] has a stable
//! code and a sentence. A [`Narrator`] gives the sentence in English or Russian.
//!
//! ```
//! use cardrules::{Config, Error, Game, RacingDemon, RefusalCode, Seed};
//!
//! let config = Config::<RacingDemon>::new(2, Default::default())?;
//! let mut game = Game::from_seed(config, Seed::from(7));
//! let Err(Error::Illegal(refusal)) = game.play(0, "turn".parse()?) else { panic!() };
//! assert_eq!(refusal.reason.code, RefusalCode::RaceNotStarted);
//! assert_eq!(refusal.to_string(), "The race starts when everyone is ready.");
//! # Ok::<(), cardrules::Error>(())
//! ```
//!
//! # Show a player the game
//!
//! A [`View`] is what one seat sees now, and [`Event`]s are what it saw happen. Neither holds a
//! card that is hidden from that seat, so both are safe to send to it, as JSON for example.
//!
//! ```
//! use cardrules::{Config, Game, Move, RacingDemon, Seed};
//!
//! let config = Config::<RacingDemon>::new(2, Default::default())?;
//! let mut game = Game::from_seed(config, Seed::from(7));
//! game.play(0, Move::Ready)?;
//!
//! let view = game.view(Some(1))?;
//! assert!(view.layout.seats[0].is_ready);
//! assert_eq!(view.legal_moves[0].mv, Move::Ready);
//!
//! let events = serde_json::to_value(game.events(Some(1), 0)?)?;
//! assert_eq!(events[0]["type"], "played");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Save and load
//!
//! A *save* is JSON, and a *record* is text for people to read and edit. Both hold the deal and the
//! moves, and open in every later release.
//!
//! ```
//! use cardrules::{Game, RacingDemon};
//!
//! let record = "[Game racing-demon]\n[Players 2]\n[Seed 7]\n0: ready\n1: ready\n0: turn";
//! let game = Game::<RacingDemon>::from_record(record)?;
//! assert_eq!(game.move_count(), 3);
//! assert_eq!(Game::from_json(&game.to_json()?)?, game);
//! # Ok::<(), cardrules::Error>(())
//! ```
//!
//! # Other tasks
//!
//! | To | Use |
//! | --- | --- |
//! | Change the house rules | [`racing_demon::Options`], [`card_lottery::Options`] |
//! | Start from a position of your own | [`Game::from_position`] |
//! | Take a move back | [`Game::undo`] |
//! | Search without looking at hidden cards | [`Game::sample`] |
//! | Ask a bot for a move, or rate every move | [`Bot::choose`], [`AnyGame::analyse`] |
//! | Replay a game, and see what each seat missed | [`Game::at`], [`AnyGame::review`] |
//! | Load a game whose kind you do not know | [`AnyGame`] |
//! | Keep the score over several games | [`Match`] |
//! | Run a game on a server, with clocks and [`Bot`]s | [`Table`] |
//! | Connect a player to that server | [`Client`] |
//! | Turn a fuzzer's bytes into a game | [`Game::arbitrary`] |
//! | Put events and moves into words | [`Narrator`] |
//!
//! # Terms
//!
//! - A [`Position`] is the whole state of a game at one moment, hidden cards included.
//!   [`RacingDemon`] and [`CardLottery`] are the two kinds.
//! - A [`Game`] is a position together with the deal and the moves that led to it.
//! - The *host* is the program that runs a game. It has two moves of its own, [`Move::Stop`] and
//!   [`Move::Shift`].
//! - A *viewer* is `Some(seat)`, or `None` for a spectator.
//! - *The race* is the part of Racing Demon after every seat is ready, when any seat may move at
//!   any moment.
//!
//! # Cargo features
//!
//! `schema`, which is on by default, implements `schemars::JsonSchema` for views, events, options
//! and setups.

// Each folder uses only those above it.
mod cards;

mod model;

mod engine;

mod words;

mod formats;

mod games;

mod bots;

mod review;

mod hosting;

#[cfg(feature = "schema")]
mod schema;

#[doc(hidden)]
pub mod internal;

pub use bots::{Bot, Oversight};
pub use cards::{Card, Deck, OwnedCard, Seed, Suit};
pub use engine::{BySeat, Config, Game, Options, Position, View};
pub use games::{
    AnyEvent, AnyGame, AnyView, CardLottery, GameKind, RacingDemon, card_lottery, racing_demon,
};
pub use hosting::{
    Client, ClientRequest, Hold, Hosted, Incoming, Mail, Match, Message, RefusedUpdate, Table,
    TableSettings, Update, messages,
};
pub use model::{
    Allowed, BadArgument, BadOption, Conflict, Dialect, EntryFault, ErrorKind, EventFault,
    Expected, JsonFault, JsonProblem, LoadFault, NewerVersion, OptionSpec, PositionFault,
    PositionPart, RecordFault, WrongTime,
};
pub use model::{
    Area, CardOrPair, Common, Describe, End, Entry, Error, Event, EventKind, LegalMove, Metadata,
    Move, MoveKind, NotationCode, NotationFault, Phase, Place, Reason, Refusal, RefusalCode,
    Result, Target, Transfer,
};
pub use model::{Hint, Miss, MissKind, Review, ScoreParts, SeatReview};
pub use words::{Language, Narrator};
