//! When a client sends something again.

use crate::hosting::table::Micros;

/// The wait before a resend doubles this many times.
const MAX_DOUBLINGS: u32 = 3;

/// Times the wait for the answer to one request.
#[derive(Clone, Copy)]
pub(super) struct ResendTimer {
    first_wait: Micros,
    /// The number of the request that is awaited, and when to send it again.
    awaited: Option<(u64, Micros)>,
    doublings: u32,
}

impl ResendTimer {
    pub fn new(first_wait: Micros) -> Self {
        Self { first_wait, awaited: None, doublings: 0 }
    }

    pub fn due(&self) -> Option<Micros> {
        self.awaited.map(|(_, due)| due)
    }

    pub fn clear(&mut self) {
        self.awaited = None;
    }

    /// Notes which request is awaited now, if any. The wait starts again when that changes.
    pub fn wait_for(&mut self, request: Option<u64>, now: Micros) {
        let due = self.awaited.filter(|&(awaited, _)| Some(awaited) == request).map(|(_, due)| due);
        if due.is_none() {
            self.doublings = 0;
        }
        // A time later than this means that the caller's clock was set back.
        let latest = now + (self.first_wait << self.doublings);
        self.awaited = request.map(|request| (request, due.map_or(latest, |due| due.min(latest))));
    }

    /// Cuts the wait short, on a sign that something was lost. It leaves a little time, in case that
    /// was only overtaken.
    pub fn hurry(&mut self, now: Micros) {
        if let Some((_, due)) = &mut self.awaited {
            *due = (*due).min(now + self.first_wait / 4);
        }
    }

    /// Whether it is time to resend. If so, a longer wait begins.
    pub fn fires(&mut self, now: Micros) -> bool {
        let Some((_, due)) = self.awaited.as_mut().filter(|(_, due)| *due <= now) else {
            return false;
        };
        self.doublings = MAX_DOUBLINGS.min(self.doublings + 1);
        *due = now + (self.first_wait << self.doublings);
        true
    }
}
