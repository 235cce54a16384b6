//! The numbers of a game's moves.

use std::ops::Range;

use cardrules::internal::{COMMON_MOVE_COUNT, Learnable, MoveSink, ObservationWriter, move_index};
use cardrules::{Move, Position};

/// The action that makes no move. Every game's moves are numbered after it.
pub(crate) const WAIT: usize = 0;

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
        let mut numbers = vec![WAIT as u16; COMMON_MOVE_COUNT];
        for (number, mv) in (0..).zip(&moves) {
            if let Some(index) = mv.and_then(move_index) {
                numbers[index] = number;
            }
        }
        Self { moves, numbers }
    }

    /// Each action's move; `None` for waiting.
    pub fn moves(&self) -> &[Option<Move>] {
        &self.moves
    }

    /// A move's action, if the game has one. All the centre piles that take a card share one.
    #[inline]
    pub fn number(&self, mv: Move) -> Option<usize> {
        let mv = match mv {
            Move::CentreOn(card, _) => Move::Centre(card),
            _ => mv,
        };
        Some(usize::from(self.numbers[move_index(mv)?])).filter(|&number| number != WAIT)
    }

    /// Writes a seat's observation, and its mask into zeros.
    pub fn observe<P: Learnable>(
        &self,
        position: &P,
        seat: usize,
        observation: &mut [f32],
        mask: &mut [i8],
    ) {
        observe(self, position, seat, observation, mask);
    }

    /// The same with the compact observation.
    pub fn observe_compact<P: Learnable>(
        &self,
        position: &P,
        seat: usize,
        observation: &mut [u8],
        mask: &mut [i8],
    ) {
        position.observe_compact(seat, &mut ObservationWriter::new(observation));
        self.mark_legal(position, seat, mask, &mut ActionList::NONE.clone());
    }

    /// Sets a 1 for each action that a seat may take, in a mask of zeros, and lists those actions.
    #[inline(always)]
    pub(crate) fn mark_legal<P: Position>(
        &self,
        position: &P,
        seat: usize,
        mask: &mut [i8],
        allowed: &mut ActionList,
    ) {
        allowed.listed = ActionList::NONE.listed;
        let mut marker =
            Marker { numbers: &self.numbers, mask, listed: &mut allowed.listed, count: 0 };
        if may_wait(position, seat) {
            marker.mark(WAIT);
        }
        position.generate(seat, &mut marker);
        allowed.count = marker.count as u16;
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn observe<P: Learnable>(
    actions: &Actions,
    position: &P,
    seat: usize,
    observation: &mut [f32],
    mask: &mut [i8],
) {
    position.observe(seat, &mut ObservationWriter::new(observation));
    actions.mark_legal(position, seat, mask, &mut ActionList::NONE.clone());
}

/// How many actions [`ActionList`] lists. Nearly every mask has fewer.
const LISTED: usize = 31;

/// The first actions that a mask allows, so that picking or checking one seldom needs the position.
#[derive(Clone, Debug)]
pub(crate) struct ActionList {
    /// Waiting comes first, and then the moves in their order. Actions that do not fit overwrite
    /// the last place, so that marking one needs no branch.
    listed: [u16; LISTED + 1],
    count: u16,
}

impl ActionList {
    pub const NONE: Self = Self { listed: [u16::MAX; LISTED + 1], count: 0 };

    /// Of all that are allowed, listed or not.
    #[inline]
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// The action at a place below the count, if the list reaches so far.
    #[inline]
    pub fn get(&self, place: usize) -> Option<usize> {
        self.listed[..LISTED].get(place).map(|&action| action.into())
    }

    /// Whether one of the game's actions is in the list. One that is not may still be allowed.
    #[inline]
    pub fn lists(&self, action: usize) -> bool {
        // `any` would stop at a match, and so could not compare them all at once.
        self.listed.iter().fold(false, |found, &listed| found | (listed == action as u16))
    }
}

/// Only in a race may a seat that has a move wait.
#[inline]
pub(crate) fn may_wait<P: Position>(position: &P, seat: usize) -> bool {
    P::IS_RACE || !position.has_move(seat)
}

struct Marker<'a> {
    numbers: &'a [u16],
    mask: &'a mut [i8],
    listed: &'a mut [u16; LISTED + 1],
    count: usize,
}

impl Marker<'_> {
    #[inline(always)]
    fn number(&self, mv: Move) -> usize {
        self.numbers[move_index(mv).expect("a legal move has an index")].into()
    }

    #[inline]
    fn mark(&mut self, action: usize) {
        self.mask[action] = 1;
        self.listed[self.count.min(LISTED)] = action as u16;
        self.count += 1;
    }
}

impl MoveSink for Marker<'_> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.mark(self.number(mv));
    }

    /// Moves that differ only in their number have neighbouring actions.
    #[inline]
    fn each_number(&mut self, numbers: Range<u16>, make: impl Fn(u16) -> Move) {
        if !numbers.is_empty() {
            let first = self.number(make(numbers.start));
            for action in first..first + numbers.len() {
                self.mark(action);
            }
        }
    }
}
