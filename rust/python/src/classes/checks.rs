//! The native half of `cardrules.check`, and of the search and shrinking in `cardrules.testing`.

use cardrules::internal::{Explorable, Scope};
use cardrules::{AnyGame, Config, Entry, Game, Seed, for_game, for_kind};
use cardrules_toolkit::{self as toolkit, Breadth, Goal, Ignored, Instruction, SearchSettings};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::games::{self, Exposed, snapshot};
use super::shared_game::entry_to_python;
use crate::convert::builder::plain;
use crate::convert::errors::{Failure, Result};
use crate::convert::moves::{self, PyMove};
use crate::convert::{arguments, setup};
use crate::cpython::{New, Object, own_list};
use crate::sync::{Lock, detached};

type Entries<'py> = Vec<Object<'py>>;
type StartAndEntries<'py> = New<(Object<'py>, Entries<'py>)>;

fn entries_to_python(py: Python<'_>, entries: Vec<Entry>) -> PyResult<Entries<'_>> {
    entries.into_iter().map(|entry| entry_to_python(py, entry)).collect()
}

fn goal<P: Explorable>(name: &str) -> Result<Goal> {
    let refuse = || Failure::setup(format!("{} has no such goal", P::NAME));
    Goal::named::<P>(name).ok_or_else(refuse)
}

/// The names of the moments of a game's class.
#[pyfunction]
pub fn moment_names(game: &Object<'_>) -> Result<New<Vec<&'static str>>> {
    Ok(New(for_kind!(games::kind(game)?, P => toolkit::moment_names::<P>())))
}

/// Each number of moves after which a game was at a phase, an ending or a moment.
#[pyfunction]
pub fn move_counts_at(game: &Object<'_>, name: &str) -> Result<New<Vec<usize>>> {
    let played = snapshot(game)?;
    let goal = for_kind!(played.kind(), P => goal::<P>(name))?;
    Ok(New(detached(game.py(), || for_game!(&played, played => goal.move_counts(played)))))
}

/// A copy of a game, with up to so many more moves.
#[pyfunction]
#[pyo3(signature = (game, moves, seed, *, host_moves=false, pile_numbers=false))]
pub fn play_on<'py>(
    game: &Object<'py>,
    moves: usize,
    seed: u64,
    host_moves: bool,
    pile_numbers: bool,
) -> Result<Object<'py>> {
    let breadth = Breadth { host_moves, pile_numbers, ..Breadth::default() };
    let mut copy = snapshot(game)?;
    detached(game.py(), || {
        for_game!(&mut copy, copy => toolkit::play_on(copy, moves, breadth, seed.into()));
    });
    Ok(games::to_python(game.py(), copy)?)
}

/// Illegal moves of a seat, most of which are nearly legal.
#[pyfunction]
pub fn near_misses(game: &Object<'_>, seat: usize, seed: u64) -> Result<New<Vec<Py<PyMove>>>> {
    let misses = for_game!(snapshot(game)?, game => {
        game.check_seat(seat)?;
        toolkit::near_misses(game.position(), seat, seed.into())
    });
    Ok(New(misses.into_iter().map(|mv| moves::object(game.py(), mv)).collect::<PyResult<_>>()?))
}

/// A sampler of either game.
trait AnySampler: Send + Sync {
    fn game(&self, seed: Seed) -> AnyGame;

    fn game_reaching(&self, name: &str, max_moves: usize, seed: Seed) -> Result<Option<AnyGame>>;
}

impl<P: Explorable> AnySampler for toolkit::Sampler<P>
where
    AnyGame: From<Game<P>>,
{
    fn game(&self, seed: Seed) -> AnyGame {
        self.game(seed).into()
    }

    fn game_reaching(&self, name: &str, max_moves: usize, seed: Seed) -> Result<Option<AnyGame>> {
        Ok(self.game_reaching(goal::<P>(name)?, max_moves, seed).map(AnyGame::from))
    }
}

/// Games that reach rare situations, with the players and options of a given game.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Sampler(Box<dyn AnySampler>);

#[pymethods]
impl Sampler {
    #[new]
    fn new(game: &Object<'_>, games: usize) -> Result<New<Self>> {
        for_game!(snapshot(game)?, given => {
            let config = Config::of(given.position());
            Ok(New(Self(Box::new(detached(game.py(), || toolkit::Sampler::new(config, games))))))
        })
    }

    fn game<'py>(&self, py: Python<'py>, seed: u64) -> PyResult<Object<'py>> {
        games::to_python(py, self.0.game(seed.into()))
    }

    fn game_reaching<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        max_moves: usize,
        seed: u64,
    ) -> Result<Option<Object<'py>>> {
        let game = self.0.game_reaching(name, max_moves, seed.into())?;
        Ok(game.map(|game| games::to_python(py, game)).transpose()?)
    }
}

/// Test games, one by one.
#[pyclass(module = "cardrules._native", frozen)]
pub struct TestGames(Lock<Box<dyn toolkit::TestGames>>);

impl TestGames {
    fn new(test_games: Box<dyn toolkit::TestGames>) -> Self {
        Self(Lock::new(test_games))
    }
}

#[pymethods]
impl TestGames {
    /// A game at its start, and the moves to send.
    fn next_game<'py>(&self, py: Python<'py>) -> PyResult<Option<StartAndEntries<'py>>> {
        let Some(test_game) = detached(py, || self.0.lock().next_game()) else {
            return Ok(None);
        };
        let start = games::to_python(py, test_game.start)?;
        Ok(Some(New((start, entries_to_python(py, test_game.entries)?))))
    }

    fn failed(&self, sent: usize) {
        self.0.lock().failed(sent, None);
    }
}

