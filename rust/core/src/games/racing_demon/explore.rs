//! The race's moments and facts, which steer the search for test games. See `Explorable`.

use strum::VariantNames;

use super::{ColumnMoves, Player, RaceEvent, RacingDemon, Tableau, rig_deck};
use crate::cards::{Card, CardSet, Rng};
use crate::engine::{Explorable, Facts, Log, Position, Rules, Swap, any_of, moment_bits};
use crate::model::{End, Entry, Move, Transfer};

/// What a move can bring about in the race.
#[derive(Clone, Copy, PartialEq, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
pub enum Moment {
    Ready,
    RaceStarted,
    Turn,
    ShortTurn,
    WasteTurnedOver,
    DemonToCentre,
    WasteToCentre,
    ColumnToCentre,
    DemonToColumn,
    WasteToColumn,
    PartOfColumnMoved,
    WholeColumnMoved,
    SpaceFilled,
    Refill,
    ChoiceOfPiles,
    PileNamed,
    PileContested,
    PileFinished,
    WasteEmptied,
    StockUsedUp,
    DemonEmptied,
    OutByRefill,
    OutButBeaten,
    HostShift,
    Stall,
    SeveralShifts,
    /// The centre would take a card that lies under others.
    CoveredCardWanted,
    PartOfColumnCanMove,
    /// A covered card could reach the centre, if the cards on it moved to its twin.
    TwinInReach,
    // Each of these means that only one kind of advancing move keeps the race from stalling.
    SavedByDemon,
    SavedByColumnTop,
    SavedByTwin,
    SavedByWholeColumn,
    SavedByWasteTop,
    SavedByThisPass,
    SavedByNextPass,
    SavedByLastCard,
}

impl From<Moment> for u8 {
    fn from(moment: Moment) -> Self {
        moment as Self
    }
}

/// Where a card lies, as its owner sees it.
#[derive(Clone, Copy, PartialEq)]
enum CardPlace {
    Unseen,
    Demon,
    Waste,
    UnderWasteTop,
    AloneInColumn,
    ColumnTop,
    InsideColumn,
    ColumnBase,
}

#[derive(Default)]
struct EventCounts {
    shifts: usize,
    refills: usize,
}

impl Log<RaceEvent> for EventCounts {
    fn event(&mut self, make: impl FnOnce() -> RaceEvent) {
        match make() {
            RaceEvent::Shifted => self.shifts += 1,
            RaceEvent::Refilled { .. } => self.refills += 1,
            _ => {}
        }
    }

    fn transfer(&mut self, _: impl FnOnce() -> Transfer) {}
}

impl RacingDemon {
    fn place_of(&self, player: &Player, card: Card) -> CardPlace {
        let (piles, tableau) = (&player.piles, &player.tableau);
        if let Some(index) = tableau.column_of(card) {
            let is_base = tableau.column(index).only_last().contains(card);
            match (tableau.tops().contains(card), is_base) {
                (true, true) => CardPlace::AloneInColumn,
                (true, false) => CardPlace::ColumnTop,
                (false, true) => CardPlace::ColumnBase,
                (false, false) => CardPlace::InsideColumn,
            }
        } else if piles.demon_top().contains(card) {
            CardPlace::Demon
        } else if piles.waste_top().contains(card) {
            CardPlace::Waste
        } else if piles.showing(self.options.turn_size).contains(&card) {
            CardPlace::UnderWasteTop
        } else {
            CardPlace::Unseen
        }
    }

    /// The card that the moved card would be put on. For a centre move with no pile number, that is
    /// the top card which comes nearest to fitting.
    fn target(&self, player: &Player, mv: Move) -> Option<Card> {
        let piles = self.centre.piles();
        match mv {
            Move::Column(_, to) if to < self.options.columns.into() => {
                player.tableau.column(to.into()).first()
            }
            Move::CentreOn(_, pile) => piles.get(usize::from(pile)).map(|pile| pile.top),
            Move::Centre(card) => piles.iter().map(|pile| pile.top).min_by_key(|top| {
                2 * (top.rank() + 1).abs_diff(card.rank()) + 3 * u8::from(top.suit() != card.suit())
            }),
            _ => None,
        }
    }

