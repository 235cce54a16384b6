//! The code that all games share, and the traits that a game implements.

mod arbitrary;
mod by_seat;
mod config;
mod explorable;
mod follow;
mod game;
mod history;
mod log;
mod move_sink;
mod observation;
mod options;
mod position;
mod prediction;
mod progress;
mod replay;
mod strategy;
mod timing;
mod view;

pub use arbitrary::{ChoiceSource, Scope, arbitrary_game, with_any_target};
pub use by_seat::BySeat;
pub use config::Config;
pub(crate) use explorable::moment_bits;
pub use explorable::{Explorable, Facts, Swap, any_of};
pub(crate) use follow::fits;
pub use follow::{Fits, Followable};
pub use game::Game;
pub(crate) use game::Start;
pub use log::{Log, NoLog};
pub use move_sink::MoveSink;
pub(crate) use move_sink::{Count, Nth};
pub(crate) use observation::{BytePlane, PLANE};
pub use observation::{Learnable, Lengths, ObservationWriter, seats_from};
pub use options::Options;
pub(crate) use options::{OptionValue, options, word_option};
pub use position::{Movers, Position, Rules, pick_in_order, winners_of};
pub(crate) use position::{leaders, team_totals};
pub use prediction::Prediction;
pub use progress::Progress;
pub use replay::ViewerEvents;
pub(crate) use replay::replay;
pub use strategy::Strategy;
#[cfg(test)]
pub(crate) use strategy::assert_greedy_moves_are_best_rated;
pub(crate) use strategy::{Best, best_move};
pub(crate) use timing::{Timing, Timings};
pub use view::{SharedView, View};
