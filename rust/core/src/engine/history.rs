//! The moves of a game, packed, with checkpoints from which to replay them.

use std::ops::Range;
use std::sync::Arc;

use crate::cards::{Card, CardSet};
use crate::engine::Position;
use crate::model::{Entry, Move};

/// An entry that was legal, in three bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Packed {
    seat: u8,
    index: [u8; 2],
}

const HOST: u8 = u8::MAX;

impl Packed {
    #[inline]
    fn new(entry: Entry) -> Self {
        let index = entry.mv.index().expect("a legal move has an index") as u16;
        Self { seat: entry.seat.map_or(HOST, |seat| seat as u8), index: index.to_le_bytes() }
    }

    fn unpack(&self) -> Entry {
        let seat = (self.seat != HOST).then_some(self.seat.into());
        Entry { seat, mv: Move::at(u16::from_le_bytes(self.index).into()) }
    }

    fn contested_card(&self) -> Option<Card> {
        self.unpack().mv.contested_card()
    }
}

/// A full block of moves, and the position after them as a checkpoint. Copies of a game share
/// these.
#[derive(Debug)]
struct Block<P> {
    moves: Vec<Packed>,
    /// The cards that those moves played to the centre.
    contested: CardSet,
    after: P,
}

#[derive(Clone, Debug)]
pub(crate) struct History<P> {
    blocks: Option<Arc<Vec<Arc<Block<P>>>>>,
    tail: Vec<Packed>,
    block_size: usize,
}

impl<P: Position> History<P> {
    pub fn new(players: usize) -> Self {
        // Longer blocks for bigger positions keep the checkpoints to a few bytes a move.
        Self { blocks: None, tail: Vec::new(), block_size: 64 * players.max(4) }
    }

    fn blocks(&self) -> &[Arc<Block<P>>] {
        self.blocks.as_ref().map_or(&[], |blocks| blocks)
    }

    pub fn len(&self) -> usize {
        self.blocks().len() * self.block_size + self.tail.len()
    }

    /// Adds a move. The position that it leads to must be [noted](Self::note_position) next.
    #[inline]
    pub fn push(&mut self, entry: Entry) {
        if self.tail.len() == self.tail.capacity() {
            self.grow();
        }
        self.tail.push(Packed::new(entry));
    }

    /// Keeps the position after the last move, if a checkpoint is due.
    #[inline]
    pub fn note_position(&mut self, after: &P) {
        if self.tail.len() == self.block_size {
            self.seal(after);
        }
    }

    #[cold]
    fn grow(&mut self) {
        // Grow in small steps, since doubling would leave a typical game's list half empty.
        let step =
            if self.blocks.is_some() { self.block_size } else { 72.max(self.tail.len() / 2) };
        self.tail.reserve_exact(step.min(self.block_size - self.tail.len()));
    }

    #[cold]
    fn seal(&mut self, after: &P) {
        let moves = std::mem::take(&mut self.tail);
        let contested = moves.iter().filter_map(Packed::contested_card).collect();
        let block = Block { moves, contested, after: after.clone() };
        Arc::make_mut(self.blocks.get_or_insert_default()).push(Arc::new(block));
    }

    pub fn pop(&mut self) -> Option<Entry> {
        if self.tail.is_empty() {
            self.tail = Arc::make_mut(self.blocks.as_mut()?).pop()?.moves.clone();
        }
        self.tail.pop().as_ref().map(Packed::unpack)
    }

    /// Keeps only the first `len` moves.
    pub fn truncate(&mut self, len: usize) {
        let whole_blocks = len / self.block_size;
        if let Some(blocks) = self.blocks.as_mut().filter(|blocks| whole_blocks < blocks.len()) {
            self.tail = blocks[whole_blocks].moves.clone();
            *blocks = Arc::new(blocks[..whole_blocks].to_vec());
        }
        self.tail.truncate(len - whole_blocks * self.block_size);
    }

    /// The entries after the first `skipped`.
    pub fn since(&self, skipped: usize) -> impl Iterator<Item = Entry> {
        let whole_blocks = (skipped / self.block_size).min(self.blocks().len());
        let runs = self.blocks()[whole_blocks..].iter().map(|block| &block.moves);
        let moves = runs.chain([&self.tail]).flatten();
        moves.skip(skipped - whole_blocks * self.block_size).map(Packed::unpack)
    }

    /// For each block in which `card` goes to the centre after the first `skipped` moves, the range
    /// of moves from the first such play to the last.
    pub fn plays_of(&self, card: Card, skipped: usize) -> Vec<Range<usize>> {
        let blocks = self.blocks().iter().enumerate().skip(skipped / self.block_size);
        let runs = blocks.filter(|(_, block)| block.contested.contains(card));
        let runs = runs.map(|(number, block)| (number, &block.moves));
        let span = |(number, moves): (usize, &Vec<Packed>)| {
            let numbered = (number * self.block_size..).zip(moves);
            let mut plays = numbered
                .filter(|(at, packed)| *at >= skipped && packed.contested_card() == Some(card))
                .map(|(at, _)| at);
            let first = plays.next()?;
            Some(first..plays.last().unwrap_or(first) + 1)
        };
        runs.chain([(self.blocks().len(), &self.tail)]).filter_map(span).collect()
    }

    /// The latest checkpoint at or before a move count, with its own count.
    pub fn checkpoint(&self, move_count: usize) -> Option<(usize, &P)> {
        let whole_blocks = move_count / self.block_size;
        let block = self.blocks().get(whole_blocks.checked_sub(1)?)?;
        Some((whole_blocks * self.block_size, &block.after))
    }
}
