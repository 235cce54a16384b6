//! The code that all games share, and the traits that a game implements.

mod by_seat;
mod config;
#[cfg(feature = "runs")]
mod explorable;
mod follow;
mod game;
mod guess;
mod history;
mod log;
mod move_sink;
mod observation;
mod options;
mod position;
mod progress;
mod replay;
mod strategy;
mod view;

pub use by_seat::BySeat;
pub use config::Config;
#[cfg(feature = "runs")]
pub use explorable::Explorable;
#[cfg(feature = "runs")]
pub(crate) use explorable::{Facts, Swap, any_of, moment_bits};
pub(crate) use follow::fits;
pub use follow::{Fits, Followable};
pub use game::Game;
pub(crate) use game::Start;
pub use guess::Guess;
pub use log::{Log, Quiet};
pub use move_sink::MoveSink;
pub(crate) use move_sink::{Count, Nth};
pub(crate) use observation::{BytePlane, PLANE, seats_from};
pub use observation::{Features, Learnable, Lengths};
pub use options::Options;
pub(crate) use options::{OptionValue, options, word_option};
#[cfg(feature = "runs")]
pub(crate) use position::winners_of;
pub use position::{Movers, Position};
pub(crate) use position::{leaders, pick_in_order, team_totals};
pub use progress::Progress;
pub use replay::News;
pub(crate) use replay::replay;
pub use strategy::Strategy;
pub(crate) use strategy::best_move;
pub use view::{SharedView, View};
