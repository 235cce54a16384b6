//! Receivers of generated moves. Each game has one move generator, and the sink decides whether its
//! moves are listed, counted or picked from.

use std::ops::Range;

use crate::cards::{Card, CardSet};
use crate::model::{CardOrPair, Move};

/// Receives legal moves in order. Whole groups arrive at once so that a sink can skip them.
pub trait MoveSink {
    /// One move.
    fn one(&mut self, mv: Move);

    /// A move for each of these cards.
    #[inline]
    fn each_card(&mut self, cards: CardSet, make: impl Fn(Card) -> Move) {
        for card in cards {
            self.one(make(card));
        }
    }

    /// A move for each pair of one rank among these cards, ordered by the first card and then the
    /// second.
    #[inline]
    fn pairs(&mut self, cards: CardSet, make: impl Fn(CardOrPair) -> Move) {
        self.block(
            || cards.pair_count(),
            |sink| {
                for first in cards.with_later_partner() {
                    for second in cards.later_partners(first) {
                        sink.one(make(CardOrPair::two(first, second)));
                    }
                }
            },
        );
    }

    /// The moves that `fill` gives, which `count` can count without making them.
    #[inline]
    fn block(&mut self, _count: impl FnOnce() -> usize, fill: impl FnOnce(&mut Self)) {
        fill(self);
    }

    /// A move for each of these numbers.
    #[inline]
    fn each_number(&mut self, numbers: Range<u16>, make: impl Fn(u16) -> Move) {
        for number in numbers {
            self.one(make(number));
        }
    }
}

impl MoveSink for Vec<Move> {
    #[inline]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }
}

#[derive(Default)]
pub(crate) struct Count {
    pub total: usize,
    /// The last move passed to `one`, with the total just after it.
    alone: Option<(Move, usize)>,
}

impl Count {
    /// The move at this index, if it is the one kept in `alone`. It often is, which saves a second
    /// pass.
    #[inline]
    pub fn known_at(&self, place: usize) -> Option<Move> {
        self.alone.filter(|&(_, total)| total == place + 1).map(|(mv, _)| mv)
    }
}

impl MoveSink for Count {
    #[inline]
    fn one(&mut self, mv: Move) {
        self.total += 1;
        self.alone = Some((mv, self.total));
    }

    #[inline]
    fn each_card(&mut self, cards: CardSet, _: impl Fn(Card) -> Move) {
        self.total += cards.size();
    }

    #[inline]
    fn each_number(&mut self, numbers: Range<u16>, _: impl Fn(u16) -> Move) {
        self.total += numbers.len();
    }

    #[inline]
    fn block(&mut self, count: impl FnOnce() -> usize, _: impl FnOnce(&mut Self)) {
        self.total += count();
    }
}

/// Keeps only the move at one index.
pub(crate) struct Nth {
    /// Wraps below zero once the move is found, so that no later one matches.
    to_skip: usize,
    pub found: Option<Move>,
}

impl Nth {
    pub fn new(place: usize) -> Self {
        Self { to_skip: place, found: None }
    }

    #[inline]
    fn group(&mut self, size: usize, pick: impl FnOnce(usize) -> Option<Move>) {
        if self.to_skip < size {
            self.found = pick(self.to_skip);
        }
        self.to_skip = self.to_skip.wrapping_sub(size);
    }
}

impl MoveSink for Nth {
    #[inline]
    fn one(&mut self, mv: Move) {
        self.group(1, |_| Some(mv));
    }

    #[inline]
    fn each_card(&mut self, cards: CardSet, make: impl Fn(Card) -> Move) {
        self.group(cards.size(), |place| cards.into_iter().nth(place).map(make));
    }

    #[inline]
    fn each_number(&mut self, mut numbers: Range<u16>, make: impl Fn(u16) -> Move) {
        self.group(numbers.len(), |place| numbers.nth(place).map(make));
    }

    #[inline]
    fn block(&mut self, count: impl FnOnce() -> usize, fill: impl FnOnce(&mut Self)) {
        if self.found.is_none() {
            match count() {
                size if self.to_skip < size => fill(self),
                size => self.to_skip = self.to_skip.wrapping_sub(size),
            }
        }
    }
}