    fn moments_of_move(&self, seat: usize, mv: Move) -> u64 {
        use Moment::*;
        let player = &self.seats[seat];
        let (stock, is_turn) = (player.piles.stock().len(), mv == Move::Turn);
        let Some(&card) = mv.cards().first() else {
            return moment_bits([
                (Ready, mv == Move::Ready),
                (RaceStarted, mv == Move::Ready && self.not_ready == 1),
                (Turn, is_turn && stock > 0),
                (ShortTurn, is_turn && (1..self.options.turn_size.into()).contains(&stock)),
                (WasteTurnedOver, is_turn && stock == 0),
            ]);
        };
        let (source, is_centre) = (self.place_of(player, card), !matches!(mv, Move::Column(..)));
        let main = match (source, is_centre) {
            (CardPlace::Demon, true) => DemonToCentre,
            (CardPlace::Demon, false) => DemonToColumn,
            (CardPlace::Waste, true) => WasteToCentre,
            (CardPlace::Waste, false) => WasteToColumn,
            (_, true) => ColumnToCentre,
            (CardPlace::AloneInColumn | CardPlace::ColumnBase, false) => WholeColumnMoved,
            (_, false) => PartOfColumnMoved,
        };
        let is_built_on = is_centre && card.rank() != Card::ACE;
        let holders = || self.seats.iter().filter(|any| any.tops().contains(card)).count();
        moment_bits([
            (main, true),
            (SpaceFilled, !is_centre && self.target(player, mv).is_none()),
            (ChoiceOfPiles, is_built_on && self.centre.places_for(card).count() > 1),
            (PileNamed, matches!(mv, Move::CentreOn(..))),
            (PileContested, is_built_on && holders() > 1),
            (PileFinished, is_centre && card.rank() == Card::KING),
            (WasteEmptied, source == CardPlace::Waste && player.piles.waste().len() == 1),
            (StockUsedUp, source == CardPlace::Waste && player.piles.talon().len() == 1),
        ])
    }

    /// A bit for each kind of advancing move that a seat has, as the matching `SavedBy` moment.
    fn advances(&self, player: &Player) -> u64 {
        use Moment::*;
        let (piles, tableau, size) = (&player.piles, &player.tableau, self.options.turn_size);
        let (wanted, playable) = (self.centre.wanted(), self.playable(player));
        let last = CardSet::of_optional(piles.talon().last().copied());
        let (this_pass, next_pass) = (piles.this_pass(size), piles.full_pass(size));
        let twins = (tableau.tops().twins() & tableau.cards()) - tableau.tops();
        moment_bits([
            (SavedByDemon, playable.meets(piles.demon_top())),
            (SavedByColumnTop, wanted.meets(tableau.tops())),
            (SavedByTwin, self.options.column_moves == ColumnMoves::Runs && wanted.meets(twins)),
            (SavedByWholeColumn, tableau.accepted().meets(tableau.bases())),
            (SavedByWasteTop, playable.meets(piles.waste_top() - next_pass)),
            (SavedByThisPass, playable.meets(this_pass - piles.waste_top() - next_pass)),
            (SavedByNextPass, playable.meets(next_pass - last)),
            (SavedByLastCard, playable.meets(last)),
        ])
    }
}

