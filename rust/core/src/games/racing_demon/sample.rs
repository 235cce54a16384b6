//! Dealing anew the cards that nobody has seen.

use super::{RacingDemon, Witness};
use crate::cards::Rng;

pub(super) fn resample(position: &mut RacingDemon, rng: &mut impl Rng) {
    // The old witness depends on the true hidden cards, so keeping it could leak them.
    position.witness = Witness::default();
    // Deal until the race is not stalled. This ends, since the true deal is not stalled, and soon,
    // since one playable card in reach is enough.
    loop {
        let shows_demons = !position.are_demons_hidden();
        for player in &mut position.seats {
            player.piles.resample(shows_demons, rng);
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
