//! The engine's own fuzzer: random games at random tables, checked after every move.

mod checks;
#[cfg(test)]
mod planted;
mod shrink;
mod trial;

use std::fmt::Write;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use checks::Check;
use shrink::Shrinker;
use trial::Trial;

use super::Scope;
use super::parallel::share_out;
use crate::cards::{FastRng, Seed};
use crate::engine::{Config, Game, Position, Progress};
use crate::model::{End, Entry, Error, MoveKind, RefusalCode, Result, escape_controls};

/// A game that shows a fault after its last move.
struct Case<P: Position> {
    config: Config<P>,
    seed: Seed,
    entries: Vec<Entry>,
    check: Check,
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
    totals.iter_mut().zip(more).for_each(|(total, more)| total.1 += more.1);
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
    pub fn of<P: Position>() -> Self {
        Self(try_game::<P>)
    }
}

fn try_game<P: Position>(
    number: u64,
    mut rng: FastRng,
    report: &mut FuzzReport,
    first_fault: &AtomicU64,
    progress: &Progress,
) {
    report.games += 1;
    let config = Scope::<P>::default().draw(&mut rng);
    let Some((case, message)) = Trial::run(config, usize::MAX, &mut rng, report, progress) else {
        return;
    };
    first_fault.fetch_min(number, Relaxed);
    let Shrinker { case, message, .. } = Shrinker::run(case, message, &mut rng, progress);
    // The moves are written without being played, since playing them is what fails.
    let mut record = format!("# {}\n", escape_controls(&message));
    record += &Game::from_seed(case.config, case.seed).to_record().expect("it has no moves");
    case.entries
        .iter()
        .for_each(|entry| writeln!(record, "{entry}").expect("a string takes any text"));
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
        return Err(Error::Setup("the fuzzer needs at least one game to play".into()));
    }
    let (rng_of_game, first_fault) = (seed.fast_streams(), AtomicU64::new(u64::MAX));
    let reports = share_out(games, threads, progress, FuzzReport::default, |report, number| {
        if number > first_fault.load(Relaxed) || deadline.is_some_and(|end| Instant::now() >= end) {
            return ControlFlow::Break(());
        }
        let FuzzTarget(play) = targets[(number % targets.len() as u64) as usize];
        play(number, rng_of_game(number), report, &first_fault, progress);
        ControlFlow::Continue(())
    })?;
    Ok(reports.into_iter().fold(FuzzReport::default(), FuzzReport::merge))
}
