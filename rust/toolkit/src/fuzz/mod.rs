//! The engine's own fuzzer: random games with random configs, checked after every move.

mod checks;
#[cfg(test)]
mod planted;
mod random_game;
mod shrink;

use std::fmt::Write;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use cardrules::internal::{Explorable, FastRng, Progress, Scope, escape_controls, fast_streams};
use cardrules::{End, MoveKind, RefusalCode, Seed};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use checks::Check;
use random_game::RandomGame;

use crate::error::{Error, Result};
use crate::explore::Script;
use crate::parallel::run_on_threads;

/// A game that shows a fault after its last move.
struct Case<P: Explorable> {
    script: Script<P>,
    check: Check,
    message: String,
}

/// Something wrong with the engine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// The number of the game that first showed it.
    pub game: u64,
    /// What is wrong.
    pub message: String,
    /// A shrunk game that shows it after its last move.
    pub record: String,
}

/// What a run of the fuzzer reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FuzzReport {
    /// The games played.
    pub games: u64,
    /// The moves made and checked.
    pub moves: u64,
    /// How many there were of each kind.
    pub move_kinds: Vec<(MoveKind, u64)>,
    /// How often each refusal was given to the illegal moves that were tried.
    pub refusals: Vec<(RefusalCode, u64)>,
    /// The games that ended in each way.
    pub endings: Vec<(End, u64)>,
    /// The fault in the lowest-numbered game that had one.
    pub fault: Option<Fault>,
}

fn zeros<T: VariantArray + Copy>() -> Vec<(T, u64)> {
    T::VARIANTS.iter().map(|&variant| (variant, 0)).collect()
}

fn add<T>(totals: &mut [(T, u64)], more: &[(T, u64)]) {
    for (total, more) in totals.iter_mut().zip(more) {
        total.1 += more.1;
    }
}

impl Default for FuzzReport {
    fn default() -> Self {
        Self {
            games: 0,
            moves: 0,
            move_kinds: zeros(),
            refusals: zeros(),
            endings: zeros(),
            fault: None,
        }
    }
}

impl FuzzReport {
    /// The counts of both, and the earlier fault.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.games += other.games;
        self.moves += other.moves;
        add(&mut self.move_kinds, &other.move_kinds);
        add(&mut self.refusals, &other.refusals);
        add(&mut self.endings, &other.endings);
        self.fault = self.fault.into_iter().chain(other.fault).min_by_key(|fault| fault.game);
        self
    }
}

/// A game for [`fuzz`] to play.
#[derive(Clone, Copy)]
pub struct FuzzTarget(fn(u64, FastRng, &mut FuzzReport, &AtomicU64, &Progress));

impl FuzzTarget {
    /// The target for one game's rules.
    pub fn of<P: Explorable>() -> Self {
        Self(try_game::<P>)
    }
}

fn try_game<P: Explorable>(
    number: u64,
    mut rng: FastRng,
    report: &mut FuzzReport,
    first_fault: &AtomicU64,
    progress: &Progress,
) {
    report.games += 1;
    let config = Scope::<P>::default().draw(&mut rng);
    let Some(case) = RandomGame::run(config, &mut rng, report, progress) else { return };
    first_fault.fetch_min(number, Relaxed);
    let Case { script, message, .. } = shrink::shrink(case, progress);
    // The moves are written without being played, since playing them is what fails.
    let headers = script.start().to_record().expect("it has no moves");
    let mut record = format!("# {}\n{headers}", escape_controls(&message));
    for step in &script.steps {
        writeln!(record, "{}", step.entry).expect("a string takes any text");
    }
    report.fault = Some(Fault { game: number, message, record });
}

/// Plays the numbered games, taking the targets in turn, until the deadline or the first fault.
///
/// After every move it checks all invariants, that every listed move is accepted, and that a few
/// others are not. At intervals it tries every move, undo, saves, records, setups and samples.
/// With no deadline and no fault, the report is the same for any number of threads.
pub fn fuzz(
    targets: &[FuzzTarget],
    games: Range<u64>,
    deadline: Option<Instant>,
    seed: Seed,
    threads: usize,
    progress: &Progress,
) -> Result<FuzzReport> {
    if targets.is_empty() {
        return Err(Error::NothingToFuzz);
    }
    let (rng_of_game, first_fault) = (fast_streams(seed), AtomicU64::new(u64::MAX));
    let reports =
        run_on_threads(games, threads, progress, FuzzReport::default, |report, number| {
            if number > first_fault.load(Relaxed)
                || deadline.is_some_and(|end| Instant::now() >= end)
            {
                return ControlFlow::Break(());
            }
            let FuzzTarget(play) = targets[(number % targets.len() as u64) as usize];
            play(number, rng_of_game(number), report, &first_fault, progress);
            ControlFlow::Continue(())
        })?;
    Ok(reports.into_iter().fold(FuzzReport::default(), FuzzReport::merge))
}
