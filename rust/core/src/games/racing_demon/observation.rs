//! The race as numbers. docs/learning.md has the layouts.

// Observations are forced inline so that a batch compiles them for AVX2, which benchmarks show to
// matter.

use super::centre::Pile;
use super::{Player, RacingDemon};
use crate::cards::{Card, CardSet};
use crate::engine::{
    BytePlane, Learnable, Lengths, ObservationWriter, PLANE, Position, seats_from,
};
use crate::model::{MAX_COLUMNS, Move, Phase};

const PHASES: [Phase; 3] = [Phase::Ready, Phase::Race, Phase::Over];

/// In the compact observation, a card in a column has this plus the column's index.
const IN_FIRST_COLUMN: u8 = 5;

impl Player {
    #[inline]
    fn pile_sizes(&self) -> [usize; 3] {
        [self.piles.demon().len(), self.piles.stock().len(), self.piles.waste().len()]
    }

    #[inline]
    fn demon_top_if(&self, shows: bool) -> CardSet {
        if shows { self.piles.demon_top() } else { CardSet::EMPTY }
    }
}

impl Learnable for RacingDemon {
    const SEAT_BYTES: usize = size_of::<Player>() + 4 * size_of::<Pile>();

    fn actions() -> Vec<Move> {
        let mut moves = vec![Move::Ready, Move::Turn, Move::Out];
        moves.extend(Card::all().map(Move::Centre));
        for column in 0..MAX_COLUMNS as u16 {
            moves.extend(Card::all().map(|card| Move::Column(card, column)));
        }
        moves
    }

    fn lengths(&self) -> Lengths {
        let planes = usize::from(1 + self.options.turn_size + self.options.columns);
        Lengths {
            observation: PHASES.len() + PLANE + self.players() * (5 + planes * PLANE),
            compact: 1 + 2 * PLANE + self.players() * (6 + PLANE),
            secrets: self.players() * 2 * PLANE,
        }
    }

    #[inline(always)]
    fn observe(&self, seat: usize, writer: &mut ObservationWriter<'_, f32>) {
        let (turn_size, shows_demons) = (self.options.turn_size, !self.are_demons_hidden());
        writer.phase(self.phase(), PHASES);
        writer.bytes(self.centre.topped_by());
        for seat in seats_from(seat, self.players()) {
            let player @ Player { piles, tableau, .. } = &self.seats[seat];
            writer.amount(self.score(seat));
            writer.flags([player.is_ready]);
            writer.counts(player.pile_sizes());
            writer.cards(player.demon_top_if(shows_demons));
            for depth in 0..turn_size {
                writer.cards(piles.showing_at(depth, turn_size));
            }
            for column in 0..self.options.columns {
                writer.cards(tableau.column(column.into()));
            }
        }
    }

    #[inline(always)]
    fn observe_compact(&self, seat: usize, writer: &mut ObservationWriter<'_, u8>) {
        let (own, shows_demons) = (&self.seats[seat].piles, !self.are_demons_hidden());
        let turn_size = self.options.turn_size;
        writer.phase(self.phase(), PHASES);
        writer.numbers(*self.centre.topped_by());
        writer.known_cards(own.talon_and_rest(), own.talon().len(), own.seen);
        for seat in seats_from(seat, self.players()) {
            let player @ Player { piles, tableau, .. } = &self.seats[seat];
            writer.numbers([player.is_ready.into(), player.centre_cards, player.centre_kings]);
            writer.counts(player.pile_sizes());
            // The demon's top has the code 1, and the waste's cards 2, 3 and 4. They are added bit
            // by bit, together with the columns' indices.
            let [ones, twos, fours] = tableau.index_bits();
            let second = piles.showing_at(1, turn_size);
            let places = BytePlane::default()
                .add(tableau.cards(), IN_FIRST_COLUMN)
                .add(ones | player.demon_top_if(shows_demons) | second, 1)
                .add(twos | piles.waste_top() | second, 2)
                .add(fours | piles.showing_at(2, turn_size), 4);
            writer.plane(places);
        }
    }

    fn write_secrets(&self, writer: &mut ObservationWriter<'_, f32>) {
        for Player { piles, .. } in &self.seats {
            writer.order(piles.demon());
            writer.order(piles.talon());
        }
    }
}
