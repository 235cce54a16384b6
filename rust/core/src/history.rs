//! The moves of a game, packed, with checkpoints from which to replay them.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::text::{is_blank, quote};
use crate::{Error, Move, Position, Result};

/// One move in a game's history. It prints as `seat: move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The seat that made it; `None` for the host.
    pub seat: Option<usize>,
    /// The move.
    pub mv: Move,
}

impl Entry {
    /// A seat's move.
    pub const fn by(seat: usize, mv: Move) -> Self {
        Self { seat: Some(seat), mv }
    }

    /// The host's move.
    pub const fn by_host(mv: Move) -> Self {
        Self { seat: None, mv }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seat {
            Some(seat) => write!(f, "{seat}: {}", self.mv),
            None => write!(f, "host: {}", self.mv),
        }
    }
}

impl FromStr for Entry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = |why: &str| Error::Notation(format!("{} {why}", quote(text)));
        let (seat, mv) = text
            .split_once([':', '：'])
            .ok_or_else(|| malformed("is not of the form 'seat: move', as in '0: turn'"))?;
        let (seat, mv) = (seat.trim_matches(is_blank), mv.trim_matches(is_blank).parse()?);
        if !seat.eq_ignore_ascii_case("host") {
            let seat =
                seat.parse().map_err(|_| malformed("must start with a seat number or 'host'"))?;
            Ok(Self::by(seat, mv))
        } else if matches!(mv, Move::Stop | Move::Shift) {
            Ok(Self::by_host(mv))
        } else {
            Err(malformed("is not the host's move: the host can only stop or shift"))
        }
    }
}

crate::text::serde_as_text!(Entry, "A move with its seat.", "^([0-9]+|host): ");

/// An entry that was legal, in three bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Packed {
    seat: u8,
    index: [u8; 2],
}

const HOST: u8 = u8::MAX;

impl Packed {
    #[inline(always)]
    fn new(entry: Entry) -> Self {
        let index = entry.mv.index().expect("a legal move has an index") as u16;
        Self { seat: entry.seat.map_or(HOST, |seat| seat as u8), index: index.to_le_bytes() }
    }

    fn unpack(&self) -> Entry {
        let seat = (self.seat != HOST).then_some(self.seat.into());
        Entry { seat, mv: Move::at(u16::from_le_bytes(self.index).into()) }
    }
}

/// A full run of moves, and the position after them. Copies of a game share these.
#[derive(Debug)]
struct Block<P> {
    moves: Vec<Packed>,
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
    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        if self.tail.len() == self.tail.capacity() {
            self.grow();
        }
        self.tail.push(Packed::new(entry));
    }

    /// Keeps the position after the last move, if a checkpoint is due.
    #[inline(always)]
    pub fn note_position(&mut self, after: &P) {
        if self.tail.len() == self.block_size {
            self.seal(after);
        }
    }

    #[cold]
    fn grow(&mut self) {
        // Doubling would leave a typical game's longest allocation half empty.
        let step =
            if self.blocks.is_some() { self.block_size } else { 72.max(self.tail.len() / 2) };
        self.tail.reserve_exact(step.min(self.block_size - self.tail.len()));
    }

    #[cold]
    fn seal(&mut self, after: &P) {
        let block = Block { moves: std::mem::take(&mut self.tail), after: after.clone() };
        Arc::make_mut(self.blocks.get_or_insert_default()).push(Arc::new(block));
    }

    pub fn pop(&mut self) -> Option<Entry> {
        if self.tail.is_empty() {
            self.tail = Arc::make_mut(self.blocks.as_mut()?).pop()?.moves.clone();
        }
        self.tail.pop().as_ref().map(Packed::unpack)
    }

    /// The entries after the first `skipped`.
    pub fn since(&self, skipped: usize) -> impl Iterator<Item = Entry> {
        let whole_blocks = (skipped / self.block_size).min(self.blocks().len());
        let runs = self.blocks()[whole_blocks..].iter().map(|block| &block.moves);
        let moves = runs.chain([&self.tail]).flatten();
        moves.skip(skipped - whole_blocks * self.block_size).map(Packed::unpack)
    }

    /// The latest checkpoint at or before a move count, with its own count.
    pub fn checkpoint(&self, move_count: usize) -> Option<(usize, &P)> {
        let whole_blocks = move_count / self.block_size;
        let block = self.blocks().get(whole_blocks.checked_sub(1)?)?;
        Some((whole_blocks * self.block_size, &block.after))
    }
}
