//! Which moves are legal: all of them at once, and one at a time with a reason.

// What is forced inline here is on the path of every move, and benchmarks show it to be slower as a
// call.

use super::tableau::{Tableau, fits_on};
use super::{CallOut, ColumnMoves, Player, RacingDemon, Refill};
use crate::cards::{Card, CardSet};
use crate::engine::{MoveSink, pick_in_order};
use crate::model::{Move, RefusalCode as Code, Verdict, require};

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

    /// The cards that a `column` move may name.
    #[inline]
    fn movable(&self, player: &Player) -> CardSet {
        player.piles.tops() | self.liftable(player)
    }

    /// The cards that can go to the centre.
    #[inline]
    pub(super) fn for_centre(&self, player: &Player) -> CardSet {
        player.tops() & self.centre.wanted()
    }

    /// The cards that can go on the top card of a column.
    #[inline]
    pub(super) fn for_columns(&self, player: &Player) -> CardSet {
        self.movable(player) & player.tableau.accepted()
    }

    /// Whether the seat's moves are `turn` and those of [`for_centre`](Self::for_centre) and
    /// [`for_columns`](Self::for_columns), as they nearly always are.
    #[inline]
    pub(super) fn has_usual_moves(&self, player: &Player) -> bool {
        self.is_racing()
            && player.piles.can_turn()
            && !player.piles.demon_is_empty()
            && !self.has_space(player)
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
        let to_space = if self.has_space(player) {
            self.movable(player) - player.tableau.bases()
        } else {
            CardSet::EMPTY
        };
        sink.each_card(self.for_centre(player), Move::Centre);
        self.generate_column_moves(&player.tableau, self.for_columns(player), to_space, sink);
        if player.piles.can_turn() {
            sink.one(Move::Turn);
        }
        if player.piles.demon_is_empty() {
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
        if !self.has_usual_moves(player) {
            return pick_in_order(self, seat, choose);
        }
        let to_column = self.for_columns(player);
        let sets =
            [self.for_centre(player), to_column, to_column & player.tableau.accepted_twice()];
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

    #[inline]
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

    #[inline]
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
