//! How the rules report what a move does.

use crate::model::Transfer;

/// Hears what a move does. Both calls take closures, so that [`Quiet`] costs nothing.
pub trait Log<H> {
    /// Starts a new event.
    fn event(&mut self, make: impl FnOnce() -> H);

    /// Adds to the latest event, which at first is the move itself.
    fn transfer(&mut self, make: impl FnOnce() -> Transfer);
}

/// The log that hears nothing.
pub struct Quiet;

impl<H> Log<H> for Quiet {
    #[inline(always)]
    fn event(&mut self, _: impl FnOnce() -> H) {}

    #[inline(always)]
    fn transfer(&mut self, _: impl FnOnce() -> Transfer) {}
}
