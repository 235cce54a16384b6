//! Dealing anew the cards that one seat has not seen.

use super::{CardLottery, SLOTS};
use crate::cards::{Bag, CardSet, Rng};
use crate::model::Phase;

pub(super) fn resample(position: &mut CardLottery, viewer: usize, rng: &mut impl Rng) {
    resample_dealers_cards(position, viewer, rng);
    let board = &mut position.board;
    let may_look = board.lookers.contains(viewer);
    let mut hidden = CardSet::from(board.bankers_deck.cards());
    let face_down = board.prizes.iter_mut().filter(|prize| !prize.is_face_up && !may_look);
    let mut places = [const { None }; SLOTS];
    for (place, card) in places.iter_mut().zip(face_down.filter_map(|prize| prize.card.as_mut())) {
        hidden |= CardSet::of(*card);
        *place = Some(card);
    }
    let mut bag = Bag::new(hidden);
    for card in places.into_iter().flatten().chain(board.bankers_deck.cards_mut()) {
        *card = bag.draw(rng);
    }
}

/// The prizes that have been called since the last deal. Nobody won them, so they are in no hand.
fn unwon(position: &CardLottery) -> CardSet {
    let called = match position.board.phase {
        Phase::Reveal => position.board.slot.into(),
        Phase::Deal => SLOTS,
        _ => 0,
    };
    let prizes = position.board.prizes[..called].iter();
    prizes.filter(|prize| prize.is_face_up).filter_map(|prize| prize.card).collect()
}

fn resample_dealers_cards(position: &mut CardLottery, viewer: usize, rng: &mut impl Rng) {
    let others = position.seats_from(viewer).skip(1);
    let mut hidden = CardSet::from(position.board.dealers_deck.cards());
    let mut hidden_in_hands = 0;
    for player in others.clone().map(|seat| &position.seats[seat]) {
        let unknown = player.hand - position.shown(player);
        hidden |= unknown | player.set_aside;
        hidden_in_hands += unknown.size();
    }
    let mut not_in_hands = hidden & unwon(position);
    if (hidden - not_in_hands).size() < hidden_in_hands {
        // Only a position set by hand can leave no other cards.
        not_in_hands = CardSet::EMPTY;
    }
    let mut bag = Bag::new(hidden - not_in_hands);
    for seat in others.clone() {
        let (hand, shown) = (position.seats[seat].hand, position.shown(&position.seats[seat]));
        position.seats[seat].hand = shown | bag.draw_set((hand - shown).size(), rng);
    }
    bag.add(not_in_hands);
    for seat in others {
        position.seats[seat].set_aside = bag.draw_set(position.seats[seat].set_aside.size(), rng);
    }
    position.board.dealers_deck.cards_mut().fill_with(|| bag.draw(rng));
}
