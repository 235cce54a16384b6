//! The arrays through which a batch and its caller exchange data.
//!
//! Each is one block of memory that never moves, with a row for each game. A shard owns its own
//! rows, so threads write side by side with no lock, and the caller reads the block as a whole.

use std::sync::Arc;

use bytemuck::Pod;
use bytes::{Bytes, BytesMut};

use super::memory;
use crate::error::{Error, Result};

const CACHE_LINE: usize = 64;

/// One of a batch's arrays, for a caller that can use an address. It keeps the memory alive.
#[derive(Clone, Debug)]
pub struct Array {
    /// What it holds.
    pub name: &'static str,
    /// NumPy's code for the type of its items, which are in the machine's byte order.
    pub item: &'static str,
    /// The number of games, and then the length of a row unless that is a single item.
    pub shape: Vec<usize>,
    address: usize,
    _block: Arc<BytesMut>,
}

impl Array {
    /// The address of the first row, which stays valid as long as this `Array` does.
    ///
    /// # Safety
    ///
    /// The address aliases memory that the batch borrows mutably during `reset`, `step` and `pick`.
    /// Nothing may read or write through it during those calls: that would be a data race.
    ///
    /// Between calls any bytes may be written. The batch reads only `actions`, and checks each.
    #[expect(unsafe_code)]
    pub unsafe fn address(&self) -> usize {
        self.address
    }
}

/// Some neighbouring rows of an array.
pub(super) struct Rows {
    bytes: BytesMut,
    row_bytes: usize,
}

impl Rows {
    fn split_to(&mut self, rows: usize) -> Self {
        Self { bytes: self.bytes.split_to(rows * self.row_bytes), ..*self }
    }

    #[inline]
    pub fn items<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.bytes)
    }

    #[inline]
    pub fn row<T: Pod>(&mut self, at: usize) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.bytes[at * self.row_bytes..][..self.row_bytes])
    }
}

/// The rows that some games have in every array.
pub(super) struct Arrays {
    pub actions: Rows,
    pub observations: Rows,
    pub masks: Rows,
    pub rewards: Rows,
    pub terminations: Rows,
    pub truncations: Rows,
    pub seats: Rows,
    pub ended: Rows,
    pub scores: Rows,
    pub winners: Rows,
}

/// A type of item, by NumPy's code and its size in bytes.
#[derive(Clone, Copy)]
pub(super) struct Item(&'static str, usize);

impl Item {
    pub const F32: Self = Self("f4", 4);
    pub const U8: Self = Self("u1", 1);
    const BOOL: Self = Self("b1", 1);
    const F64: Self = Self("f8", 8);
    const I8: Self = Self("i1", 1);
    const I64: Self = Self("i8", 8);
}

impl Arrays {
    /// An upper bound on one game's bytes in all the arrays.
    pub fn row_bytes(players: usize, actions: usize, (item, length): (Item, usize)) -> usize {
        let Item(_, item_bytes) = item;
        // Two arrays have an item for each seat, and six have a single item.
        item_bytes * length + actions + (2 * players + 6) * size_of::<i64>()
    }

    /// The arrays of a whole batch, and where they lie.
    pub fn new(
        games: usize,
        players: usize,
        actions: usize,
        (item, length): (Item, usize),
    ) -> Result<(Self, Vec<Array>)> {
        let mut list = Vec::new();
        let mut array = |name, Item(item, size), row: Option<usize>| {
            let row_bytes = size * row.unwrap_or(1);
            let (block, mut bytes) = aligned_zeros(games.saturating_mul(row_bytes))?;
            let shape = [games].into_iter().chain(row).collect();
            let address = bytes.as_mut_ptr().expose_provenance();
            list.push(Array { name, item, shape, address, _block: block.into() });
            Ok::<_, Error>(Rows { bytes, row_bytes })
        };
        let arrays = Self {
            actions: array("actions", Item::I64, None)?,
            observations: array("observations", item, Some(length))?,
            masks: array("masks", Item::I8, Some(actions))?,
            rewards: array("rewards", Item::F64, None)?,
            terminations: array("terminations", Item::BOOL, None)?,
            truncations: array("truncations", Item::BOOL, None)?,
            seats: array("seats", Item::I64, None)?,
            ended: array("ended", Item::BOOL, None)?,
            scores: array("scores", Item::I64, Some(players))?,
            winners: array("winners", Item::BOOL, Some(players))?,
        };
        Ok((arrays, list))
    }

    /// Clears what is written only for a game that ends.
    pub fn clear_endings(&mut self) {
        let Self { rewards, terminations, truncations, ended, scores, winners, .. } = self;
        for rows in [rewards, terminations, truncations, ended, scores, winners] {
            rows.bytes.fill(0);
        }
    }

    /// Takes the rows of the first games away.
    pub fn split_to(&mut self, games: usize) -> Self {
        Self {
            actions: self.actions.split_to(games),
            observations: self.observations.split_to(games),
            masks: self.masks.split_to(games),
            rewards: self.rewards.split_to(games),
            terminations: self.terminations.split_to(games),
            truncations: self.truncations.split_to(games),
            seats: self.seats.split_to(games),
            ended: self.ended.split_to(games),
            scores: self.scores.split_to(games),
            winners: self.winners.split_to(games),
        }
    }
}

/// Some padding, and zeros that start at a cache line. Either keeps the whole block alive.
fn aligned_zeros(length: usize) -> Result<(BytesMut, BytesMut)> {
    let padded = length.saturating_add(CACHE_LINE);
    let mut block = memory::reserve::<u8>(padded)?;
    block.resize(padded, 0);
    let mut block = BytesMut::from(Bytes::from(block));
    let padding = block.split_to(CACHE_LINE - block.as_ptr().addr() % CACHE_LINE);
    Ok((padding, block.split_to(length)))
}
