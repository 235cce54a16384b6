//! Holding back the moves of a race, so that a faster connection does not win.

use super::Table;
use super::clock::Micros;
use super::settings::Hold;
use super::state::Action;
use crate::model::{Entry, Move};

/// The longest that the window grows by itself.
pub(super) const MAX_AUTOMATIC_WINDOW: Micros = 300_000;
/// How many of a seat's round trips count as recent.
pub(super) const RECENT_ROUND_TRIPS: usize = 4;

impl Table {
    /// The host's setting, or else the longest of the people's recent round trips.
    fn window(&self) -> Micros {
        self.state.settings.window.unwrap_or_else(|| {
            let people = self.state.seats.iter().filter(|seat| seat.has_person());
            people.flat_map(|seat| &seat.round_trips).copied().max().unwrap_or(0)
        })
    }

    pub(super) fn note_round_trip(&mut self, number: usize, round_trip: Micros) {
        let recent = &mut self.state.seats[number].round_trips;
        if self.state.settings.window.is_some() || recent.is_empty() && round_trip == 0 {
            return;
        }
        if recent.len() == RECENT_ROUND_TRIPS {
            recent.pop_front();
        }
        recent.push_back(round_trip.min(MAX_AUTOMATIC_WINDOW));
    }

    /// Carries out an action now, or holds it until no move that was made earlier can still arrive.
    pub(super) fn submit(&mut self, number: usize, action: Action, round_trip: Micros) {
        let window = if self.is_racing() { self.window() } else { 0 };
        let is_behind_another = !self.state.seats[number].waiting.is_empty();
        if is_behind_another || window > 0 && self.is_held(number, action.mv) {
            // Only the first action in a seat's queue can fall due, so a changing round-trip time
            // cannot reorder its moves.
            let due = self.state.clock.now + (window - round_trip).max(0);
            self.state.seats[number].waiting.push_back(Action { due, ..action });
        } else {
            self.settle(number, action);
        }
    }

    /// Whether a move, or for `None` a claim to be stuck, waits for the window.
    fn is_held(&self, number: usize, mv: Option<Move>) -> bool {
        let competes =
            |mv: Move| mv.contested_card().is_some() || self.would_end(Entry::by(number, mv));
        self.state.settings.hold == Hold::All || mv.is_none_or(competes)
    }

    pub(super) fn settle_waiting(&mut self, number: usize) {
        if let Some(action) = self.state.seats[number].waiting.pop_front() {
            self.settle(number, action);
        }
    }
}
