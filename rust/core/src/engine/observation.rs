//! A game as numbers, for learning agents.

use crate::cards::Card;
use crate::engine::{Position, View};
use crate::model::{Move, Phase};

/// A game's actions and observations. Both are fixed for good, since trained agents depend on them.
pub trait Learnable: Position {
    /// Every move that can be listed as legal, in the order of the action numbers.
    fn actions() -> Vec<Move>;

    /// Describes a view. The length depends only on the players and the options.
    fn encode(view: &View<Self>, features: &mut Features);

    /// What a seat sees, as numbers.
    fn observe(&self, seat: usize, features: &mut Features) {
        features.0.clear();
        Self::encode(&View::without_moves(self, Some(seat), 0, self.layout(Some(seat))), features);
    }
}

/// The numbers of an observation.
#[derive(Debug, Default)]
pub struct Features(pub Vec<f32>);

impl Features {
    /// 52 numbers, in the order of [`Card::all`]: how many of each card there are.
    pub(crate) fn cards(&mut self, cards: impl IntoIterator<Item = Card>) {
        let start = self.0.len();
        self.0.resize(start + 52, 0.0);
        cards.into_iter().for_each(|card| self.0[start + card.index()] += 1.0);
    }

    pub(crate) fn flags(&mut self, flags: impl IntoIterator<Item = bool>) {
        self.0.extend(flags.into_iter().map(f32::from));
    }

    pub(crate) fn counts(&mut self, counts: impl IntoIterator<Item = usize>) {
        self.0.extend(counts.into_iter().map(|count| count as f32));
    }

    pub(crate) fn amount(&mut self, amount: i64) {
        self.0.push(amount as f32);
    }

    pub(crate) fn phase(&mut self, phase: Phase, of: &[Phase]) {
        self.flags(of.iter().map(|&other| other == phase));
    }
}

impl<P: Position> View<P> {
    /// The viewer's own seat and then those to its left, so that one agent can play any seat.
    pub(crate) fn seats_from_own(&self) -> impl Iterator<Item = usize> + use<P> {
        let own = self.seat.unwrap_or(0);
        (own..self.players).chain(0..own)
    }
}
