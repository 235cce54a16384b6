//! Who plays each seat, and each seat's clock.

use super::Table;
use super::clock::Micros;
use super::state::{Action, Suspension};
use crate::bots::gaining_move;
use crate::cards::Seed;
use crate::engine::Progress;
use crate::for_game;
use crate::formats::LARGEST_NUMBER;
use crate::hosting::protocol::PlayedBy;

impl Table {
    pub(super) fn draw(&mut self) -> Seed {
        self.state.draws = (self.state.draws + 1) & LARGEST_NUMBER;
        self.seed.derive("cardrules-table", self.state.draws)
    }

    /// When a bot that starts to think now will move.
    fn end_of_thinking(&mut self, number: usize) -> Micros {
        let mean = self.state.seats[number].bot_delay(&self.state.settings);
        self.state.clock.now + (mean / 2 + self.draw().modulo(mean as u64 + 1) as Micros).max(1)
    }

    pub(super) fn start_clock(&mut self, number: usize) {
        self.state.seats[number].awaited_since = self.state.clock.now;
        if !self.state.seats[number].has_person() {
            self.state.seats[number].bot_due = self.end_of_thinking(number);
        }
    }

    /// Gives the seat to a person. Its clock is not restarted, or a player could hold up the game
    /// for ever by leaving and joining.
    pub(super) fn seat_person(&mut self, number: usize) {
        if !self.state.seats[number].has_person() {
            self.state.seats[number].played_by = PlayedBy::Person;
            self.state.revise();
            self.state.suspension.take_if(|why| *why == Suspension::Empty);
        }
    }

    pub(super) fn seat_bot(&mut self, number: usize) {
        match self.state.seats[number].played_by {
            PlayedBy::Bot => return,
            PlayedBy::Away => {}
            PlayedBy::Person => {
                let (due, move_time) =
                    (self.end_of_thinking(number), self.state.settings.move_time);
                let seat = &mut self.state.seats[number];
                seat.bot_due = move_time.map_or(due, |time| due.min(seat.awaited_since + time));
            }
        }
        let seat = &mut self.state.seats[number];
        (seat.played_by, seat.is_stuck) = (PlayedBy::Bot, false);
        self.state.revise();
        self.suspend_if_empty();
        self.count_stuck();
    }

    pub(super) fn time_out(&mut self, number: usize) {
        self.state.seats[number].played_by = PlayedBy::Away;
        self.state.revise();
        // The bot moves at once, so that the game goes on even if the person takes the seat
        // straight back.
        self.move_bot(number);
        self.suspend_if_empty();
        self.count_stuck();
    }

    pub(super) fn move_bot(&mut self, number: usize) {
        let (bot, seed, state) = (self.state.seats[number].bot(), self.draw(), &self.state);
        // A bot may put off a useful move until another seat plays. Once the next stall would stop
        // the game, it plays that move, so that the other seat cannot force a stop by holding its
        // card back.
        let is_last_chance = state.shifts_called >= state.settings.max_shifts.max(1);
        let mv = for_game!(self.game(), game => {
            let pressed = is_last_chance.then(|| gaining_move(game.position(), number)).flatten();
            pressed.map_or_else(|| bot.choose(game, number, seed, 0, &Progress::default()), Ok)
        });
        let mv = mv.expect("a seat that is awaited has a move");
        self.submit(number, Action { mv: Some(mv), ..Action::default() }, 0);
    }
}
