//! The lottery as numbers. docs/learning.md has the layouts.

// Observations are forced inline so that a batch compiles them for AVX2, which benchmarks show to
// matter.

use std::hint::select_unpredictable;

use super::{CardLottery, Player, Prize, SLOTS};
use crate::cards::{Card, CardSet};
use crate::engine::{
    BytePlane, Learnable, Lengths, ObservationWriter, PLANE, Position, seats_from,
};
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
    #[inline]
    fn roles(&self) -> [Option<usize>; 4] {
        let mover = self.board.end.is_none().then_some(self.mover());
        [mover, self.seat_with_lead(), Some(self.dealer()), Some(self.banker())]
    }

    /// A prize as a seat sees it: its chips, whether it is there, whether it is face up, and its
    /// card. It is [`prize_view`](Self::prize_view) with no branch.
    #[inline]
    fn seen_prize(&self, slot: usize, seat: usize) -> (i64, bool, bool, Option<Card>) {
        let Prize { card, is_face_up, chips } = self.board.prizes[slot];
        let (is_there, shows) = (card.is_some(), is_face_up | self.board.lookers.contains(seat));
        let card = select_unpredictable(shows, card, None);
        (chips * i64::from(is_there), is_there, is_there & is_face_up, card)
    }
}

impl Learnable for CardLottery {
    const SEAT_BYTES: usize = size_of::<Player>();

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
    fn observe(&self, seat: usize, writer: &mut ObservationWriter<'_, f32>) {
        let (board, own, roles) = (&self.board, &self.seats[seat], self.roles());
        writer.phase(self.phase(), PHASES);
        writer.amount(board.pot);
        writer.counts([board.deals.into(), board.dealers_deck.cards().len()]);
        writer.amount(board.unbeaten.into());
        writer.cards(own.hand);
        writer.cards(own.set_aside);
        writer.cards(board.discards);
        for slot in 0..SLOTS {
            let (chips, is_there, is_face_up, card) = self.seen_prize(slot, seat);
            writer.amount(chips);
            writer.flags([is_there, is_face_up, self.next_slot() == Some(slot)]);
            writer.cards(CardSet::of_if(card.unwrap_or(Card::FILLER), card.is_some()));
        }
        for seat in seats_from(seat, self.players()) {
            let player = &self.seats[seat];
            writer.amount(self.score(seat));
            writer.flags(roles.map(|role| role == Some(seat)));
            writer.counts([player.hand.size(), player.set_aside.size()]);
            writer.cards(self.shown(player));
            writer.cards(player.played);
            writer.cards(player.won);
        }
    }

    #[inline(always)]
    fn observe_compact(&self, seat: usize, writer: &mut ObservationWriter<'_, u8>) {
        let (board, own, players) = (&self.board, &self.seats[seat], self.players());
        let from_own = |other| if other < seat { other + players - seat } else { other - seat };
        writer.phase(self.phase(), PHASES);
        writer.optional(self.next_slot());
        for role in self.roles() {
            writer.optional(role.map(from_own));
        }
        writer.counts([board.deals.into(), board.dealers_deck.cards().len()]);
        writer.amount(board.unbeaten.into());
        writer.amount(board.pot);
        for slot in 0..SLOTS {
            let (chips, is_there, is_face_up, card) = self.seen_prize(slot, seat);
            writer.amount(chips);
            writer.numbers([u8::from(is_there) + u8::from(is_face_up)]);
            writer.optional(card.map(Card::index));
        }
        // A card's code is 1 more than the place of its seat. Going from the last seat to the
        // first, it gains 1 at its own seat and at each that comes before it.
        let [mut holders, mut winners] = [BytePlane::default(); 2];
        let [mut shown, mut played, mut won] = [CardSet::EMPTY; 3];
        for seat in seats_from(seat, players).rev() {
            let player = &self.seats[seat];
            shown |= self.shown(player);
            played |= player.played;
            won |= player.won;
            holders = holders.add(shown | played, 1);
            winners = winners.add(won, 1);
        }
        // The codes are 1 in the hand, 2 set aside, 3 discarded and 4 on the table.
        let places = BytePlane::default().add(own.hand | board.discards, 1);
        writer.plane(places.add(own.set_aside | board.discards, 2).add(played, 4));
        writer.plane(holders);
        writer.plane(winners);
        for seat in seats_from(seat, players) {
            let player = &self.seats[seat];
            writer.amount(self.score(seat));
            writer.counts([player.hand.size(), player.set_aside.size()]);
        }
    }

    fn write_secrets(&self, writer: &mut ObservationWriter<'_, f32>) {
        writer.order(self.board.bankers_deck.cards());
        writer.order(self.board.dealers_deck.cards());
        let mut slots = [0; PLANE];
        for (slot, prize) in (1..).zip(&self.board.prizes) {
            if let Some(card) = prize.card {
                slots[card.index()] = slot;
            }
        }
        writer.bytes(&slots);
        for player in &self.seats {
            writer.cards(player.hand);
            writer.cards(player.set_aside);
        }
    }
}