/// The games that a check may send, and what it passes over.
#[pyclass(module = "cardrules._native", frozen)]
pub struct CheckPlan {
    settings: SearchSettings,
    ignored: Ignored,
    exported: TestGames,
}

#[pymethods]
impl CheckPlan {
    #[new]
    fn new(
        game: &Object<'_>,
        players: &Object<'_>,
        options: &Bound<'_, PyDict>,
        breadth: &Object<'_>,
        seed: &Object<'_>,
        #[pyo3(from_py_with = own_list)] ignore: Vec<String>,
    ) -> Result<New<Self>> {
        let flag = |name| arguments::flag(name, &breadth.get_item(name)?);
        let breadth = Breadth {
            any_options: flag("any_options")?,
            positions: flag("positions")?,
            any_moves: flag("any_moves")?,
            pile_numbers: flag("pile_numbers")?,
            host_moves: flag("host_moves")?,
            ..Breadth::default()
        };
        let (kind, seed) = (games::kind(game)?, arguments::seed(Some(seed))?);
        let settings = for_kind!(kind, P => {
            let scope = setup::scope::<P>(Some(players), Some(options))?;
            let players = scope.plain().map(|config| config.players()).collect();
            let options = setup::options_given::<P>(Some(options))?;
            SearchSettings { kind, players, options, breadth, seed }
        });
        let ignored = Ignored::named(&ignore)?;
        let exported = TestGames::new(settings.search(&ignored, 0)?);
        Ok(New(Self { settings, ignored, exported }))
    }

    /// The next game, as a line of test vectors.
    fn next_vectors(&self, py: Python<'_>, with_views: bool) -> Option<String> {
        detached(py, || toolkit::vectors(&mut **self.exported.0.lock(), &self.ignored, with_views))
    }
}

/// Smaller games with these players and options, given that these moves fail from the game's start.
#[pyfunction]
pub fn shrinker<'py>(
    game: &Object<'py>,
    #[pyo3(from_py_with = own_list)] entries: Vec<(Option<usize>, Object<'py>)>,
    #[pyo3(from_py_with = own_list)] players: Vec<usize>,
    options: &Bound<'py, PyDict>,
) -> Result<Option<New<TestGames>>> {
    for_kind!(snapshot(game)?.kind(), P => {
        let start = P::shared(game).ok_or_else(|| games::not_a_game(game))?.snapshot();
        let entry = |(seat, mv): (Option<usize>, Object<'_>)| {
            if let Some(seat) = seat {
                start.check_seat(seat)?;
            }
            Ok(Entry { seat, mv: moves::extract(&mv)? })
        };
        let entries = entries.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
        let fixed = setup::options_given::<P>(Some(options))?;
        let scope = Scope::new(|size| players.contains(&size), fixed)?;
        Ok(detached(game.py(), || toolkit::shrinker(&start, &entries, scope)).map(TestGames::new).map(New))
    })
}

/// A game's moves, with near misses between them.
#[pyfunction]
pub fn with_probes<'py>(game: &Object<'py>, seed: &Object<'_>) -> Result<New<Entries<'py>>> {
    let seed = arguments::seed(Some(seed))?;
    let entries = for_game!(snapshot(game)?, game => toolkit::with_probes(&game, seed));
    Ok(New(entries_to_python(game.py(), entries)?))
}

/// A check in progress.
#[pyclass(module = "cardrules._native", frozen)]
pub struct Checker(Lock<toolkit::Checker>);

#[pymethods]
impl Checker {
    /// Plays up to so many games of the search, or else replays one game.
    #[new]
    fn new(
        plan: &CheckPlan,
        games: u64,
        replay: Option<&Object<'_>>,
        keep_going: &Object<'_>,
    ) -> Result<New<Self>> {
        let (ignored, keeps_going) =
            (plan.ignored.clone(), arguments::flag("keep_going", keep_going)?);
        let checker = match replay {
            Some(game) => toolkit::Checker::replaying(&snapshot(game)?, ignored, keeps_going)?,
            None => {
                toolkit::Checker::searching(plan.settings.clone(), ignored, games, keeps_going)?
            }
        };
        Ok(New(Self(Lock::new(checker))))
    }

    /// "restart", "done", or a line to send.
    fn next_instruction(&self, py: Python<'_>) -> String {
        match detached(py, || self.0.lock().next_instruction()) {
            Instruction::Send(line) => line,
            Instruction::Restart => "restart".into(),
            Instruction::Done => "done".into(),
        }
    }

    fn receive(&self, line: &str) {
        self.0.lock().receive(line);
    }

    fn broke_down(&self, why: &str, worth_shrinking: bool) {
        self.0.lock().broke_down(why, worth_shrinking);
    }

    fn move_on(&self) {
        self.0.lock().move_on();
    }

    #[getter]
    fn moves(&self) -> u64 {
        self.0.lock().moves()
    }

    #[getter]
    fn is_searching(&self) -> bool {
        self.0.lock().is_searching()
    }

    #[getter]
    fn findings(&self) -> usize {
        self.0.lock().findings()
    }

    fn report<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let report = self.0.lock().report();
        plain(py, &report)
    }
}
