//! Making moves at a table, and following the game from phase to phase.

use super::Table;
use super::clock::Micros;
use super::hosted::Hosted;
use super::settings::Hold;
use super::state::Action;
use crate::engine::{Game, Position, Quiet};
use crate::for_game;
use crate::hosting::protocol::{RefusedMessage, Sent, Ticket};
use crate::model::{Entry, Error, EventKind, GameEvent, Move, Phase};

/// The effects of a move in a race that matter to the stall clock.
#[derive(Default)]
struct Effects {
    gains_ground: bool,
    shifts: bool,
}

fn last_effects<P: Position>(game: &mut Game<P>) -> Effects {
    let mut effects = Effects::default();
    for event in game.last_events() {
        effects.gains_ground |=
            event.transfers.iter().any(|moved| P::gains_ground(moved.source, moved.target));
        effects.shifts |= matches!(&event.kind, EventKind::Special(own) if own.is_shift());
    }
    effects
}

fn would_end<P: Position>(position: &P, entry: Entry) -> bool {
    position.check(entry).is_ok() && {
        let mut after = position.clone();
        after.apply_unchecked(entry, &mut Quiet);
        after.end().is_some()
    }
}

impl Table {
    pub(super) fn is_racing(&self) -> bool {
        self.phase == Phase::Race
    }

    /// Refreshes the cached phase, the seats to move, and whether another game follows.
    pub(super) fn watch(&mut self) {
        (self.phase, self.awaited) = (self.game().phase(), self.game().to_move());
        self.has_next_game = self.game().is_over() && !self.hosted.is_over();
    }

    pub(super) fn open_game(&mut self) {
        self.watch();
        let state = &mut self.state;
        (state.quiet_since, state.shifts_called, state.shifted_at) = (state.clock.now, 0, 0);
        self.awaited.clone().into_iter().for_each(|number| self.start_clock(number));
    }

    pub(super) fn deal(&mut self) {
        if let Hosted::Match(series) = &mut self.hosted {
            series.next_game().expect("a deal falls due only between games");
        }
        self.open_game();
        self.state.revise();
    }

    /// Carries out an action now or, in a race with a window, holds it until no move that was made
    /// earlier can still arrive.
    pub(super) fn submit(&mut self, number: usize, action: Action, round_trip: Micros) {
        let window = self.state.settings.window;
        if window > 0 && self.is_racing() && self.must_wait(number, &action) {
            // Only the first action in a seat's queue can fall due, so a changing round-trip time
            // cannot reorder its moves.
            let due = self.state.clock.now + (window - round_trip).max(0);
            self.state.seats[number].waiting.push_back(Action { due, ..action });
        } else {
            self.settle(number, action);
        }
    }

    fn must_wait(&self, number: usize, action: &Action) -> bool {
        let contests = |mv: Move| {
            mv.contested_card().is_some()
                || for_game!(self.game(), game => would_end(game.position(), Entry::by(number, mv)))
        };
        self.state.settings.hold == Hold::All
            || !self.state.seats[number].waiting.is_empty()
            || action.mv.is_none_or(contests)
    }

    pub(super) fn settle_waiting(&mut self, number: usize) {
        if let Some(action) = self.state.seats[number].waiting.pop_front() {
            self.settle(number, action);
        }
    }

    fn settle(&mut self, number: usize, action: Action) {
        let Some(mv) = action.mv else { return self.hear_stuck(number, action) };
        let (entry, seen) = (Entry::by(number, mv), action.seen.map(|seen| seen as usize));
        match (for_game!(self.hosted.game_mut(), game => game.submit(entry, seen)), action.ticket())
        {
            (Ok(()), ticket) => {
                self.acknowledge(number, ticket);
                self.start_clock(number);
                self.follow_move(Some(number));
            }
            (Err(Error::Illegal(facts)), Some(ticket)) => {
                self.refuse(number, RefusedMessage::by_rules(ticket, *facts));
            }
            // Another seat beat a bot's held move to its pile, so the bot chooses again.
            (Err(_), _) => self.start_clock(number),
        }
    }

    pub(super) fn acknowledge(&mut self, number: usize, ticket: Option<Ticket>) {
        self.answers.extend(ticket.map(|ticket| (Some(number), Sent::ack(ticket).shared())));
    }

    pub(super) fn refuse(&mut self, number: usize, refusal: RefusedMessage) {
        let seat = &mut self.state.seats[number];
        let receipts = refusal
            .client
            .as_ref()
            .map_or(Some(&mut seat.receipts), |name| seat.clients.get_mut(name));
        receipts.into_iter().for_each(|receipts| receipts.note_refusal(&refusal));
        self.answers.push((Some(number), Sent::Refused(refusal).shared()));
    }

    /// Makes the host's stop or shift, if it is legal now.
    pub(super) fn play_as_host(&mut self, mv: Move) {
        if for_game!(self.hosted.game_mut(), game => game.submit(Entry::by_host(mv), None)).is_ok()
        {
            self.follow_move(None);
        }
    }

    fn follow_move(&mut self, mover: Option<usize>) {
        let was_racing = self.is_racing();
        let (earlier_phase, awaited_earlier) = (self.phase, std::mem::take(&mut self.awaited));
        self.watch();
        if was_racing || self.is_racing() {
            let effects = for_game!(self.hosted.game_mut(), game => last_effects(game));
            if let Some(mover) = mover.filter(|_| was_racing && effects.gains_ground) {
                self.note_advance(mover);
            }
            if effects.shifts {
                self.state.shifted_at = self.game().move_count() as u64;
                self.forget_stuck();
            }
        }
        if self.game().is_over() {
            self.close_game();
        } else if (self.phase, &self.awaited) != (earlier_phase, &awaited_earlier) {
            let mut newly_awaited = self.awaited.clone();
            newly_awaited.retain(|number| awaited_earlier.binary_search(number).is_err());
            newly_awaited.into_iter().for_each(|number| self.start_clock(number));
            if !was_racing {
                self.state.quiet_since = self.state.clock.now;
            }
        }
        // After this move a bot may have no way left to advance, which makes everyone stuck.
        self.count_stuck();
    }

    fn close_game(&mut self) {
        self.forget_stuck();
        self.state.suspension = self.state.suspension.filter(|_| self.has_next_game);
        self.state.quiet_since = self.state.clock.now;
        self.state.revise();
        // Refuse the moves that are still held, so that none can reach the next game.
        for number in 0..self.state.seats.len() {
            while !self.state.seats[number].waiting.is_empty() {
                self.settle_waiting(number);
            }
        }
    }
}
