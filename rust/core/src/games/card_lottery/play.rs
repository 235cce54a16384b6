//! What both variants of the play share: moving cards and chips, passing the lead, and the end.

use super::ranking::SUIT_VALUES;
use super::{CardLottery, Fine, LotteryEvent, Payment, Variant};
use crate::cards::{CardSet, owned};
use crate::engine::Log;
use crate::model::{Area, End, Phase, Place, Transfer};

impl CardLottery {
    /// A transfer of cards from the dealer's deck.
    pub(super) fn transfer(&self, cards: CardSet, source: Place, target: Place) -> Transfer {
        Transfer::of(owned(self.dealer(), cards), source, target)
    }

    /// A transfer that shows cards from a hand to everyone. It counts as revealing unless all had
    /// seen them before.
    fn showing(&self, cards: CardSet, seat: usize, target: Place) -> Transfer {
        let transfer = self.transfer(cards, Area::Hand.of(seat), target);
        if (cards - self.board.picked_up).is_empty() { transfer } else { transfer.revealing() }
    }

    #[inline]
    fn chips_at(&mut self, place: Place) -> &mut i64 {
        match (place.seat, place.index) {
            (Some(seat), _) => &mut self.seats[seat].chips,
            (_, Some(slot)) => &mut self.board.prizes[slot].chips,
            _ => &mut self.board.pot,
        }
    }

    /// The one way in which chips move, so that they always add up.
    #[inline]
    pub(super) fn pay(
        &mut self,
        reason: Payment,
        chips: i64,
        source: Place,
        target: Place,
        log: &mut impl Log<LotteryEvent>,
    ) {
        *self.chips_at(source) -= chips;
        *self.chips_at(target) += chips;
        if chips > 0 {
            log.event(|| LotteryEvent::ChipsPaid { reason, chips, source, target });
        }
    }

    /// Moves cards from the hand of the seat to move to the table.
    #[inline]
    pub(super) fn lay(&mut self, cards: CardSet, log: &mut impl Log<LotteryEvent>) {
        let seat = self.mover();
        log.transfer(|| self.showing(cards, seat, Area::Table.of(seat)));
        let player = &mut self.seats[seat];
        player.hand -= cards;
        player.played = cards;
        self.board.holders.set(seat, !player.hand.is_empty());
        self.board.picked_up -= cards;
        self.board.is_first_lead = false;
    }

    /// Takes a seat's cards off the table, bound for `target`.
    #[inline]
    pub(super) fn clear(&mut self, seat: usize, target: Place, log: &mut impl Log<LotteryEvent>) {
        let cards = std::mem::take(&mut self.seats[seat].played);
        if !cards.is_empty() {
            log.transfer(|| self.transfer(cards, Area::Table.of(seat), target));
        }
        match target.seat {
            Some(taker) => {
                self.seats[taker].hand |= cards;
                self.board.picked_up |= cards;
                self.board.holders.set(taker, true);
            }
            None => self.board.discards |= cards,
        }
    }

    /// The next seat to the left that holds cards.
    #[inline]
    pub(super) fn neighbour_of(&self, seat: usize) -> usize {
        self.board.holders.first_from(seat + 1)
    }

    /// Gives the lead to `seat` or the next holder, unless too few are left or `ending` applies.
    #[inline]
    pub(super) fn next_lead(
        &mut self,
        seat: usize,
        ending: Option<End>,
        log: &mut impl Log<LotteryEvent>,
    ) {
        let holders = self.board.holders;
        self.board.phase = Phase::Lead;
        if holders.is_empty() {
            self.finish(End::AllPlayed, log);
        } else if !holders.has_several() {
            self.finish(End::LastHolder, log);
        } else if let Some(end) = ending {
            self.finish(end, log);
        } else {
            self.board.leader = holders.first_from(seat) as u8;
            self.board.mover = self.board.leader;
        }
    }

    pub(super) fn is_fine_by_suit(&self) -> bool {
        self.options.fine.map_or(self.options.variant == Variant::Tricks, |fine| fine == Fine::Suit)
    }

    pub(super) fn fine_for(&self, hand: CardSet) -> i64 {
        if !self.is_fine_by_suit() {
            return hand.size() as i64;
        }
        SUIT_VALUES
            .iter()
            .map(|&(suit, value)| value * (hand & CardSet::of_suit(suit)).size() as i64)
            .sum()
    }

    pub(super) fn finish(&mut self, end: End, log: &mut impl Log<LotteryEvent>) {
        self.board.end = Some(end);
        self.return_stakes(log);
        for seat in 0..self.seats.len() {
            let hand = self.seats[seat].hand;
            if hand.is_empty() {
                continue;
            }
            log.event(|| LotteryEvent::HandShown { seat, cards: hand.to_vec() });
            log.transfer(|| self.showing(hand, seat, Area::Hand.of(seat)));
            if end != End::Stopped {
                self.pay(
                    Payment::Fine,
                    self.fine_for(hand),
                    Area::Purse.of(seat),
                    Area::Pot.shared(),
                    log,
                );
            }
        }
    }
}
