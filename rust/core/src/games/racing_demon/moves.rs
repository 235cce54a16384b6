//! Which moves are legal: all of them at once, and one at a time with a reason.

use super::tableau::{Tableau, fits_on};
use super::{CallOut, ColumnMoves, Player, RacingDemon, Refill};
use crate::cards::{Card, CardSet};
use crate::engine::{MoveSink, pick_in_order};
use crate::model::{Move, RefusalCode as Code, Verdict, require};

/// A seat's legal moves in the race, as sets of the cards that can make each kind.
pub(super) struct Choices {
    pub to_centre: CardSet,
    pub to_column: CardSet,
    to_space: CardSet,
    can_turn: bool,
    can_call: bool,
}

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

    #[inline(always)]
    fn choices(&self, player: &Player) -> Choices {
        let movable = player.piles.tops() | self.liftable(player);
        Choices {
            to_centre: player.tops() & self.centre.wanted(),
            to_column: movable & player.tableau.accepted(),
            to_space: if self.has_space(player) {
                movable - player.tableau.bases()
            } else {
                CardSet::EMPTY
            },
            can_turn: player.piles.can_turn(),
            can_call: player.piles.demon_is_empty(),
        }
    }

    /// The seat's choices, except in the rare cases: outside the race, with an empty column or
    /// demon, or with nothing to turn.
    #[inline]
    pub(super) fn usual_choices(&self, player: &Player) -> Option<Choices> {
        let choices = self.choices(player);
        let is_usual = self.is_racing()
            && choices.to_space.is_empty()
            && choices.can_turn
            && !choices.can_call;
        is_usual.then_some(choices)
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
        let Choices { to_centre, to_column, to_space, can_turn, can_call } = self.choices(player);
        sink.each_card(to_centre, Move::Centre);
        self.generate_column_moves(&player.tableau, to_column, to_space, sink);
        if can_turn {
            sink.one(Move::Turn);
        }
        if can_call {
            sink.one(Move::Out);
        }
    }

    #[inline(always)]
    pub(super) fn generate_column_moves(
        &self,
        tableau: &Tableau,
        to_column: CardSet,
        to_space: CardSet,
        sink: &mut impl MoveSink,
    ) {
        let to_second_column = to_column & tableau.accepted_twice();
        if to_column.has_several() || !(to_second_column | to_space).is_empty() {
            for index in 0..u16::from(self.options.columns) {
                let column = tableau.column(index.into());
                let fitting = to_column & column.only_first().below_in_other_colour();
                let fitting = if column.is_empty() { to_space } else { fitting };
                sink.each_card(fitting, |card| Move::Column(card, index));
            }
        } else if let Some(card) = to_column.first() {
            sink.one(Move::Column(card, tableau.column_for(card, false)));
        }
    }

    /// Picks a move straight from the card sets. In the rare cases it falls back on the generator.
    #[inline(always)]
    pub(super) fn pick_from_masks(
        &self,
        seat: usize,
        choose: impl FnOnce(usize) -> usize,
    ) -> Option<Move> {
        let player = &self.seats[seat];
        let Some(Choices { to_centre, to_column, .. }) = self.usual_choices(player) else {
            return pick_in_order(self, seat, choose);
        };
        let sets = [to_centre, to_column, to_column & player.tableau.accepted_twice()];
        let Some(place) = choose(1 + CardSet::total_size(sets)).checked_sub(1) else {
            return Some(Move::Turn);
        };
        let [to_centre, to_column, to_second_column] = CardSet::skip_across(sets, place);
        if let Some(card) = to_centre.first() {
            return Some(Move::Centre(card));
        }
        let is_second = to_column.is_empty();
        let card = if is_second { to_second_column } else { to_column }.first()?;
        Some(Move::Column(card, player.tableau.column_for(card, is_second)))
    }

    #[inline(always)]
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

    #[inline(always)]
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

    #[inline(always)]
    fn judge_column(&self, player: &Player, card: Card, to: usize) -> Verdict {
        let in_column = player.tableau.cards().contains(card);
        require(in_column || player.piles.tops().contains(card), Code::CardNotAvailable)?;
        let columns = self.options.columns.into();
        require(to < columns, Code::NoSuchColumn.limit(columns))?;
        let target = player.tableau.column(to);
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
