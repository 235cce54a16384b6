//! Which moves are legal: all of them at once, and one at a time with a reason.

use super::tableau::fits_on;
use super::{CallOut, ColumnMoves, Player, RacingDemon, Refill};
use crate::refusal::require;
use crate::{Card, CardSet, Move, MoveSink, RefusalCode as Code, Verdict};

impl RacingDemon {
    #[inline]
    pub(super) fn has_space(&self, player: &Player) -> bool {
        let can_stay_empty = self.options.refill == Refill::Any || player.piles.demon_is_empty();
        can_stay_empty && player.tableau.has_space(self.options.columns)
    }

    /// The cards in columns that a `column` move may name.
    #[inline]
    fn liftable(&self, player: &Player) -> CardSet {
        match self.options.column_moves {
            ColumnMoves::Runs => player.tableau.cards(),
            ColumnMoves::Whole => player.tableau.bases(),
            ColumnMoves::None => CardSet::EMPTY,
        }
    }

    /// The order is: `centre` by card, `column` by column and then card, `turn`, `out`.
    #[inline(always)]
    pub(super) fn generate_moves(&self, seat: usize, sink: &mut impl MoveSink) {
        let player = &self.seats[seat];
        if !self.is_racing() {
            if self.end.is_none() && !player.is_ready {
                sink.one(Move::Ready);
            }
            return;
        }
        let tableau = &player.tableau;
        sink.each_card(player.tops() & self.centre.wanted(), Move::Centre);
        let movable = player.piles.tops() | self.liftable(player);
        let fitting = movable & tableau.accepted();
        if self.has_space(player) {
            self.generate_column_moves(player, movable, sink);
        } else {
            sink.block(
                || fitting.size_with_repeats(tableau.accepted_twice()),
                |sink| self.generate_column_moves(player, fitting, sink),
            );
        }
        if player.piles.can_turn() {
            sink.one(Move::Turn);
        }
        if player.piles.demon_is_empty() {
            sink.one(Move::Out);
        }
    }

    #[inline(always)]
    fn generate_column_moves(&self, player: &Player, movable: CardSet, sink: &mut impl MoveSink) {
        if movable.is_empty() {
            return;
        }
        for (index, column) in (0..self.options.columns.into()).zip(player.tableau.columns()) {
            let fitting = if column.is_empty() {
                movable - player.tableau.bases()
            } else {
                movable & column.only_first().below_in_other_colour()
            };
            fitting.into_iter().for_each(|card| sink.one(Move::Column(card, index)));
        }
    }

    #[inline]
    pub(super) fn judge(&self, player: &Player, mv: Move) -> Verdict {
        let started = require(self.is_racing(), Code::RaceNotStarted);
        match mv {
            Move::Ready => require(!player.is_ready, Code::AlreadyReady),
            Move::Turn => started.and(require(player.piles.can_turn(), Code::NothingToTurn)),
            Move::Centre(card) => started.and_then(|()| self.judge_centre(player, card, None)),
            Move::CentreOn(card, pile) => {
                started.and_then(|()| self.judge_centre(player, card, Some(pile.into())))
            }
            Move::Column(card, to) => {
                started.and_then(|()| self.judge_column(player, card, to.into()))
            }
            Move::Out => started
                .and(require(self.options.call_out == CallOut::Manual, Code::OutIsAutomatic))
                .and(require(player.piles.demon_is_empty(), Code::DemonNotEmpty)),
            _ => Err(Code::WrongGame.into()),
        }
    }

    fn judge_centre(&self, player: &Player, card: Card, pile: Option<usize>) -> Verdict {
        if !player.tops().contains(card) {
            let is_covered = player.tableau.cards().contains(card);
            return Err(if is_covered { Code::CardCovered } else { Code::CardNotAvailable }.into());
        }
        let Some(index) = pile else {
            return require(self.centre.wanted().contains(card), Code::NoPileAccepts);
        };
        require(card.rank() != Card::ACE, Code::AceStartsPile)?;
        let piles = self.centre.piles();
        let pile = piles.get(index).ok_or(Code::NoSuchPile.limit(piles.len()))?;
        require(pile.accepts(card), Code::PileMismatch.against(pile.top))
    }

    fn judge_column(&self, player: &Player, card: Card, to: usize) -> Verdict {
        let in_column = player.tableau.cards().contains(card);
        require(in_column || player.piles.tops().contains(card), Code::CardNotAvailable)?;
        let columns = self.options.columns.into();
        require(to < columns, Code::NoSuchColumn.limit(columns))?;
        let target = player.tableau.columns()[to];
        if in_column {
            require(!target.contains(card), Code::SameColumn)?;
            require(self.options.column_moves != ColumnMoves::None, Code::ColumnMovesOff)?;
            require(self.liftable(player).contains(card), Code::WholeColumnsOnly)?;
        }
        match target.first() {
            Some(top) => require(fits_on(card, top), Code::ColumnMismatch.against(top)),
            None => require(!player.tableau.bases().contains(card), Code::WholeColumnToSpace),
        }
    }
}
