//! The lottery itself: stakes, deals, prizes and renewals.

use super::{CardLottery, LotteryEvent, Payment, Prize, RenewalBy, SLOTS, SeatSet, Tickets};
use crate::cards::{CardSet, owned};
use crate::engine::{Log, MoveSink};
use crate::model::{Area, Move, Phase, RefusalCode as Code, Transfer, Verdict, require};

impl CardLottery {
    pub(super) fn staked(&self) -> &[Prize] {
        &self.board.prizes[..self.board.slot.into()]
    }

    pub(super) fn is_staked(&self, chips: i64) -> bool {
        self.staked().iter().any(|prize| prize.chips == chips)
    }

    /// The least that the next `slots` stakes can add up to.
    pub(super) fn smallest_stakes(&self, slots: usize) -> i64 {
        (1..).filter(|&chips| !self.is_staked(chips)).take(slots).sum()
    }

    #[inline]
    pub(super) fn highest_stake(&self) -> u16 {
        let reserved = self.smallest_stakes(SLOTS - 1 - self.staked().len());
        (self.board.pot - reserved).min(self.options.max_stake.into()) as u16
    }

    #[inline]
    pub(super) fn generate_stakes(&self, sink: &mut impl MoveSink) {
        let past_highest = self.highest_stake() + 1;
        let mut from = 1;
        while from < past_highest {
            let used = self.staked().iter().map(|prize| prize.chips as u16);
            let gap = used.filter(|&chips| chips >= from).fold(past_highest, u16::min);
            sink.each_number(from..gap, Move::Stake);
            from = gap + 1;
        }
    }

    pub(super) fn judge_stake(&self, chips: u16) -> Verdict {
        let max_stake = self.options.max_stake;
        require((1..=max_stake).contains(&chips), Code::StakeOutOfRange.limit(max_stake.into()))?;
        require(!self.is_staked(chips.into()), Code::StakeRepeated)?;
        let highest = self.highest_stake();
        require(chips <= highest, Code::PotTooSmall.limit(highest.into()))
    }

    #[inline]
    pub(super) fn stake(&mut self, chips: u16, log: &mut impl Log<LotteryEvent>) {
        let slot = Area::Prize.at(self.board.slot.into());
        self.pay(Payment::Stake, chips.into(), Area::Pot.shared(), slot, log);
        if self.advance_slot() {
            self.await_move(Phase::Deal, self.dealer());
        }
    }

    /// True when that was the last slot.
    fn advance_slot(&mut self) -> bool {
        self.board.slot = (self.board.slot + 1) % SLOTS as u8;
        self.board.slot == 0
    }

    /// The cards that one deal gives each seat.
    pub(super) fn hand_size(&self) -> usize {
        match self.seats.len() {
            ..=17 => 3,
            players => 52 / players,
        }
    }

    pub(super) fn deal_size(&self) -> usize {
        self.hand_size() * self.seats.len()
    }

    pub(super) fn can_deal(&self) -> bool {
        self.board.dealers_deck.cards().len() >= self.deal_size()
            && self.options.rounds.is_none_or(|rounds| u64::from(self.board.deals) < rounds)
    }

    #[inline]
    pub(super) fn deal_round(&mut self, log: &mut impl Log<LotteryEvent>) {
        let (players, count, dealer) = (self.seats.len(), self.hand_size(), self.dealer());
        let deck = self.board.dealers_deck;
        for (turn, seat) in self.seats_from(self.left_of(dealer)).enumerate() {
            let cards: CardSet = (0..count).map(|lap| deck.cards()[lap * players + turn]).collect();
            self.seats[seat].hand |= cards;
            log.event(|| LotteryEvent::Dealt { seat, count, cards: cards.to_vec() });
            log.transfer(|| {
                Transfer::of(owned(dealer, cards), Area::DealersDeck.shared(), Area::Hand.of(seat))
                    .revealing()
            });
        }
        self.board.dealers_deck.drawn += self.deal_size() as u8;
        self.board.deals += 1;
        self.await_move(Phase::Reveal, self.banker());
    }