impl Explorable for RacingDemon {
    const MOMENTS: &'static [&'static str] = Moment::VARIANTS;

    fn play_with_moments(&mut self, entry: Entry) -> u64 {
        use Moment::*;
        let of_move = entry.seat.map_or(0, |seat| self.moments_of_move(seat, entry.mv));
        let has_demon = |at: &Self| entry.seat.map(|seat| !at.seats[seat].piles.demon_is_empty());
        let (had_demon, mut counts) = (has_demon(self), EventCounts::default());
        self.apply_unchecked(entry, &mut counts);
        let stalls = counts.shifts - usize::from(entry.mv == Move::Shift);
        let is_out = self.end == Some(End::Out);
        let advances = self.seats.iter().filter(|_| self.is_racing());
        let advances = advances.fold(0, |kinds, player| kinds | self.advances(player));
        let saved_by = if advances.is_power_of_two() { advances } else { 0 };
        let columns = || self.seats.iter().map(|player| &player.tableau);
        let can_move_part = |at: &Tableau| {
            at.accepted().meets(at.cards()) && at.accepted().meets(at.cards() - at.bases())
        };
        let others = moment_bits([
            (Refill, counts.refills > 0),
            (DemonEmptied, had_demon != has_demon(self)),
            (OutByRefill, is_out && counts.refills > 0),
            (OutButBeaten, is_out && entry.seat.is_some_and(|at| !self.winners().contains(&at))),
            (HostShift, entry.mv == Move::Shift),
            (Stall, stalls > 0),
            (SeveralShifts, stalls > 1),
            (
                CoveredCardWanted,
                columns().any(|at| self.centre.wanted().meets(at.cards() - at.tops())),
            ),
            (PartOfColumnCanMove, columns().any(can_move_part)),
            (TwinInReach, advances & moment_bits([(SavedByTwin, true)]) != 0),
        ]);
        of_move | saved_by | others
    }

    fn facts(&self, seat: usize, mv: Move) -> Facts {
        let (player, card) = (&self.seats[seat], mv.cards().first().copied());
        let (piles, tableau) = (&player.piles, &player.tableau);
        let source = card.map_or(0, |card| self.place_of(player, card) as usize);
        // `step` is the card's rank minus its target's, plus 13. `suit_match` is 2 for the same suit,
        // 1 for the same colour, and otherwise 0.
        let (step, suit_match) = card.zip(self.target(player, mv)).map_or((0, 0), |(card, top)| {
            let same_colour = usize::from(card.suit().is_red() == top.suit().is_red());
            let same_suit = usize::from(card.suit() == top.suit());
            (usize::from(13 + card.rank() - top.rank()), same_colour + same_suit)
        });
        let near_step = [12, 14, 1, 25].iter().position(|&near| near == step);
        let lifted = card.and_then(|card| Some(tableau.run(tableau.column_of(card)?, card)));
        let covered = match mv {
            Move::Column(_, to) if to < self.options.columns.into() => tableau.column(to.into()),
            _ => CardSet::EMPTY,
        };
        [
            2 * self.phase() as usize + usize::from(player.is_ready),
            source * 8 + near_step.map_or(0, |near| 1 + near.min(2) * 2 + suit_match.min(1)),
            step * 2 + suit_match.min(1),
            near_step.map_or(0, |near| 1 + near * 3 + suit_match),
            lifted.map_or(0, CardSet::size),
            covered.size(),
            mv.number().map_or(0, |number| usize::from(number) + 1),
            piles.demon().len(),
            if piles.talon().len() < 8 { piles.talon().len() } else { 6 + piles.talon().len() / 4 },
            piles.stock().len().min(4) * 5 + piles.waste().len().min(4),
            self.centre.piles().len(),
        ]
    }

    fn near_misses(&self, seat: usize, rng: &mut impl Rng, moves: &mut Vec<Move>) {
        let Player { piles, tableau, .. } = &self.seats[seat];
        let next_seat = &self.seats[(seat + 1) % self.seats.len()];
        let mut cards = tableau.cards() | piles.demon_top() | next_seat.piles.tops();
        cards |= piles.showing(self.options.turn_size).into();
        // Also try cards that would fit but are out of the seat's reach.
        let fitting = self.playable(&self.seats[seat]);
        let hidden = [piles.demon().get(1), piles.stock().first()].into_iter().flatten().copied();
        cards |= hidden.chain(any_of(fitting, rng)).collect();
        moves.extend([Move::Ready, Move::Turn, Move::Out]);
        for card in cards {
            moves.push(Move::Centre(card));
            moves.extend((0..=self.options.columns.into()).map(|to| Move::Column(card, to)));
        }
    }

    fn swappable(&self, seat: usize) -> (usize, CardSet) {
        let Player { piles, tableau, .. } = &self.seats[seat];
        (seat, piles.tops() | (tableau.tops() & tableau.bases()))
    }

    fn rig_deck(
        &self,
        seat: usize,
        plan: usize,
        rng: &mut impl Rng,
        swaps: &mut Vec<Swap>,
    ) -> Option<Move> {
        rig_deck::rig_deck(self, seat, plan, rng, swaps)
    }
}
