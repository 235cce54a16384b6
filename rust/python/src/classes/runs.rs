//! The native half of `cardrules.simulate` and `cardrules.fuzz`.
//!
//! Python drives a run a little at a time, so that its bots and its progress function are called by
//! Python itself, on the caller's thread.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cardrules::internal::Progress;
use cardrules::{Bot, GameKind, Move, Seed, for_kind};
use cardrules_toolkit::{Chooser, FuzzTarget, ResumableSimulation, SimulationStatus};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::totals::{Counts, Totals};
use super::{bots, games};
use crate::convert::arguments::{self, natural_in, seconds};
use crate::convert::background::Background;
use crate::convert::errors::{Failure, Result};
use crate::convert::{moves, setup};
use crate::cpython::{New, Object, own_list};
use crate::sync::Lock;

pub const MAX_GAMES: u64 = 1 << 48;

/// Which games to play, and how: `cardrules._runs.Run`.
#[derive(FromPyObject)]
pub struct Run<'py>(u64, u64, Object<'py>, Option<Object<'py>>);

impl Run<'_> {
    fn read(&self) -> Result<(Range<u64>, Seed, usize)> {
        let Self(first, games, seed, threads) = self;
        let threads = arguments::threads(threads.as_ref())?;
        Ok((*first..first.saturating_add(*games), arguments::seed(Some(seed))?, threads))
    }
}

/// The number of games that a caller asks for, checked.
#[pyfunction]
pub fn game_count(games: &Object<'_>) -> Result<u64> {
    natural_in("games", games, 1..=MAX_GAMES)
}

type Resume =
    Box<dyn FnMut(Option<Move>, &Progress) -> cardrules_toolkit::Result<SimulationStatus> + Send>;

enum Work {
    OnThreads(Background<Counts>),
    /// With a Python bot. Resuming may take long if a built-in one searches.
    Resumable {
        resume: Resume,
        may_search: bool,
    },
}

/// A run in progress.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Job {
    progress: Arc<Progress>,
    /// It is taken out for each `resume`, and put back unless the run has ended.
    work: Lock<Option<Work>>,
}

impl Job {
    fn on_threads(
        work: impl FnOnce(&Progress) -> cardrules_toolkit::Result<Counts> + Send + 'static,
    ) -> Result<Self> {
        let progress = Arc::default();
        let work = Work::OnThreads(Background::start(Arc::clone(&progress), work)?);
        Ok(Self { progress, work: Lock::new(Some(work)) })
    }
}

#[pymethods]
impl Job {
    /// Goes on for a moment, given the move that was last asked for. It returns the `Totals` at the
    /// end, a sample and a seat when a Python bot is to move, and otherwise `None`.
    fn resume<'py>(
        &self,
        py: Python<'py>,
        answer: Option<&Object<'py>>,
    ) -> Result<Option<Object<'py>>> {
        let answer = answer.map(moves::extract).transpose()?;
        let work = self.work.lock().take().filter(|_| !self.progress.is_cancelled());
        let totals = |counts| Ok(Some(New(Totals(counts)).into_bound_py_any(py)?));
        let (work, question) = match work.ok_or_else(|| Failure::state("the run has ended"))? {
            Work::OnThreads(mut work) => match work.poll(py)? {
                Some(counts) => return totals(counts),
                None => (Work::OnThreads(work), None),
            },
            Work::Resumable { mut resume, may_search } => {
                let advance = move |progress: &Progress| Ok((resume(answer, progress)?, resume));
                let (status, resume) = if may_search {
                    Background::start(Arc::clone(&self.progress), advance)?.wait(py)?
                } else {
                    advance(&self.progress)?
                };
                let question = match status {
                    SimulationStatus::Done(tally) => return totals(Counts::Simulation(tally)),
                    SimulationStatus::NeedsMove(sample, seat) => {
                        Some((games::to_python(py, *sample)?, seat))
                    }
                    SimulationStatus::Paused => None,
                };
                (Work::Resumable { resume, may_search }, question)
            }
        };
        *self.work.lock() = Some(work);
        Ok(question.map(|question| New(question).into_bound_py_any(py)).transpose()?)
    }

    #[getter]
    fn games_done(&self) -> u64 {
        self.progress.done()
    }

    fn cancel(&self) {
        self.progress.cancel();
    }
}

/// A built-in bot, or `None` for a Python bot.
type Seated<'py> = Option<bots::BotArguments<'py>>;

/// Starts playing whole games: one job or, with Python bots, one for each thread asked for.
#[pyfunction]
pub fn simulate<'py>(
    game: &Object<'py>,
    players: Option<&Object<'py>>,
    options: &Bound<'py, PyDict>,
    #[pyo3(from_py_with = own_list)] bots: Option<Vec<Seated<'py>>>,
    run: Run<'py>,
) -> Result<New<Vec<Job>>> {
    let chooser = |seated: &Seated<'py>| match seated {
        Some(bot) => bot.read().map(Chooser::Bot),
        None => Ok(Chooser::Caller),
    };
    let given =
        bots.map(|bots| bots.iter().map(chooser).collect::<Result<Vec<_>>>()).transpose()?;
    for_kind!(games::kind(game)?, P => {
        let config = setup::config::<P>(setup::players::<P>(players)?, Some(options))?;
        let choosers = given.unwrap_or_else(|| vec![Chooser::Bot(Bot::Random); config.players()]);
        let (games, seed, threads) = run.read()?;
        if !choosers.contains(&Chooser::Caller) {
            let job = Job::on_threads(move |progress| {
                cardrules_toolkit::simulate(config, &choosers, games, seed, threads, progress).map(Counts::Simulation)
            });
            return Ok(New(vec![job?]));
        }
        let may_search = choosers.iter().any(|chooser| matches!(chooser, Chooser::Bot(Bot::Search { .. })));
        let count = games.end - games.start;
        let jobs = if run.3.is_some() { count.clamp(1, threads as u64) } else { 1 };
        let first_of = |job| games.start + count * job / jobs;
        (0..jobs).map(|job| {
            let mut simulation = ResumableSimulation::new(config, choosers.clone(), first_of(job)..first_of(job + 1), seed)?;
            let resume: Resume = Box::new(move |answer, progress| simulation.resume(answer, progress));
            let work = Lock::new(Some(Work::Resumable { resume, may_search }));
            Ok(Job { progress: Arc::default(), work })
        }).collect::<Result<_>>().map(New)
    })
}

/// Starts fuzzing the game of this class, or with none all of them.
#[pyfunction]
pub fn fuzz(
    game: Option<&Object<'_>>,
    time: Option<&Object<'_>>,
    run: Run<'_>,
) -> Result<New<Job>> {
    let kinds = match game {
        Some(game) => vec![games::kind(game)?],
        None => GameKind::ALL.to_vec(),
    };
    let targets: Vec<_> =
        kinds.into_iter().map(|kind| for_kind!(kind, P => FuzzTarget::of::<P>())).collect();
    let deadline = match time.map(|time| seconds("seconds", time)).transpose()? {
        Some(time) if time > 0.0 && time < 1e9 => {
            Some(Instant::now() + Duration::from_secs_f64(time))
        }
        Some(_) => {
            return Err(Failure::setup("seconds must be above 0 and below a billion"));
        }
        None => None,
    };
    let (games, seed, threads) = run.read()?;
    Job::on_threads(move |progress| {
        cardrules_toolkit::fuzz(&targets, games, deadline, seed, threads, progress)
            .map(Counts::Fuzz)
    })
    .map(New)
}
