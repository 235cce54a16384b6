//! The lottery as numbers. docs/learning.md has the layouts.

use std::hint::select_unpredictable;

use super::{CardLottery, Prize, SLOTS};
use crate::cards::{Card, CardSet};
use crate::engine::{BytePlane, Features, Learnable, Lengths, PLANE, Position, seats_from};
use crate::model::{CardOrPair, MAX_STAKE, Move, Phase};

const PHASES: [Phase; 7] = {
    use Phase::*;
    [Stake, Deal, Reveal, Lead, Answer, Follow, Over]
};

/// Each card alone, then each two cards that go together, by the first and then the second.
fn groups(go_together: fn(Card, Card) -> bool) -> impl Iterator<Item = CardOrPair> {
    let pairs = Card::all().flat_map(move |first| {
        let partners =
            Card::all().filter(move |&second| first < second && go_together(first, second));
        partners.map(move |second| CardOrPair::two(first, second))
    });
    Card::all().map(CardOrPair::one).chain(pairs)
}

impl CardLottery {
    /// The seat to move, the one that has led, the dealer and the banker.
    #[inline(always)]
    fn roles(&self) -> [Option<usize>; 4] {
        let mover = self.board.end.is_none().then_some(self.mover());
        [mover, self.seat_with_lead(), Some(self.dealer()), Some(self.banker())]
    }

    /// A prize as a seat sees it: its chips, whether it is there, whether it is face up, and its
    /// card. It is [`prize_view`](Self::prize_view) with no branch.
    #[inline(always)]
    fn seen_prize(&self, slot: usize, seat: usize) -> (i64, bool, bool, Option<Card>) {
        let Prize { card, is_face_up, chips } = self.board.prizes[slot];
        let (is_there, shows) = (card.is_some(), is_face_up | self.board.lookers.contains(seat));
        let card = select_unpredictable(shows, card, None);
        (chips * i64::from(is_there), is_there, is_there & is_face_up, card)
    }
}

impl Learnable for CardLottery {
    fn actions() -> Vec<Move> {
        let mut moves = vec![Move::Deal, Move::Reveal, Move::Take, Move::Pass];
        moves.extend(Card::all().map(Move::Follow));
        moves.extend(Card::all().map(Move::Discard));
        moves.extend(groups(|a, b| a.rank() == b.rank()).map(Move::Lead));
        for verb in [Move::Beat, Move::Undercut] {
            moves.extend(groups(|a, b| a.suit() != b.suit()).map(verb));
        }
        moves.extend((1..=MAX_STAKE as u16).map(Move::Stake));
        moves
    }

    fn lengths(&self) -> Lengths {
        let players = self.players();
        Lengths {
            observation: 11 + 3 * PLANE + SLOTS * (4 + PLANE) + players * (7 + 3 * PLANE),
            compact: 16 + SLOTS * 6 + 3 * PLANE + players * 6,
            secrets: (3 + 2 * players) * PLANE,
        }
    }

    #[inline(always)]
    fn observe(&self, seat: usize, features: &mut Features<'_, f32>) {
        let (board, own, roles) = (&self.board, &self.seats[seat], self.roles());
        features.phase(self.phase(), PHASES);
        features.amount(board.pot);
        features.counts([board.deals.into(), board.dealers_deck.cards().len()]);
        features.amount(board.unbeaten.into());
        features.cards(own.hand);
        features.cards(own.set_aside);
        features.cards(board.discards);
        for slot in 0..SLOTS {
            let (chips, is_there, is_face_up, card) = self.seen_prize(slot, seat);
            features.amount(chips);
            features.flags([is_there, is_face_up, self.next_slot() == Some(slot)]);
            features.cards(CardSet::of_if(card.unwrap_or(Card::FILLER), card.is_some()));
        }
        for seat in seats_from(seat, self.players()) {
            let player = &self.seats[seat];
            features.amount(self.score(seat));
            features.flags(roles.map(|role| role == Some(seat)));
            features.counts([player.hand.size(), player.set_aside.size()]);
            features.cards(self.shown(player));
            features.cards(player.played);
            features.cards(player.won);
        }
    }

    #[inline(always)]
    fn observe_compact(&self, seat: usize, features: &mut Features<'_, u8>) {
        let (board, own, players) = (&self.board, &self.seats[seat], self.players());
        let from_own = |other| if other < seat { other + players - seat } else { other - seat };
        features.phase(self.phase(), PHASES);
        features.optional(self.next_slot());
        for role in self.roles() {
            features.optional(role.map(from_own));
        }
        features.counts([board.deals.into(), board.dealers_deck.cards().len()]);
        features.amount(board.unbeaten.into());
        features.amount(board.pot);
        for slot in 0..SLOTS {
            let (chips, is_there, is_face_up, card) = self.seen_prize(slot, seat);
            features.amount(chips);
            features.numbers([u8::from(is_there) + u8::from(is_face_up)]);
            features.optional(card.map(Card::index));
        }
        // From the last seat back, a card gains 1 at its own seat and at each one after that.
        let [mut holders, mut winners] = [BytePlane::default(); 2];
        let [mut shown, mut played, mut won] = [CardSet::EMPTY; 3];
        for seat in seats_from(seat, players).rev() {
            let player = &self.seats[seat];
            (shown, played) = (shown | self.shown(player), played | player.played);
            won |= player.won;
            (holders, winners) = (holders.add(shown | played, 1), winners.add(won, 1));
        }
        // The codes are 1 in the hand, 2 set aside, 3 discarded and 4 on the table.
        let places = BytePlane::default().add(own.hand | board.discards, 1);
        features.plane(places.add(own.set_aside | board.discards, 2).add(played, 4));
        features.plane(holders);
        features.plane(winners);
        for seat in seats_from(seat, players) {
            let player = &self.seats[seat];
            features.amount(self.score(seat));
            features.counts([player.hand.size(), player.set_aside.size()]);
        }
    }

    fn write_secrets(&self, features: &mut Features<'_, f32>) {
        features.order(self.board.bankers_deck.cards());
        features.order(self.board.dealers_deck.cards());
        let mut slots = [0; PLANE];
        for (slot, prize) in (1..).zip(&self.board.prizes) {
            prize.card.into_iter().for_each(|card| slots[card.index()] = slot);
        }
        features.bytes(&slots);
        for player in &self.seats {
            features.cards(player.hand);
            features.cards(player.set_aside);
        }
    }
}
