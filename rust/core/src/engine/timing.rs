//! When each move of a game was made at a table, and whether a bot made it.

use std::sync::Arc;

/// When one move was made, and by whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Timing {
    /// Since the deal. It stops rising after 497 days.
    pub centiseconds: u32,
    pub by_bot: bool,
}

/// The timings of a game's moves. Those made away from the table have none of their own, so that
/// an ordinary move costs nothing here: each takes the time of the move before it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timings(Arc<Vec<Timing>>);

impl Timings {
    pub fn new(timings: Vec<Timing>) -> Self {
        Self(Arc::new(timings))
    }

    pub fn latest(&self) -> u32 {
        self.0.last().map_or(0, |timing| timing.centiseconds)
    }

    /// The timing of the move with this index.
    pub fn get(&self, index: usize) -> Timing {
        self.0.get(index).copied().unwrap_or_else(|| self.untimed())
    }

    fn untimed(&self) -> Timing {
        Timing { centiseconds: self.latest(), by_bot: false }
    }

    /// Times the move with this index, which is the last.
    pub fn set_last(&mut self, index: usize, timing: Timing) {
        let untimed = self.untimed();
        let timings = Arc::make_mut(&mut self.0);
        timings.resize(index, untimed);
        let centiseconds = timing.centiseconds.max(untimed.centiseconds);
        timings.push(Timing { centiseconds, ..timing });
    }

    pub fn truncate(&mut self, moves: usize) {
        if let Some(shared) = Arc::get_mut(&mut self.0) {
            shared.truncate(moves);
        } else if moves < self.0.len() {
            self.0 = Arc::new(self.0[..moves].to_vec());
        }
    }
}

impl Timing {
    pub fn seconds(self) -> f64 {
        f64::from(self.centiseconds) / 100.0
    }
}
