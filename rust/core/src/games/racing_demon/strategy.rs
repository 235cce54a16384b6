//! Rules of thumb for the race: win the contested cards, empty the demon, and bury nothing useful.
//!
//! A move that advances is put off only while another is sure to come, so a table of these players
//! always ends its game.

use std::hint::select_unpredictable;

use super::{Player, RacingDemon};
use crate::cards::{Card, CardSet};
use crate::engine::{Best, Position, Strategy, best_move};
use crate::model::Move;

const OUT: i32 = 200;
const DEMON_TO_CENTRE: i32 = 90;
const BASE_TO_CENTRE: i32 = 80;
const EMPTIES_COLUMN: i32 = 75;
const DEMON_TO_COLUMN: i32 = 70;
const OPENS_WAY_FOR_DEMON: i32 = 56;
const OPENS_WAY_FOR_COLUMN: i32 = 54;
const TO_CENTRE: i32 = 50;
const UNCOVERS_FOR_CENTRE: i32 = 40;
const WASTE_TO_COLUMN: i32 = 20;
const LAST_RESORT: i32 = 11;
const TURN: i32 = 10;
const PUT_OFF: i32 = 5;
const IDLE: i32 = -10;
/// Added for a card that another seat could play first.
const CONTESTED: i32 = 45;
/// A column with a card this low on top accepts little more.
const LOW_RANK: u8 = 4;

impl Strategy for RacingDemon {
    #[inline]
    fn rate(&self, seat: usize, mv: Move) -> i32 {
        match mv {
            Move::Turn => TURN,
            Move::Centre(card) => self.rate_centre_move(seat, card),
            Move::Column(card, to) => self.rate_column_move(seat, card, to.into()),
            _ => OUT,
        }
    }

    #[inline(always)] // As a call, it makes playouts measurably slower.
    fn greedy_move(&self, seat: usize) -> Option<Move> {
        let player = &self.seats[seat];
        if !self.has_usual_moves(player) {
            return best_move(self, seat, |mv| self.rate(seat, mv));
        }
        // Any other card in a column is idle, and so worse than turning.
        let covered_and_wanted =
            (player.tableau.cards() - player.tableau.tops()) & self.centre.wanted();
        let useful = player.piles.tops()
            | player.tableau.bases()
            | covered_and_wanted.below_in_other_colour();
        let to_column = self.for_columns(player) & useful;
        let to_centre = self.for_centre(player);
        // A lone card for the centre needs no rating, unless it could empty the demon.
        if to_column.is_empty() && !to_centre.has_several() {
            match to_centre.first() {
                None => return Some(Move::Turn),
                Some(card) if player.piles.demon().len() > 1 => return Some(Move::Centre(card)),
                Some(_) => {}
            }
        }
        self.best_card_or_turn(seat, to_centre, to_column)
    }
}

impl RacingDemon {
    /// The best of turning and the moves of these cards.
    fn best_card_or_turn(
        &self,
        seat: usize,
        to_centre: CardSet,
        to_column: CardSet,
    ) -> Option<Move> {
        let tableau = &self.seats[seat].tableau;
        let mut best = Best::NONE;
        for card in to_centre {
            best.offer(Move::Centre(card), self.rate_centre_move(seat, card));
        }
        let rate = |mv| self.rate(seat, mv);
        self.generate_column_moves(tableau, to_column, CardSet::EMPTY, &mut best.rating_by(rate));
        best.offer(Move::Turn, TURN);
        best.found()
    }

    fn rate_centre_move(&self, seat: usize, card: Card) -> i32 {
        let player = &self.seats[seat];
        let is_base = player.tableau.bases().contains(card);
        let otherwise = select_unpredictable(is_base, BASE_TO_CENTRE, TO_CENTRE);
        let is_demons = player.piles.demon_top().contains(card);
        let rating = select_unpredictable(is_demons, DEMON_TO_CENTRE, otherwise);
        if self.goes_out_behind(seat, rating, 2) {
            return self.rate_going_out_behind(player);
        }
        let is_contested = card.rank() != Card::ACE && self.is_top_at_several_seats(card);
        if is_contested { rating + CONTESTED } else { rating }
    }

