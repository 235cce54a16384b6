//! One seat's ordered piles: the demon, the stock and the waste.

use crate::cards::{Bag, Card, CardSet, Rng};

/// The three piles share one array: the waste from its bottom card, then the stock from its top
/// card, a gap, and the demon from its top card. So turning only moves a boundary.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piles {
    cards: [Card; 52],
    waste_end: u8,
    stock_end: u8,
    demon_start: u8,
    demon_top: CardSet,
    waste_top: CardSet,
    /// The cards that have shown on the waste. Everyone may remember where they lie.
    pub seen: CardSet,
}

impl Default for Piles {
    fn default() -> Self {
        Self::new(&[], &[], &[])
    }
}

impl Piles {
    /// The piles must hold at most 52 cards in all.
    #[inline]
    pub fn new(demon: &[Card], waste: &[Card], stock: &[Card]) -> Self {
        let (stock_end, demon_start) = (waste.len() + stock.len(), 52 - demon.len());
        let mut cards = [Card::FILLER; 52];
        cards[..waste.len()].copy_from_slice(waste);
        cards[waste.len()..stock_end].copy_from_slice(stock);
        cards[demon_start..].copy_from_slice(demon);
        Self {
            cards,
            waste_end: waste.len() as u8,
            stock_end: stock_end as u8,
            demon_start: demon_start as u8,
            demon_top: CardSet::of_optional(demon.first().copied()),
            waste_top: CardSet::of_optional(waste.last().copied()),
            seen: CardSet::EMPTY,
        }
    }

    /// Top card first.
    #[inline]
    pub fn demon(&self) -> &[Card] {
        &self.cards[self.demon_start.into()..]
    }

    /// Top card first.
    #[inline]
    pub fn stock(&self) -> &[Card] {
        &self.cards[self.waste_end.into()..self.stock_end.into()]
    }

    /// Top card last.
    #[inline]
    pub fn waste(&self) -> &[Card] {
        &self.cards[..self.waste_end.into()]
    }

    /// The waste and the stock together, in the order of a full pass.
    #[inline]
    pub fn talon(&self) -> &[Card] {
        &self.cards[..self.stock_end.into()]
    }

    /// The cards that show on the waste, top card last.
    #[inline]
    pub fn showing(&self, turn_size: u8) -> &[Card] {
        &self.waste()[self.waste_end.saturating_sub(turn_size).into()..]
    }

    /// The card that shows at this depth of the waste, if one does. The top has depth 0.
    #[inline]
    pub fn showing_at(&self, depth: u8, turn_size: u8) -> CardSet {
        let index = usize::from(self.waste_end.wrapping_sub(depth + 1));
        CardSet::of_if(self.cards[index.min(51)], (index < 52) & (depth < turn_size))
    }

    /// The [`talon`](Self::talon), followed by cards that mean nothing.
    #[inline]
    pub fn talon_and_rest(&self) -> &[Card; 52] {
        &self.cards
    }

    #[inline]
    pub fn demon_is_empty(&self) -> bool {
        self.demon_start == 52
    }

    #[inline]
    pub fn can_turn(&self) -> bool {
        self.stock_end > 0
    }

    #[inline]
    fn card_at(&self, index: usize) -> CardSet {
        CardSet::of_if(self.cards[index.min(51)], index < 52)
    }

    #[inline]
    pub fn demon_top(&self) -> CardSet {
        self.demon_top
    }

    #[inline]
    pub fn waste_top(&self) -> CardSet {
        self.waste_top
    }

    #[inline]
    pub fn tops(&self) -> CardSet {
        self.demon_top() | self.waste_top()
    }

    pub fn tops_are_true(&self) -> bool {
        self.demon_top.first().as_ref() == self.demon().first()
            && self.waste_top.first().as_ref() == self.waste().last()
    }

    pub fn take_from_demon(&mut self) -> Option<Card> {
        let card = *self.demon().first()?;
        self.demon_start += 1;
        self.demon_top = self.card_at(self.demon_start.into());
        Some(card)
    }

    /// Removes the top card of the waste, and returns the card that this brings into view.
    pub fn take_from_waste(&mut self, turn_size: u8) -> Option<Card> {
        let top = usize::from(self.waste_end) - 1;
        self.cards.copy_within(top + 1..self.stock_end.into(), top);
        self.waste_end -= 1;
        self.stock_end -= 1;
        self.waste_top = self.card_at(top.wrapping_sub(1));
        let uncovered = self.cards[top.checked_sub(turn_size.into())?];
        self.seen |= CardSet::of(uncovered);
        Some(uncovered)
    }

    /// Returns the cards turned up: none when the waste is turned over instead.
    #[inline]
    pub fn turn(&mut self, turn_size: u8) -> &[Card] {
        let from = self.waste_end;
        if from == self.stock_end {
            self.turn_waste_over();
            return &[];
        }
        self.waste_end = self.stock_end.min(from + turn_size);
        let turned = &self.cards[from.into()..self.waste_end.into()];
        self.waste_top = CardSet::of(turned[turned.len() - 1]);
        // The first, middle and last cards cover a turn of one, two or three without a loop.
        self.seen |=
            CardSet::of(turned[0]) | CardSet::of(turned[turned.len() / 2]) | self.waste_top;
        turned
    }

    /// The places of the cards that have never shown.
    fn unseen_mut(&mut self, shows_demon: bool) -> impl Iterator<Item = &mut Card> {
        let (seen, (talon, rest)) = (self.seen, self.cards.split_at_mut(self.stock_end.into()));
        let gap = usize::from(self.demon_start - self.stock_end);
        let demon = rest.iter_mut().skip(gap + usize::from(shows_demon));
        talon.iter_mut().filter(move |card| !seen.contains(**card)).chain(demon)
    }

    /// Deals the cards that have never shown again, at random.
    pub fn resample(&mut self, shows_demon: bool, rng: &mut impl Rng) {
        let mut bag = Bag::new(self.unseen_mut(shows_demon).map(|card| *card).collect());
        for card in self.unseen_mut(shows_demon) {
            *card = bag.draw(rng);
        }
        self.demon_top = CardSet::of_optional(self.demon().first().copied());
    }

    fn turn_waste_over(&mut self) {
        self.waste_end = 0;
        self.waste_top = CardSet::EMPTY;
    }

    pub fn shift(&mut self) {
        self.turn_waste_over();
        if self.can_turn() {
            self.cards[..self.stock_end.into()].rotate_left(1);
        }
    }

    /// The cards that come to the top of the waste in the rest of a pass, when `turned` cards have
    /// been turned.
    #[inline]
    fn pass_from(&self, turned: u8, turn_size: u8) -> CardSet {
        let talon = self.talon();
        let mut tops = self.card_at(talon.len().wrapping_sub(1));
        let mut index = usize::from(turned + turn_size) - 1;
        while let Some(&card) = talon.get(index) {
            tops |= CardSet::of(card);
            index += usize::from(turn_size);
        }
        tops
    }

    /// The cards that every full pass brings to the top of the waste.
    #[inline]
    pub fn full_pass(&self, turn_size: u8) -> CardSet {
        self.pass_from(0, turn_size)
    }

    /// The top of the waste, and the cards that the rest of this pass brings there.
    pub fn this_pass(&self, turn_size: u8) -> CardSet {
        self.waste_top() | self.pass_from(self.waste_end, turn_size)
    }
}
