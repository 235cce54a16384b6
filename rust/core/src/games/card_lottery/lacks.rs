//! The cards that a seat's moves have shown it not to hold, and dealing hands that respect that.

use super::{CardLottery, Player};
use crate::cards::{Card, CardSet, Rng, below};

/// Filling the gaps one by one favours some deals. Each round of random swaps reduces that bias.
const ROUNDS_OF_SWAPS: usize = 4;

impl CardLottery {
    /// Notes that the seat to move has just shown that it holds none of these cards.
    #[inline]
    pub(super) fn note_lack(&mut self, cards: CardSet) {
        let seat = self.mover();
        self.seats[seat].lacks |= cards;
    }

    /// The cards that a seat is known to lack, leaving out those whose place everyone knows anyway.
    pub(super) fn telling_lacks(&self, player: &Player) -> CardSet {
        player.lacks - self.board.discards - self.board.picked_up - self.trick()
    }
}

/// A matching of cards to *gaps*: the unknown cards of the hands that are known to lack something.
pub(super) struct Gaps {
    count: usize,
    seats: [u8; 52],
    allowed: [CardSet; 52],
    cards: [Card; 52],
    /// For each card that is not free, the gap that it is in.
    gap_of: [u8; 52],
    free: CardSet,
}

impl Gaps {
    /// Deals from `pool` to some hands, each given as its seat, its number of gaps and the cards
    /// that it lacks. It finds a deal whenever there is one.
    pub fn deal(
        pool: CardSet,
        hands: impl Iterator<Item = (usize, usize, CardSet)>,
        rng: &mut impl Rng,
    ) -> Option<Self> {
        let mut gaps = Self {
            count: 0,
            seats: [0; 52],
            allowed: [CardSet::EMPTY; 52],
            cards: [Card::FILLER; 52],
            gap_of: [0; 52],
            free: pool,
        };
        for (seat, size, lacks) in hands {
            for _ in 0..size {
                let gap = gaps.count;
                *gaps.seats.get_mut(gap)? = seat as u8;
                gaps.allowed[gap] = pool - lacks;
                gaps.count += 1;
                let mut tried = CardSet::EMPTY;
                gaps.fill(gap, &mut tried, rng)?;
            }
        }
        // With only one hand the deal has no bias, and needs no swaps.
        if gaps.seats[..gaps.count].iter().any(|&seat| seat != gaps.seats[0]) {
            for turn in 0..ROUNDS_OF_SWAPS * gaps.count {
                gaps.swap(turn % gaps.count, rng);
            }
        }
        Some(gaps)
    }

    /// Each card dealt, with its seat.
    pub fn dealt(&self) -> impl Iterator<Item = (usize, Card)> {
        (0..self.count).map(|gap| (self.seats[gap].into(), self.cards[gap]))
    }

    /// The rest of the pool.
    pub fn free(&self) -> CardSet {
        self.free
    }

    fn put(&mut self, gap: usize, card: Card) {
        self.cards[gap] = card;
        self.gap_of[card.index()] = gap as u8;
        self.free -= CardSet::of(card);
    }

    /// Fills a gap. If no free card suits it, it takes the card of another gap that can be refilled
    /// (an augmenting path).
    fn fill(&mut self, gap: usize, tried: &mut CardSet, rng: &mut impl Rng) -> Option<()> {
        let card = any_of(self.allowed[gap] & self.free, rng).or_else(|| {
            let taken = self.allowed[gap] - *tried;
            *tried |= taken;
            let mut taken = taken.into_iter();
            taken.find(|card| self.fill(self.gap_of[card.index()].into(), tried, rng).is_some())
        })?;
        self.put(gap, card);
        Some(())
    }

    fn swap(&mut self, gap: usize, rng: &mut impl Rng) {
        let old = self.cards[gap];
        let new = any_of(self.allowed[gap], rng).unwrap_or(old);
        let other = usize::from(self.gap_of[new.index()]);
        if self.free.contains(new) {
            self.free |= CardSet::of(old);
        } else if self.allowed[other].contains(old) {
            self.put(other, old);
        } else {
            return;
        }
        self.put(gap, new);
    }
}

fn any_of(cards: CardSet, rng: &mut impl Rng) -> Option<Card> {
    if cards.is_empty() {
        return None;
    }
    let [rest] = CardSet::skip_across([cards], below(rng, cards.size()));
    rest.first()
}