    #[inline]
    pub(super) fn reveal(&mut self, log: &mut impl Log<LotteryEvent>) {
        let (slot, banker) = (usize::from(self.board.slot), self.banker());
        let place = Area::Prize.at(slot);
        let prize = &mut self.board.prizes[slot];
        let (card, chips) = (prize.card.expect("a slot not yet called has a card"), prize.chips);
        log.event(|| {
            let set_aside_by = self.seats.iter().position(|player| player.set_aside.contains(card));
            LotteryEvent::PrizeCalled { slot, card, chips, set_aside_by }
        });
        if !std::mem::replace(&mut prize.is_face_up, true) {
            log.transfer(|| Transfer::turning_up(owned(banker, [card]), place));
        }
        if let Some(seat) = self.seats.iter().position(|player| player.hand.contains(card)) {
            let (ticket, discards) = (CardSet::of(card), Area::Discards.shared());
            log.event(|| LotteryEvent::PrizeWon { seat, slot, card, chips });
            log.transfer(|| self.transfer(ticket, Area::Hand.of(seat), discards).revealing());
            log.transfer(|| Transfer::of(owned(banker, [card]), place, discards));
            self.pay(Payment::Prize, chips, place, Area::Purse.of(seat), log);
            self.board.prizes[slot] = Prize::default();
            self.seats[seat].hand -= ticket;
            self.seats[seat].won |= ticket;
            self.board.discards |= ticket;
            self.board.round_winners.set(seat, true);
            self.board.leader = seat as u8;
        }
        if self.advance_slot() {
            self.end_round(log);
        }
    }

    fn end_round(&mut self, log: &mut impl Log<LotteryEvent>) {
        let winners = std::mem::replace(&mut self.board.round_winners, SeatSet::EMPTY);
        self.board.lookers = SeatSet::EMPTY;
        if !self.can_deal() {
            self.end_lottery(log);
            return;
        }
        if !winners.is_empty() {
            self.board.lookers =
                (0..self.seats.len()).filter(|&seat| !winners.contains(seat)).collect();
            let chips = self.collect_renewals(winners, log);
            self.replace_prizes(chips, log);
        }
        if self.options.tickets == Tickets::Fresh {
            self.set_hands_aside(log);
        }
        self.await_move(Phase::Deal, self.dealer());
    }

    /// Returns the chips paid, which pass through the pot.
    fn collect_renewals(&mut self, winners: SeatSet, log: &mut impl Log<LotteryEvent>) -> i64 {
        let before = self.board.pot;
        for seat in 0..self.seats.len() {
            if self.options.renewal_by == RenewalBy::All || winners.contains(seat) {
                let chips = i64::from(self.options.renewal) * self.seats[seat].hand.size() as i64;
                self.pay(Payment::Renewal, chips, Area::Purse.of(seat), Area::Pot.shared(), log);
            }
        }
        self.board.pot - before
    }

    fn replace_prizes(&mut self, mut chips: i64, log: &mut impl Log<LotteryEvent>) {
        let mut empty =
            self.board.prizes.iter().filter(|prize| prize.card.is_none()).count() as i64;
        let (banker, lookers) = (self.banker(), self.board.lookers);
        for slot in 0..SLOTS {
            if self.board.prizes[slot].card.is_some() {
                continue;
            }
            let (card, place) = (self.board.bankers_deck.draw(), Area::Prize.at(slot));
            self.board.prizes[slot].card = Some(card);
            log.event(|| LotteryEvent::PrizeLaid {
                slot,
                card: Some(card),
                lookers: lookers.to_vec(),
            });
            log.transfer(|| {
                let laid = Transfer::of(owned(banker, [card]), Area::BankersDeck.shared(), place);
                if lookers.is_empty() { laid } else { laid.revealing() }
            });
            // Rounding each share up gives the odd chips to the lowest slots.
            let share = (chips + empty - 1) / empty;
            self.pay(Payment::Stake, share, Area::Pot.shared(), place, log);
            chips -= share;
            empty -= 1;
        }
    }

    fn set_hands_aside(&mut self, log: &mut impl Log<LotteryEvent>) {
        for seat in 0..self.seats.len() {
            let cards = std::mem::take(&mut self.seats[seat].hand);
            self.seats[seat].set_aside |= cards;
            if !cards.is_empty() {
                log.event(|| LotteryEvent::SetAside {
                    seat,
                    count: cards.size(),
                    cards: cards.to_vec(),
                });
                log.transfer(|| self.transfer(cards, Area::Hand.of(seat), Area::SetAside.of(seat)));
            }
        }
    }

    fn end_lottery(&mut self, log: &mut impl Log<LotteryEvent>) {
        self.return_stakes(log);
        for seat in 0..self.seats.len() {
            let cards = std::mem::take(&mut self.seats[seat].set_aside);
            self.seats[seat].hand |= cards;
            if !cards.is_empty() {
                log.event(|| LotteryEvent::Gathered {
                    seat,
                    count: cards.size(),
                    cards: cards.to_vec(),
                });
                log.transfer(|| self.transfer(cards, Area::SetAside.of(seat), Area::Hand.of(seat)));
            }
        }
        self.board.holders = self.seats_where(|player| !player.hand.is_empty());
        self.next_lead(self.leader(), None, log);
    }

    pub(super) fn return_stakes(&mut self, log: &mut impl Log<LotteryEvent>) {
        for slot in 0..SLOTS {
            let chips = self.board.prizes[slot].chips;
            self.pay(Payment::Unwon, chips, Area::Prize.at(slot), Area::Pot.shared(), log);
        }
    }
}
