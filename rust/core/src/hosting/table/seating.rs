//! Who plays each seat, and each seat's clock.

use super::Table;
use super::clock::Micros;
use super::state::{Action, CentreCard, Suspension};
use crate::bots::{Bot, choose_move};
use crate::cards::{Card, Seed};
use crate::for_game;
use crate::formats::LARGEST_NUMBER;
use crate::hosting::protocol::PlayedBy;
use crate::model::Move;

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

    pub(super) fn seat_bot(&mut self, number: usize, stand_in: Option<Bot>) {
        if let Some(bot) = stand_in {
            self.state.seats[number].set_bot(bot);
        }
        match self.state.seats[number].played_by {
            PlayedBy::Bot => return,
            PlayedBy::Away => {}
            PlayedBy::Person => {
                let due = self.end_of_thinking(number);
                let move_time = self.state.settings.move_time;
                let seat = &mut self.state.seats[number];
                seat.bot_due = move_time.map_or(due, |time| due.min(seat.awaited_since + time));
            }
        }
        let seat = &mut self.state.seats[number];
        seat.played_by = PlayedBy::Bot;
        seat.is_stuck = false;
        seat.round_trips.clear();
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
        let (bot, seed) = (self.state.seats[number].bot(), self.draw());
        let mv =
            for_game!(self.game(), game => choose_move(bot, game, number, seed, 0, &self.progress));
        let Ok(mv) = mv else { unreachable!("a seat that is awaited has a move") };
        match self.noticed_at(number, mv).filter(|&time| time > self.state.clock.now) {
            Some(time) => self.state.seats[number].bot_due = time,
            None => self.submit(number, Action { mv: Some(mv), ..Action::default() }, 0),
        }
    }

    /// How long a seat's bot takes to notice another seat's card.
    fn time_to_notice(&self, number: usize) -> Micros {
        (self.state.seats[number].bot_delay(&self.state.settings) + 2) / 3
    }

    /// When a bot will have noticed every new card of another seat's that this move could cover.
    fn noticed_at(&self, number: usize, mv: Move) -> Option<Micros> {
        let card = mv.contested_card()?;
        let covers = |under: &&CentreCard| under.seat != number && under.card.next() == Some(card);
        let latest = self.state.new_centre_cards.iter().rfind(covers)?;
        Some(latest.at + self.time_to_notice(number))
    }

    pub(super) fn note_centre_card(&mut self, seat: usize, card: Card) {
        let at = self.state.clock.now;
        let slowest = (0..self.state.seats.len()).map(|number| self.time_to_notice(number)).max();
        let new_cards = &mut self.state.new_centre_cards;
        new_cards.retain(|earlier| Some(at - earlier.at) < slowest);
        new_cards.push(CentreCard { card, seat, at });
    }
}
