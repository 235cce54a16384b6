//! Chooses a mutant at run time. It is added only to the copy of the crate that holds the mutants.

use std::fs::File;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A file that every process shares with the tool. Its first number is the mutant that is switched
/// on, or 0. Each later one is set when the function of that number runs.
static BOARD: LazyLock<&[AtomicU32]> = LazyLock::new(|| {
    let path = std::env::var_os("MUTANTS_BOARD").expect("tools/mutants runs this build");
    let file = File::options().read(true).write(true).open(path).unwrap();
    let map = Box::leak(Box::new(memmap2::MmapRaw::map_raw(&file).unwrap()));
    // SAFETY: the map starts at a page and is never unmapped.
    unsafe { std::slice::from_raw_parts(map.as_ptr().cast(), map.len() / 4) }
});

/// Notes that a function has run, and gives the mutant that is switched on.
#[inline(never)]
pub fn enter(function: usize) -> u32 {
    let board = *BOARD;
    board[function].store(1, Relaxed);
    board[0].load(Relaxed)
}

/// Tells the compiler a mutant's item type, so that it reports a wrong one inside the mutant.
pub fn items<T, I: Iterator<Item = T>>(items: I) -> I {
    items
}
