//! Making moves at a table, and following the game from phase to phase.

use super::Table;
use super::clock::Micros;
use super::hosted::Hosted;
use super::state::Action;
use crate::engine::{NoLog, Position, Rules, Timing};
use crate::for_game;
use crate::games::racing_demon::{RaceEvent, is_progress};
use crate::hosting::protocol::{Message, RefusedMessage, Ticket};
use crate::model::{Entry, Error, EventKind, Move, Phase};

/// The effects of a move in a race that matter to the idle clock.
#[derive(Default)]
pub(super) struct Effects {
    pub is_progress: bool,
    pub is_shift: bool,
}

impl Table {
    pub(super) fn last_effects(&self) -> Effects {
        let Some(game) = self.game().as_race() else { return Effects::default() };
        let events = game.last_events();
        Effects {
            is_progress: events.iter().flat_map(|event| &event.transfers).any(is_progress),
            is_shift: events
                .iter()
                .any(|event| event.kind == EventKind::Special(RaceEvent::Shifted)),
        }
    }

    /// Whether this move is legal in the race, and would end it.
    pub(super) fn would_end(&self, entry: Entry) -> bool {
        let race = self.game().as_race().map(|game| game.position());
        race.filter(|race| race.check(entry).is_ok()).is_some_and(|race| {
            let mut after = race.clone();
            after.apply_unchecked(entry, &mut NoLog);
            after.end().is_some()
        })
    }

    pub(super) fn is_racing(&self) -> bool {
        self.phase == Phase::Race
    }

    /// Refreshes the cached phase, the seats to move, and whether another game follows.
    pub(super) fn refresh(&mut self) {
        self.phase = self.game().phase();
        self.awaited = self.game().to_move();
        self.has_next_game = self.game().is_over() && !self.hosted.is_over();
    }

    pub(super) fn open_game(&mut self) {
        self.refresh();
        let state = &mut self.state;
        state.opened_at = state.clock.now;
        state.centiseconds_before = for_game!(self.hosted.game_mut(), game => game.timings.get_or_insert_default().latest());
        state.quiet_since = state.clock.now;
        state.shifts_called = 0;
        state.shifted_at = 0;
        state.new_centre_cards.clear();
        for seat in &mut state.seats {
            seat.early.clear();
            seat.commands_paid_until = 0;
        }
        for number in self.awaited.clone() {
            self.start_clock(number);
        }
    }

    pub(super) fn deal(&mut self) {
        if let Hosted::Match(series) = &mut self.hosted {
            let is_dealt = series.next_game().is_ok();
            assert!(is_dealt, "a deal falls due only between games");
        }
        self.open_game();
        self.state.revise();
    }

    /// Carries out an action, and answers the request that it came from.
    pub(super) fn settle(&mut self, number: usize, action: Action) {
        let Some(mv) = action.mv else { return self.settle_stuck(number, action) };
        let (entry, seen) = (Entry::by(number, mv), action.seen.map(|seen| seen as usize));
        let outcome = for_game!(self.hosted.game_mut(), game => game.submit(entry, seen));
        match (outcome, action.ticket()) {
            (Ok(()), ticket) => {
                self.time_last_move(ticket.is_none());
                self.acknowledge(number, ticket);
                self.start_clock(number);
                if let Some(card) = mv.contested_card() {
                    self.note_centre_card(number, card);
                }
                self.after_move(Some(number));
            }
            (Err(Error::Illegal(facts)), Some(ticket)) => {
                self.refuse(number, RefusedMessage::by_rules(ticket, *facts));
            }
            // Another seat beat a bot's held move to its pile, so the bot chooses again.
            (Err(_), _) => self.start_clock(number),
        }
    }

    pub(super) fn acknowledge(&mut self, number: usize, ticket: Option<Ticket>) {
        if let Some(ticket) = ticket {
            self.answers.push((Some(number), Message::ack(ticket).into()));
        }
    }

    pub(super) fn refuse(&mut self, number: usize, refusal: RefusedMessage) {
        let seat = &mut self.state.seats[number];
        let log = match &refusal.client {
            Some(name) => seat.clients.get_mut(name),
            None => Some(&mut seat.unnamed),
        };
        if let Some(log) = log {
            log.note_refusal(&refusal);
        }
        self.answers.push((Some(number), Message::Refused(refusal).into()));
    }

    /// Makes the host's stop or shift, if it is legal now.
    pub(super) fn play_as_host(&mut self, mv: Move) {
        if for_game!(self.hosted.game_mut(), game => game.submit(Entry::by_host(mv), None)).is_ok()
        {
            self.time_last_move(false);
            self.after_move(None);
        }
    }

    fn time_last_move(&mut self, by_bot: bool) {
        const CENTISECOND: Micros = 10_000;
        let passed = (self.state.clock.now - self.state.opened_at + CENTISECOND / 2) / CENTISECOND;
        let passed = u32::try_from(passed).unwrap_or(u32::MAX);
        let centiseconds = self.state.centiseconds_before.saturating_add(passed);
        let index = self.game().move_count() - 1;
        for_game!(self.hosted.game_mut(), game => {
            // The game in a version 1 save stays untimed, since nothing is known of its first moves.
            if let Some(timings) = &mut game.timings {
                timings.set_last(index, Timing { centiseconds, by_bot });
            }
        });
    }

    fn after_move(&mut self, mover: Option<usize>) {
        let was_racing = self.is_racing();
        let (earlier_phase, awaited_earlier) = (self.phase, std::mem::take(&mut self.awaited));
        self.refresh();
        if was_racing || self.is_racing() {
            let effects = self.last_effects();
            if let Some(mover) = mover.filter(|_| was_racing && effects.is_progress) {
                self.note_progress(mover);
            }
            if effects.is_shift {
                self.state.shifted_at = self.game().move_count() as u64;
                self.forget_stuck();
            }
        }
        if self.game().is_over() {
            self.close_game();
        } else if (self.phase, &self.awaited) != (earlier_phase, &awaited_earlier) {
            for number in self.awaited.clone() {
                if awaited_earlier.binary_search(&number).is_err() {
                    self.start_clock(number);
                }
            }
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
