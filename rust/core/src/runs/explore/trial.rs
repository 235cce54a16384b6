//! A test game of either kind, in the form in which it is sent to a program.

use crate::games::AnyGame;
use crate::model::Entry;

/// A game to play on a program.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The game, with no move made.
    pub start: AnyGame,
    /// The moves to send, of which some are to be refused.
    pub entries: Vec<Entry>,
}

/// Gives trials one by one, and hears which of them fail.
pub trait Trials: Send {
    /// The next one, or `None` when no more is worth playing.
    fn next_trial(&mut self) -> Option<Trial>;

    /// Says that the last trial failed once `sent` entries had been sent. Every later trial is
    /// smaller than that. `suspect` is a move that the program then listed, or left out, wrongly.
    fn failed(&mut self, sent: usize, suspect: Option<Entry>);
}
