//! Finding out that a batch does not fit in memory, before a failed allocation aborts the process.

use std::hint::black_box;

use cardrules::internal::Learnable;
use memmap2::MmapMut;

use super::episode::Episode;
use crate::error::{Error, Result};

/// The allocator's own use for a position's allocations.
const GAME_OVERHEAD: usize = 64;
/// A shard without its games, but with the options that they share.
const MAX_SHARD_BYTES: usize = 4096;
/// For the small allocations that follow.
const SPARE_BYTES: usize = 4 << 20;
/// Well above a thread's stack, which is 2 MiB.
const THREAD_BYTES: usize = 8 << 20;

/// An upper bound on a batch's bytes, given those of one game's rows in the arrays.
pub(super) fn for_batch<P: Learnable>(
    games: usize,
    shard_games: usize,
    players: usize,
    row_bytes: usize,
) -> usize {
    let game = size_of::<Episode<P>>() + players * P::SEAT_BYTES + GAME_OVERHEAD + row_bytes;
    let shards = games.div_ceil(shard_games) * MAX_SHARD_BYTES;
    games.saturating_mul(game).saturating_add(shards + SPARE_BYTES)
}

/// A position cannot report that its allocation failed. So the memory is first asked for in one
/// piece, and given back untouched.
pub(super) fn check_free(bytes: usize) -> Result<()> {
    // The compiler would remove an allocation that is never used.
    black_box(reserve::<u8>(bytes)?);
    Ok(())
}

/// This asks the system itself, since a new thread cannot use memory that the allocator has kept.
pub(super) fn check_room_for_thread() -> Result<()> {
    match MmapMut::map_anon(THREAD_BYTES) {
        Ok(_) => Ok(()),
        Err(_) => Err(Error::NoMemory { bytes: THREAD_BYTES }),
    }
}

/// An empty vector with room for so many items.
pub(super) fn reserve<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    match items.try_reserve_exact(count) {
        Ok(()) => Ok(items),
        Err(_) => Err(Error::NoMemory { bytes: count.saturating_mul(size_of::<T>()) }),
    }
}
