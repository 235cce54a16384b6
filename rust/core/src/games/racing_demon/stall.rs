//! The exact stall test, and the shift.
//!
//! A move *advances* if it plays a card to the centre, takes one from the demon or the waste,
//! empties a column or calls `out`. The race is *stalled* if no seat can reach such a move by its
//! other moves: turning, and moving part of a column.
//!
//! The test needs no search. Moving part of a column only swaps which of two twins (cards of one
//! rank and colour) is uncovered, so until a seat advances, the cards that its columns accept stay
//! the same.

use super::{ColumnMoves, OnStall, Player, RaceEvent, RacingDemon};
use crate::cards::{Card, CardSet};
use crate::engine::Log;
use crate::model::{Area, End, Transfer};

/// Cached proof that the race is not stalled: a seat that can advance. The stall test runs again
/// only after a move that could spoil this proof.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Witness {
    pub seat: u8,
    /// Some cards that the seat can advance with, however it turns its stock. If there are none,
    /// every move that could matter runs the test again.
    cards: CardSet,
}

impl Witness {
    /// A witness of no real seat, which no single move can spoil, so that the next move runs no
    /// stall test. Clients use it to predict moves.
    pub const ASSUMED: Self = Self { seat: u8::MAX, cards: CardSet::ALL };
}

impl RacingDemon {
    /// The cards that the centre or one of the seat's columns would accept now.
    #[inline]
    pub(super) fn playable(&self, player: &Player) -> CardSet {
        self.centre.wanted() | player.tableau.accepted()
    }

    /// `None` if the seat cannot reach an advancing move by any number of its other moves.
    /// Otherwise some cards that it can advance with however it turns its stock, which may be none.
    #[inline]
    pub(super) fn ways_to_advance(&self, player: &Player) -> Option<CardSet> {
        let (piles, tableau, options) = (&player.piles, &player.tableau, &self.options);
        let playable = self.playable(player);
        let mut uncoverable = tableau.tops();
        if options.column_moves == ColumnMoves::Runs {
            uncoverable |= tableau.tops().twins() & tableau.cards();
        }
        let in_reach = piles.demon_top() | piles.full_pass(options.turn_size);
        let lasting = (playable & in_reach) | (self.centre.wanted() & uncoverable);
        let can_advance = !lasting.is_empty()
            || playable.meets(piles.this_pass(options.turn_size))
            || options.column_moves != ColumnMoves::None
                && tableau.accepted().meets(tableau.bases())
            || piles.demon_is_empty()
            || self.has_space(player);
        can_advance.then_some(lasting)
    }

    /// Finds a seat that can advance, starting with the last one that could.
    #[inline]
    pub(super) fn find_witness(&self) -> Option<Witness> {
        let (last, players) = (usize::from(self.witness.seat), self.seats.len());
        (last..players).chain(0..last).find_map(|seat| {
            Some(Witness { seat: seat as u8, cards: self.ways_to_advance(&self.seats[seat])? })
        })
    }

    #[inline]
    pub(super) fn retest_after_turn(&mut self, seat: usize, log: &mut impl Log<RaceEvent>) {
        if self.witness.cards.is_empty() && seat == usize::from(self.witness.seat) {
            self.resolve_stall(log);
        }
    }

    /// Runs the stall test if this move could have spoilt the witness. Another seat can do that
    /// only by taking the centre pile that the witness needs for its own copy of the same card.
    #[inline]
    pub(super) fn retest_after_card(
        &mut self,
        seat: usize,
        card: Card,
        log: &mut impl Log<RaceEvent>,
    ) {
        self.witness.cards -= CardSet::of(card);
        if self.witness.cards.is_empty() || seat == usize::from(self.witness.seat) {
            self.resolve_stall(log);
        }
    }

    /// Shifts until some seat can advance, or ends the game as `blocked` if no shift would help.
    pub(super) fn resolve_stall(&mut self, log: &mut impl Log<RaceEvent>) {
        loop {
            if let Some(witness) = self.find_witness() {
                self.witness = witness;
                return;
            }
            if !self.shifts_would_help() {
                self.end = Some(End::Blocked);
                return;
            }
            self.shift_all(log);
        }
    }

    /// Enough shifts bring any card of a stock or a waste in reach.
    fn shifts_would_help(&self) -> bool {
        self.options.on_stall == OnStall::Shift
            && self
                .seats
                .iter()
                .any(|player| self.playable(player).meets(player.piles.talon().into()))
    }

    pub(super) fn shift_by_host(&mut self, log: &mut impl Log<RaceEvent>) {
        self.shift_all(log);
        self.resolve_stall(log);
    }

    fn shift_all(&mut self, log: &mut impl Log<RaceEvent>) {
        log.event(|| RaceEvent::Shifted);
        for (seat, player) in self.seats.iter_mut().enumerate() {
            let count = player.piles.waste().len();
            if count > 0 {
                log.transfer(|| {
                    Transfer::face_down(count, Area::Waste.of(seat), Area::Stock.of(seat))
                });
            }
            player.piles.shift();
        }
    }
}
