//! The numbers of a game's moves.

use crate::engine::{Learnable, MoveSink, Position};
use crate::model::Move;

/// The action that makes no move. Every game's moves are numbered after it.
const WAIT: usize = 0;

/// One game's action numbers.
pub struct Actions {
    moves: Vec<Option<Move>>,
    /// By [`Move::index`].
    numbers: Vec<u16>,
}

impl Actions {
    /// The actions of this game.
    pub fn of<P: Learnable>() -> Self {
        let moves: Vec<_> = [None].into_iter().chain(P::actions().into_iter().map(Some)).collect();
        let mut numbers = vec![WAIT as u16; Move::COMMON_COUNT];
        for (number, mv) in (0..).zip(&moves) {
            mv.and_then(Move::index).into_iter().for_each(|index| numbers[index] = number);
        }
        Self { moves, numbers }
    }

    /// Each action's move; `None` for waiting.
    pub fn moves(&self) -> &[Option<Move>] {
        &self.moves
    }

    /// Sets a 1 for each action that a seat may take, in a mask of zeros. Only in a race may a
    /// seat that has a move wait.
    pub fn mark_legal<P: Position>(&self, position: &P, seat: usize, mask: &mut [u8]) {
        mask[WAIT] = u8::from(P::IS_RACE || !position.has_move(seat));
        position.generate(seat, &mut Marker { numbers: &self.numbers, mask });
    }
}

struct Marker<'a> {
    numbers: &'a [u16],
    mask: &'a mut [u8],
}

impl MoveSink for Marker<'_> {
    #[inline]
    fn one(&mut self, mv: Move) {
        let index = mv.index().expect("a legal move has an index");
        self.mask[usize::from(self.numbers[index])] = 1;
    }
}
