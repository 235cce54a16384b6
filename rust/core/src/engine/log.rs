//! How the rules report what a move does.

use crate::model::Transfer;

/// Receives the events of a move. Both methods take closures, so that [`NoLog`] costs nothing.
pub trait Log<H> {
    /// Starts a new event.
    fn event(&mut self, make: impl FnOnce() -> H);

    /// Adds a transfer to the latest event. Before any other, that is the `played` event of the
    /// move.
    fn transfer(&mut self, make: impl FnOnce() -> Transfer);
}

/// The log that ignores everything.
pub struct NoLog;

impl<H> Log<H> for NoLog {
    #[inline]
    fn event(&mut self, _: impl FnOnce() -> H) {}

    #[inline]
    fn transfer(&mut self, _: impl FnOnce() -> Transfer) {}
}
