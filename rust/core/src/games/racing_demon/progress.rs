//! What a table needs to know to keep a race going.
//!
//! *Progress* is a card that reaches the centre, or comes to the columns from a demon or a waste.
//! No later move can reverse it. Emptying a column does not count, since a run could move to an
//! empty column and back for ever.

use super::RacingDemon;
use crate::cards::CardSet;
use crate::engine::Position;
use crate::model::{Area, Move, Transfer};

pub(crate) fn is_progress(Transfer { source, target, .. }: &Transfer) -> bool {
    matches!(target.area, Area::Centre | Area::Column) && source.area != target.area
}

impl RacingDemon {
    /// Whether the race has begun, or had when the game ended.
    pub(crate) fn has_begun(&self) -> bool {
        self.not_ready == 0
    }

    /// Whether everyone can tell that the seat cannot advance. They cannot while turning would
    /// bring a card that nobody has seen.
    pub(crate) fn is_seen_to_be_stuck(&self, seat: usize) -> bool {
        let (player, turn_size) = (&self.seats[seat], self.options.turn_size);
        let in_reach = player.piles.full_pass(turn_size) | player.piles.this_pass(turn_size);
        (in_reach - player.piles.seen).is_empty() && self.ways_to_advance(player).is_none()
    }

    /// The seat's next move on a way to progress or to calling `out`; `None` if it has no way.
    pub(crate) fn step_towards_progress(&self, seat: usize) -> Option<Move> {
        let player = &self.seats[seat];
        self.ways_to_advance(player)?;
        let is_goal = |mv: &&Move| match **mv {
            Move::Column(card, _) => !player.tableau.cards().contains(card),
            other => other != Move::Turn,
        };
        // It empties a column for the demon, or uncovers a card for the centre.
        let opens_way = |mv: &&Move| {
            let Move::Column(card, _) = **mv else { return false };
            player.tableau.column_of(card).is_some_and(|from| {
                let left = player.tableau.column(from) - CardSet::up_to(card);
                left.is_empty() || left.only_first().meets(self.centre.wanted())
            })
        };
        let moves = self.legal_moves(seat);
        let step = moves.iter().find(is_goal).or_else(|| moves.iter().find(opens_way));
        Some(step.copied().unwrap_or(Move::Turn))
    }
}
