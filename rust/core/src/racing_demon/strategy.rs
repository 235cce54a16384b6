//! Rules of thumb for the race: empty the demon, then feed the centre, and never idle.
//!
//! Every move that advances rates above turning, and every other below it, so a table of these
//! players always ends its game.

use super::tableau::fits_on;
use super::{Player, RacingDemon};
use crate::{Card, CardSet, Move, Strategy};

const OUT: i32 = 100;
const DEMON_TO_CENTRE: i32 = 90;
const FREES_DEMON: i32 = 70;
const TO_CENTRE: i32 = 50;
const OPENS_WAY_FOR_DEMON: i32 = 45;
const UNCOVERS_FOR_CENTRE: i32 = 40;
const WASTE_TO_COLUMN: i32 = 20;
const TURN: i32 = 10;
const IDLE: i32 = -1;

impl Strategy for RacingDemon {
    #[inline]
    fn rate(&self, seat: usize, mv: Move) -> i32 {
        let player = &self.seats[seat];
        match mv {
            Move::Turn => TURN,
            Move::Centre(card) if player.piles.demon_top().contains(card) => DEMON_TO_CENTRE,
            Move::Centre(card) if player.tableau.bases().contains(card) => FREES_DEMON + 10,
            Move::Centre(_) => TO_CENTRE,
            Move::Column(card, _) => self.rate_column_move(player, card),
            _ => OUT,
        }
    }
}

impl RacingDemon {
    fn rate_column_move(&self, player: &Player, card: Card) -> i32 {
        let Some(from) = player.tableau.column_of(card) else {
            return match player.piles.demon_top().first() {
                Some(top) if top == card => FREES_DEMON,
                Some(top) if fits_on(top, card) => OPENS_WAY_FOR_DEMON,
                _ => WASTE_TO_COLUMN,
            };
        };
        match (player.tableau.columns()[from] - CardSet::up_to(card)).first() {
            None => FREES_DEMON + 5,
            Some(uncovered) if self.centre.wanted().contains(uncovered) => UNCOVERS_FOR_CENTRE,
            Some(_) => IDLE,
        }
    }
}
