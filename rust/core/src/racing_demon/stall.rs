//! The exact stall test, and the shift.
//!
//! The test needs no search. Moving part of a column only swaps which of two twins is uncovered,
//! so until a seat advances, the cards that its columns accept stay the same.

use super::{ColumnMoves, Happening, OnStall, Player, RacingDemon};
use crate::{Area, CardSet, End, Log, Transfer};

impl RacingDemon {
    /// The cards that the seat could play from its demon or its waste.
    #[inline]
    fn playable(&self, player: &Player) -> CardSet {
        self.centre.wanted() | player.tableau.accepted()
    }

    /// Whether the seat can reach an advancing move through any number of its own other moves.
    #[inline]
    pub(super) fn can_advance(&self, player: &Player) -> bool {
        let (piles, tableau, options) = (&player.piles, &player.tableau, &self.options);
        let playable = self.playable(player);
        let mut uncoverable = tableau.tops();
        if options.column_moves == ColumnMoves::Runs {
            uncoverable |= tableau.tops().twins() & tableau.cards();
        }
        playable.meets(piles.tops())
            || self.centre.wanted().meets(uncoverable)
            || playable.meets(piles.full_pass(options.turn_size))
            || playable.meets(piles.this_pass(options.turn_size))
            || options.column_moves != ColumnMoves::None
                && tableau.accepted().meets(tableau.bases())
            || piles.demon().is_empty()
            || self.has_space(player)
    }

    /// A seat that can advance, looking first at the one that could before.
    #[inline]
    pub(super) fn find_witness(&self) -> Option<usize> {
        let (last, players) = (usize::from(self.witness), self.seats.len());
        (last..players).chain(0..last).find(|&seat| self.can_advance(&self.seats[seat]))
    }

    /// A move that leaves the centre alone can take the chance to advance from no other seat.
    #[inline]
    pub(super) fn retest_after_own_move(&mut self, seat: usize, log: &mut impl Log<Happening>) {
        if seat == usize::from(self.witness) {
            self.resolve_stall(log);
        }
    }

    /// Leaves the game either able to advance or ended.
    pub(super) fn resolve_stall(&mut self, log: &mut impl Log<Happening>) {
        loop {
            if let Some(seat) = self.find_witness() {
                self.witness = seat as u8;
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

    pub(super) fn shift_by_host(&mut self, log: &mut impl Log<Happening>) {
        self.shift_all(log);
        self.resolve_stall(log);
    }

    fn shift_all(&mut self, log: &mut impl Log<Happening>) {
        log.event(|| Happening::Shifted);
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
