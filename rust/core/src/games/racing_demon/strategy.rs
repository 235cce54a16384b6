//! Rules of thumb for the race: win the contested cards, empty the demon, and bury nothing useful.
//!
//! A move that advances is put off only while another is sure to come, so a table of these players
//! always ends its game.

use super::{Player, RacingDemon};
use crate::cards::{Card, CardSet};
use crate::engine::{Position, Strategy};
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
        let player = &self.seats[seat];
        let (rating, card) = match mv {
            Move::Turn => return TURN,
            Move::Centre(card) => (rate_centre_move(player, card), card),
            Move::Column(card, to) => {
                // Of two columns that accept a card, prefer not to bury a base that may soon go to
                // the centre.
                let buries = self.base_may_soon_go(player.tableau.column(usize::from(to)));
                (self.rate_column_move(player, card, to.into()) + i32::from(!buries), card)
            }
            _ => return OUT,
        };
        let is_centre = matches!(mv, Move::Centre(_));
        let is_last_of_demon = rating >= DEMON_TO_COLUMN && player.piles.demon().len() == 1;
        if is_last_of_demon && !self.would_lead(seat, 1 + i64::from(is_centre)) {
            if self.turning_may_help(player) { PUT_OFF } else { LAST_RESORT }
        } else if is_centre && card.rank() != Card::ACE && self.is_shown_by_other(seat, card) {
            rating + CONTESTED
        } else {
            rating
        }
    }
}

fn rate_centre_move(player: &Player, card: Card) -> i32 {
    if player.piles.demon_top().contains(card) {
        DEMON_TO_CENTRE
    } else if player.tableau.bases().contains(card) {
        BASE_TO_CENTRE
    } else {
        TO_CENTRE
    }
}

impl RacingDemon {
    fn others(&self, seat: usize) -> impl Iterator<Item = usize> {
        (0..self.players()).filter(move |&other| other != seat)
    }

    /// Whether going out, with a move worth these points, would win.
    fn would_lead(&self, seat: usize, points: i64) -> bool {
        let score = self.score(seat) + points + i64::from(self.options.out_bonus);
        self.others(seat).all(|other| self.score(other) < score)
    }

    fn is_shown_by_other(&self, seat: usize, card: Card) -> bool {
        self.others(seat).any(|other| self.seats[other].tops().contains(card))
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

    fn base_may_soon_go(&self, column: CardSet) -> bool {
        column.only_last().meets(self.wanted_within(4))
    }

    fn rate_column_move(&self, player: &Player, card: Card, to: usize) -> i32 {
        let Some(from) = player.tableau.column_of(card) else {
            let is_demons = player.piles.demon_top().contains(card);
            return if is_demons {
                DEMON_TO_COLUMN
            } else {
                self.rate_waste_card(player, card, to)
            };
        };
        match (player.tableau.column(from) - CardSet::up_to(card)).first() {
            None => EMPTIES_COLUMN,
            Some(uncovered) if self.centre.wanted().contains(uncovered) => {
                // If both bases could go to the centre but are being held back, the run would move
                // between them for ever.
                let ready_bases = player.tableau.bases() & self.centre.wanted();
                let buries_one = player.tableau.column(to).only_first().meets(ready_bases);
                if buries_one && ready_bases.contains(uncovered) {
                    IDLE
                } else {
                    UNCOVERS_FOR_CENTRE
                }
            }
            Some(_) => IDLE,
        }
    }

    fn rate_waste_card(&self, player: &Player, card: Card, to: usize) -> i32 {
        let (demon_top, bases) = (player.piles.demon_top(), player.tableau.bases());
        let opened = CardSet::of(card).below_in_other_colour();
        if opened.meets(demon_top) {
            return OPENS_WAY_FOR_DEMON;
        } else if opened.meets(bases) {
            return OPENS_WAY_FOR_COLUMN;
        }
        let column = player.tableau.column(to);
        let does_harm = card.rank() <= LOW_RANK
            || self.base_may_soon_go(column)
            || column.only_first().meets(self.wanted_within(2));
        let under = player.piles.showing(self.options.turn_size).iter().nth_back(1);
        let under: CardSet = under.copied().into_iter().collect();
        let uncovers_use = under.meets(self.centre.wanted())
            || (under & player.tableau.accepted()).below_in_other_colour().meets(demon_top | bases);
        let centre_can_grow =
            || self.seats.iter().any(|any| any.tops().meets(self.centre.wanted()));
        if does_harm && !uncovers_use && (self.turning_may_help(player) || centre_can_grow()) {
            PUT_OFF
        } else {
            WASTE_TO_COLUMN
        }
    }
}
