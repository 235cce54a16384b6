//! What one seat sees of the lottery.

use serde::{Deserialize, Serialize};

use super::{CardLottery, Player, Prize, SLOTS};
use crate::cards::{Card, CardSet, owned};
use crate::model::{Area, LegalMove, Move, Phase};

/// What everyone knows of one seat in the lottery.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "CardLotterySeat")]
#[non_exhaustive]
pub struct SeatView {
    /// The number of cards in its hand.
    pub hand_size: usize,
    /// The number of cards that it has set aside.
    pub set_aside_size: usize,
    /// The cards in its hand that all have seen: those picked up and, at the end, every one.
    pub shown: Vec<Card>,
    /// Its lead or answer on the table.
    pub played: Vec<Card>,
    /// The cards of the prizes that it has won.
    pub won: Vec<Card>,
}

/// A prize in its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Prize")]
#[non_exhaustive]
pub struct PrizeView {
    /// Its card; null while it is face down, unless the viewer may look.
    pub card: Option<Card>,
    /// Whether everyone sees the card.
    pub is_face_up: bool,
    /// The chips on it.
    pub chips: i64,
}

/// All that one seat, or a spectator, sees of a game of the Card Lottery.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Layout {
    /// What everyone knows of each seat.
    pub seats: Vec<SeatView>,
    /// The viewer's hand.
    pub hand: Vec<Card>,
    /// The cards that the viewer has set aside.
    pub set_aside: Vec<Card>,
    /// The chips in the pot.
    pub pot: i64,
    /// The four slots; null for one whose prize has been won and not replaced.
    pub prizes: Vec<Option<PrizeView>>,
    /// Whether there is a face-down prize that the viewer may look at.
    pub may_look: bool,
    /// The slot to be staked or called next, in those phases.
    pub next_slot: Option<usize>,
    /// The number of deals made.
    pub deals: usize,
    /// The number of cards left in the banker's deck.
    pub bankers_deck_size: usize,
    /// The number of cards left in the dealer's deck.
    pub dealers_deck_size: usize,
    /// The seat whose lead lies on the table, if one does.
    pub leader: Option<usize>,
    /// The dealer's cards that have left the game.
    pub discards: Vec<Card>,
    /// How many answers in a row were not `beat`. At `stall_limit` the game ends as `blocked`.
    pub unbeaten: usize,
}

impl Layout {
    pub(super) fn of(position: &CardLottery, viewer: Option<usize>) -> Self {
        let board = &position.board;
        let own = viewer.map(|seat| position.seats[seat]).unwrap_or_default();
        let is_looker = viewer.is_some_and(|seat| board.lookers.contains(seat));
        let seats = position.seats.iter().map(|player| SeatView {
            hand_size: player.hand.size(),
            set_aside_size: player.set_aside.size(),
            shown: position.shown(player).to_vec(),
            played: player.played.to_vec(),
            won: player.won.to_vec(),
        });
        let prizes = (0..SLOTS).map(|slot| position.prize_view(slot, viewer));
        Self {
            seats: seats.collect(),
            hand: own.hand.to_vec(),
            set_aside: own.set_aside.to_vec(),
            pot: board.pot,
            may_look: is_looker && prizes.clone().flatten().any(|prize| !prize.is_face_up),
            prizes: prizes.collect(),
            next_slot: position.next_slot(),
            deals: board.deals.into(),
            bankers_deck_size: board.bankers_deck.cards().len(),
            dealers_deck_size: board.dealers_deck.cards().len(),
            leader: position.seat_with_lead(),
            discards: board.discards.to_vec(),
            unbeaten: board.unbeaten.into(),
        }
    }
}

impl CardLottery {
    #[inline]
    pub(super) fn prize_view(&self, slot: usize, viewer: Option<usize>) -> Option<PrizeView> {
        let Prize { card, is_face_up, chips } = self.board.prizes[slot];
        let shows = is_face_up || viewer.is_some_and(|seat| self.board.lookers.contains(seat));
        card.map(|card| PrizeView { card: shows.then_some(card), is_face_up, chips })
    }

    #[inline]
    pub(super) fn next_slot(&self) -> Option<usize> {
        let is_at_slot = matches!(self.board.phase, Phase::Stake | Phase::Reveal);
        (is_at_slot && self.board.end.is_none()).then_some(self.board.slot.into())
    }

    /// The seat whose lead lies on the table, if one does.
    #[inline]
    pub(super) fn seat_with_lead(&self) -> Option<usize> {
        (!self.lead().is_empty()).then_some(self.leader())
    }

    /// The cards of a hand that everyone knows.
    #[inline]
    pub(super) fn shown(&self, player: &Player) -> CardSet {
        if self.board.end.is_some() { player.hand } else { player.hand & self.board.picked_up }
    }
}

pub(super) fn locate(position: &CardLottery, seat: usize, mv: Move) -> LegalMove {
    let (plain, slot) = (LegalMove::new(mv), Area::Prize.at(position.board.slot.into()));
    let cards = owned(position.dealer(), mv.cards().iter().copied());
    match mv {
        Move::Stake(_) => plain.from(Area::Pot.shared()).to(slot),
        Move::Deal => plain.from(Area::DealersDeck.shared()),
        Move::Reveal => plain.from(slot),
        Move::Pass => plain,
        Move::Take => plain
            .lifting(owned(position.dealer(), position.lead()))
            .from(Area::Table.of(position.leader()))
            .to(Area::Hand.of(seat)),
        _ => plain.lifting(cards).from(Area::Hand.of(seat)).to(Area::Table.of(seat)),
    }
}
