//! Players that use only what their seat knows.

mod search;

use std::str::FromStr;

use crate::random::FastRng;
use crate::text::{quote, suggestion};
use crate::{Error, Game, Move, MoveSink, Position, Progress, Result, Seed};

/// A game's rules of thumb. They must read nothing that the seat cannot see.
pub trait Strategy: Position {
    /// How good a legal move looks. A move rated below 0 is made only when there is no other.
    fn rate(&self, seat: usize, mv: Move) -> i32;

    /// Whether playouts could tell this seat's moves apart.
    fn rewards_search(&self) -> bool {
        true
    }

    /// The best rated of a seat's moves, the first of equals.
    #[inline]
    fn greedy_move(&self, seat: usize) -> Option<Move> {
        let mut best = Best { rate: |mv| self.rate(seat, mv), found: None, rating: i32::MIN };
        self.generate(seat, &mut best);
        best.found
    }
}

struct Best<F> {
    rate: F,
    found: Option<Move>,
    rating: i32,
}

impl<F: Fn(Move) -> i32> MoveSink for Best<F> {
    #[inline]
    fn one(&mut self, mv: Move) {
        let rating = (self.rate)(mv);
        if rating > self.rating {
            (self.found, self.rating) = (Some(mv), rating);
        }
    }
}

/// A built-in player. Its choices are repeatable, and free to improve between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Any legal move, uniformly.
    Random,
    /// The game's rules of thumb.
    Greedy,
    /// Monte Carlo over samples.
    Search {
        /// The playouts for one move. By default, as many as take about the same time at any table.
        playouts: Option<u32>,
    },
}

impl FromStr for Bot {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "random" => Ok(Self::Random),
            "greedy" => Ok(Self::Greedy),
            "search" => Ok(Self::Search { playouts: None }),
            _ => {
                let nearest = suggestion(name, ["random", "greedy", "search"].into_iter());
                let known = "the bots are 'random', 'greedy' and 'search'";
                Err(Error::Setup(format!("unknown bot {}{nearest}; {known}", quote(name))))
            }
        }
    }
}

impl Bot {
    /// The bot's move for a seat. It follows from the seed, from `choices_made`, which should
    /// count up from call to call, and from what the seat knows.
    pub fn choose<P: Strategy>(
        self,
        game: &Game<P>,
        seat: usize,
        seed: Seed,
        choices_made: u64,
        progress: &Progress,
    ) -> Result<Move> {
        game.check_seat(seat)?;
        let mv = self.pick(game.position(), seat, &mut seed.fast_streams()(choices_made), progress);
        mv.ok_or_else(|| Error::Setup(format!("seat {seat} has no legal move to choose from")))
    }

    #[inline]
    pub(crate) fn pick(
        self,
        position: &impl Strategy,
        seat: usize,
        rng: &mut FastRng,
        progress: &Progress,
    ) -> Option<Move> {
        match self {
            Self::Random => position.random_move(seat, rng),
            Self::Greedy => position.greedy_move(seat),
            Self::Search { playouts } => search::choose(position, seat, playouts, rng, progress),
        }
    }
}
