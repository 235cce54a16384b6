//! A test game of either kind, in the form in which it is sent to a program.

use cardrules::{AnyGame, Entry};

/// A game to play on a program.
#[derive(Clone, Debug, PartialEq)]
pub struct TestGame {
    /// The game, with no move made.
    pub start: AnyGame,
    /// The moves to send, of which some are to be refused.
    pub entries: Vec<Entry>,
}

/// Gives test games one by one, and is told which of them fail.
pub trait TestGames: Send {
    /// The next one, or `None` when no more is worth playing.
    fn next_game(&mut self) -> Option<TestGame>;

    /// Says that the last test game failed once `sent` entries had been sent. Every later test game is
    /// smaller than that. `suspect` is a move that the program then listed, or left out, wrongly.
    fn failed(&mut self, sent: usize, suspect: Option<Entry>);
}