    fn rate_column_move(&self, seat: usize, card: Card, to: usize) -> i32 {
        let player = &self.seats[seat];
        let target = player.tableau.column(to);
        let rating = if player.piles.waste_top().contains(card) {
            self.rate_waste_card(player, card, target)
        } else if player.piles.demon_top().contains(card) {
            DEMON_TO_COLUMN
        } else {
            self.rate_run(player, card, target)
        };
        if self.goes_out_behind(seat, rating, 1) {
            return self.rate_going_out_behind(player);
        }
        // Of two columns that accept a card, prefer not to bury a base that may soon go to the
        // centre.
        rating + i32::from(!self.base_may_soon_go(player, target))
    }

    /// Whether a move with this rating, and worth these points, would empty the demon without
    /// winning.
    #[inline]
    fn goes_out_behind(&self, seat: usize, rating: i32, points: i64) -> bool {
        self.seats[seat].piles.demon().len() == 1
            && rating >= DEMON_TO_COLUMN
            && !self.would_lead(seat, points)
    }

    #[cold]
    fn would_lead(&self, seat: usize, points: i64) -> bool {
        let score = self.score(seat) + points + i64::from(self.options.out_bonus);
        (0..self.players()).all(|other| other == seat || self.score(other) < score)
    }

    fn rate_going_out_behind(&self, player: &Player) -> i32 {
        if self.turning_may_help(player) { PUT_OFF } else { LAST_RESORT }
    }

    fn is_top_at_several_seats(&self, card: Card) -> bool {
        self.seats.iter().filter(|player| player.tops().contains(card)).nth(1).is_some()
    }

    /// Whether turning brings a card not yet seen, or one known to go to the centre.
    fn turning_may_help(&self, player: &Player) -> bool {
        let (piles, turn_size) = (&player.piles, self.options.turn_size);
        let in_reach = piles.full_pass(turn_size) | piles.this_pass(turn_size);
        in_reach.meets((CardSet::ALL - piles.seen) | self.centre.wanted())
    }

    /// The cards that the centre wants now, or will after fewer than `steps` more in their suit.
    fn wanted_within(&self, steps: usize) -> CardSet {
        (1..steps).fold(self.centre.wanted(), |cards, _| cards | cards.above_in_suit())
    }

    fn base_may_soon_go(&self, player: &Player, column: CardSet) -> bool {
        (column & player.tableau.bases()).meets(self.wanted_within(4))
    }

    /// Rates moving a card of one column, with any on top of it, to another.
    fn rate_run(&self, player: &Player, card: Card, target: CardSet) -> i32 {
        if player.tableau.bases().contains(card) {
            return EMPTIES_COLUMN;
        }
        let from = player.tableau.index_of(CardSet::of(card));
        let uncovered = (player.tableau.column(from) - CardSet::up_to(card)).only_first();
        // If both bases could go to the centre but are being held back, the run would move between
        // them for ever.
        let ready_bases = player.tableau.bases() & self.centre.wanted();
        let swaps_bases = target.only_first().meets(ready_bases) && uncovered.meets(ready_bases);
        if uncovered.meets(self.centre.wanted()) && !swaps_bases {
            UNCOVERS_FOR_CENTRE
        } else {
            IDLE
        }
    }

    fn rate_waste_card(&self, player: &Player, card: Card, target: CardSet) -> i32 {
        let (demon_top, bases) = (player.piles.demon_top(), player.tableau.bases());
        let opened = CardSet::of(card).below_in_other_colour();
        if opened.meets(demon_top) {
            return OPENS_WAY_FOR_DEMON;
        } else if opened.meets(bases) {
            return OPENS_WAY_FOR_COLUMN;
        }
        let does_harm = (card.rank() <= LOW_RANK)
            | self.base_may_soon_go(player, target)
            | target.only_first().meets(self.wanted_within(2));
        let under = player.piles.showing_at(1, self.options.turn_size);
        let uncovers_use = under.meets(self.centre.wanted())
            | (under & player.tableau.accepted()).below_in_other_colour().meets(demon_top | bases);
        let centre_can_grow =
            || self.seats.iter().any(|other| other.tops().meets(self.centre.wanted()));
        if (does_harm & !uncovers_use) && (centre_can_grow() || self.turning_may_help(player)) {
            PUT_OFF
        } else {
            WASTE_TO_COLUMN
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_greedy_move_is_the_best_rated() {
        crate::engine::assert_greedy_moves_are_best_rated::<super::RacingDemon>();
    }
}
