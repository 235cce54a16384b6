//! The race as numbers.

use super::RacingDemon;
use crate::cards::{Card, OwnedCard};
use crate::engine::{Features, Learnable, View};
use crate::model::{MAX_COLUMNS, Move, Phase};

fn faces<'a>(cards: impl IntoIterator<Item = &'a OwnedCard>) -> impl Iterator<Item = Card> {
    cards.into_iter().map(|owned| owned.card)
}

impl Learnable for RacingDemon {
    fn actions() -> Vec<Move> {
        let mut moves = vec![Move::Ready, Move::Turn, Move::Out];
        moves.extend(Card::all().map(Move::Centre));
        for column in 0..MAX_COLUMNS as u16 {
            moves.extend(Card::all().map(|card| Move::Column(card, column)));
        }
        moves
    }

    fn encode(view: &View<Self>, features: &mut Features) {
        features.phase(view.phase, &[Phase::Ready, Phase::Race, Phase::Over]);
        features.cards(faces(view.layout.centre.iter().filter_map(|pile| pile.last())));
        for number in view.seats_from_own() {
            let seat = &view.layout.seats[number];
            features.amount(view.scores[number]);
            features.flags([seat.is_ready]);
            features.counts([seat.demon_size, seat.stock_size, seat.waste_size]);
            features.cards(faces(&seat.demon_top));
            for depth in 0..view.options.turn_size.into() {
                features.cards(faces(seat.waste.iter().nth_back(depth)));
            }
            seat.columns.iter().for_each(|column| features.cards(faces(column)));
        }
    }
}
