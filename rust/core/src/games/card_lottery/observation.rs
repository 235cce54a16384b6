//! The lottery as numbers.

use super::CardLottery;
use crate::cards::Card;
use crate::engine::{Features, Learnable, View};
use crate::model::{CardOrPair, MAX_STAKE, Move, Phase};

/// Each card alone, then each two cards that go together, by the first and then the second.
fn groups(go_together: fn(Card, Card) -> bool) -> impl Iterator<Item = CardOrPair> {
    let pairs = Card::all().flat_map(move |first| {
        let partners =
            Card::all().filter(move |&second| first < second && go_together(first, second));
        partners.map(move |second| CardOrPair::two(first, second))
    });
    Card::all().map(CardOrPair::one).chain(pairs)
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

    fn encode(view: &View<Self>, features: &mut Features) {
        use Phase::*;
        let (layout, options) = (&view.layout, &view.options);
        features.phase(view.phase, &[Stake, Deal, Reveal, Lead, Answer, Follow, Over]);
        features.amount(layout.pot);
        features.counts([layout.deals, layout.dealers_deck_size, layout.unbeaten]);
        for cards in [&layout.hand, &layout.set_aside, &layout.discards] {
            features.cards(cards.iter().copied());
        }
        for (slot, prize) in layout.prizes.iter().enumerate() {
            let is_face_up = prize.is_some_and(|prize| prize.is_face_up);
            features.amount(prize.map_or(0, |prize| prize.chips));
            features.flags([prize.is_some(), is_face_up, layout.next_slot == Some(slot)]);
            features.cards(prize.and_then(|prize| prize.card));
        }
        for number in view.seats_from_own() {
            let seat = &layout.seats[number];
            let roles = [
                view.to_move.first().copied(),
                layout.leader,
                Some(options.dealer.into()),
                Some(options.banker.into()),
            ];
            features.amount(view.scores[number]);
            features.flags(roles.map(|role| role == Some(number)));
            features.counts([seat.hand_size, seat.set_aside_size]);
            for cards in [&seat.shown, &seat.played, &seat.won] {
                features.cards(cards.iter().copied());
            }
        }
    }
}
