//! Dealing anew the cards that one seat has not seen.

use super::lacks::Gaps;
use super::{CardLottery, SLOTS, SeatSet};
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
    let (free, dealt_to) = deal_around_lacks(position, viewer, hidden - not_in_hands, rng);
    let mut bag = Bag::new(free);
    for seat in others.clone().filter(|&seat| !dealt_to.contains(seat)) {
        let (hand, shown) = (position.seats[seat].hand, position.shown(&position.seats[seat]));
        position.seats[seat].hand = shown | bag.draw_set((hand - shown).size(), rng);
    }
    bag.add(not_in_hands);
    for seat in others {
        position.seats[seat].set_aside = bag.draw_set(position.seats[seat].set_aside.size(), rng);
    }
    position.board.dealers_deck.cards_mut().fill_with(|| bag.draw(rng));
}

/// Deals first to the seats that are known to lack something. Returns the cards left, and those seats.
fn deal_around_lacks(
    position: &mut CardLottery,
    viewer: usize,
    pool: CardSet,
    rng: &mut impl Rng,
) -> (CardSet, SeatSet) {
    let others = position.seats_from(viewer).skip(1);
    let lacking = others.filter(|&seat| position.seats[seat].lacks.meets(pool));
    let seats: SeatSet = lacking.clone().collect();
    if seats.is_empty() {
        return (pool, seats);
    }
    let hands = lacking.map(|seat| {
        let player = &position.seats[seat];
        (seat, (player.hand - position.shown(player)).size(), player.lacks)
    });
    let Some(gaps) = Gaps::deal(pool, hands, rng) else { return (pool, SeatSet::EMPTY) };
    for seat in position.seats_from(0).filter(|&seat| seats.contains(seat)) {
        position.seats[seat].hand = position.shown(&position.seats[seat]);
    }
    for (seat, card) in gaps.dealt() {
        position.seats[seat].hand |= CardSet::of(card);
    }
    (gaps.free(), seats)
}
