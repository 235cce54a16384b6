//! Dealing anew the cards that nobody has seen.

use super::{RacingDemon, Witness};
use crate::cards::{Bag, Rng};

pub(super) fn resample(position: &mut RacingDemon, rng: &mut impl Rng) {
    // The old witness would tell of the old cards.
    position.witness = Witness::default();
    // The true deal is not stalled, so some deal is not, and one card in reach is enough.
    loop {
        for player in &mut position.seats {
            let mut bag = Bag::new(player.piles.unseen_mut().map(|card| *card).collect());
            player.piles.unseen_mut().for_each(|card| *card = bag.draw(rng));
        }
        if !position.is_racing() {
            return;
        }
        if let Some(witness) = position.find_witness() {
            position.witness = witness;
            return;
        }
    }
}
