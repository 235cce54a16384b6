//! What a review reads from a race.

use super::RacingDemon;
use crate::cards::CardSet;
use crate::model::ScoreParts;

impl RacingDemon {
    /// The seat's cards that fit the centre, once the race has begun.
    pub(crate) fn fitting_cards(&self, seat: usize) -> CardSet {
        if self.has_begun() {
            self.seats[seat].tops() & self.centre.wanted()
        } else {
            CardSet::EMPTY
        }
    }

    pub(crate) fn waste_top(&self, seat: usize) -> CardSet {
        self.seats[seat].piles.waste_top()
    }

    pub(crate) fn went_out(&self, seat: usize) -> bool {
        self.out == Some(seat as u8)
    }

    pub(crate) fn score_parts(&self, seat: usize, score: i64) -> ScoreParts {
        let player = &self.seats[seat];
        let centre = i64::from(player.centre_cards);
        let demon = -(player.piles.demon().len() as i64) * i64::from(self.options.penalty);
        ScoreParts::RacingDemon { centre, demon, bonuses: score - centre - demon }
    }
}
