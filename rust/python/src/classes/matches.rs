//! `cardrules.Match`.

use cardrules::internal::arguments::MatchSettings;
use cardrules::internal::{LARGEST_NUMBER, Scoresheet};
use cardrules::{Match, Metadata, for_kind};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::games;
use crate::convert::arguments::{self, Optional, natural_in};
use crate::convert::background::load;
use crate::convert::errors::Result;
use crate::convert::frozen::frozen;
use crate::convert::{metadata, setup, tuples};
use crate::cpython::{self, New, Object, Reduced};
use crate::sync::{Lock, detached};

/// Games in a row: `games` of them or, in Racing Demon, until a total reaches `target_score`.
///
/// With both, the match ends at whichever comes first. Every deal follows from `seed`, and other
/// keywords are the first game's options. Play `match.game`, then call `next_game()`. With
/// `growing_demon`, whoever goes out has a card more in their demon from then on.
#[pyclass(name = "Match", module = "cardrules", frozen, weakref, generic)]
pub struct PyMatch(Lock<Parts>);

struct Parts {
    sheet: Scoresheet,
    metadata: Metadata,
    /// The caller plays on this object.
    game: Py<PyAny>,
}

impl Parts {
    fn of(py: Python<'_>, series: Match) -> PyResult<Self> {
        let (sheet, game, metadata) = Scoresheet::split(series);
        Ok(Self { sheet, metadata, game: games::to_python(py, game)?.unbind() })
    }

    fn whole(&self, py: Python<'_>) -> Match {
        let game = games::snapshot(self.game.bind(py)).ok().expect("a match holds a game");
        self.sheet.with(game, self.metadata.clone())
    }
}

impl PyMatch {
    pub fn of(py: Python<'_>, series: Match) -> PyResult<New<Self>> {
        Ok(New(Self(Lock::new(Parts::of(py, series)?))))
    }

    /// The match as it stands.
    pub fn snapshot(&self, py: Python<'_>) -> Match {
        self.0.lock().whole(py)
    }
}

#[pymethods]
impl PyMatch {
    #[new]
    #[pyo3(signature = (game, /, games = None, *, target_score = None, players = None, seed = None, growing_demon = Optional::OMITTED, **options))]
    #[pyo3(
        text_signature = "(game, /, games=None, *, target_score=None, players=4, seed=None, growing_demon=False, **options)"
    )]
    fn new(
        game: &Object<'_>,
        games: Option<&Object<'_>>,
        target_score: Option<&Object<'_>>,
        players: Option<&Object<'_>>,
        seed: Option<&Object<'_>>,
        growing_demon: Optional<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Result<New<Self>> {
        let kind = games::kind(game)?;
        if options.map_or(Ok(false), |options| options.contains("decks"))? {
            return Err(cardrules::Error::from(cardrules::Conflict::MatchWithDecks).into());
        }
        let limit = |name, value: Option<_>| {
            value.map(|value| natural_in(name, value, 1..=LARGEST_NUMBER)).transpose()
        };
        let settings = MatchSettings {
            games: limit("games", games)?,
            target_score: limit("target_score", target_score)?,
            seed: arguments::seed(seed)?,
            growing_demon: growing_demon.is_set("growing_demon")?,
        };
        let series = for_kind!(kind, P => {
            settings.start(setup::config::<P>(setup::players::<P>(players)?, options)?)?
        });
        Ok(Self::of(game.py(), series)?)
    }

    /// The game in play, or the one just finished.
    // Not called `game`, for which PyO3 would take the same symbol as for `get_game`.
    #[getter(game)]
    fn present_game(&self, py: Python<'_>) -> Py<PyAny> {
        self.0.lock().game.clone_ref(py)
    }

    /// The number of the present game, from 1.
    #[getter]
    fn game_number(&self, py: Python<'_>) -> u64 {
        self.snapshot(py).game_number()
    }

    /// A copy of the game with this number, from 1, as it ended or as it now stands.
    fn get_game<'py>(&self, number: &Object<'py>) -> Result<Object<'py>> {
        let (py, series) = (number.py(), self.snapshot(number.py()));
        let number = natural_in("number", number, 1..=series.game_number())?;
        Ok(games::to_python(py, detached(py, || series.get_game(number))?)?)
    }

    /// The most games that will be played.
    #[getter]
    fn games(&self, py: Python<'_>) -> Option<u64> {
        self.snapshot(py).games()
    }

    /// The total that ends the match.
    #[getter]
    fn target_score(&self, py: Python<'_>) -> Option<u64> {
        self.snapshot(py).target_score()
    }

    /// The scores of each finished game, leaving out any that ended before its play began.
    #[getter]
    fn results<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        frozen(py, &self.snapshot(py).results())
    }

    /// Each seat's total over the finished games.
    #[getter]
    fn totals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        tuples::of_scores(py, &self.snapshot(py).totals())
    }

    /// Each team's total over the finished games, by team number; None without teams.
    #[getter]
    fn team_totals<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        frozen(py, &self.snapshot(py).team_totals())
    }

    /// Whether the last game has ended.
    #[getter]
    fn is_over(&self, py: Python<'_>) -> bool {
        self.snapshot(py).is_over()
    }

    /// The seats with the highest total, or in the teams with the highest.
    ///
    /// It is empty until the match is over, and if no game counted.
    #[getter]
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        tuples::of_seats(py, self.snapshot(py).winners().into_iter())
    }

    /// The host's own JSON data, kept in saves. Assign a dict to change it.
    #[getter]
    fn metadata<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let metadata = self.0.lock().metadata.clone();
        metadata::to_python(py, &metadata)
    }

    #[setter]
    fn set_metadata(&self, value: &Object<'_>) -> Result<()> {
        let metadata = metadata::from_python(value)?;
        self.0.lock().metadata = metadata;
        Ok(())
    }

    /// Deals the next game, once this one is over, and returns it.
    ///
    /// Any keywords change those options, from that game on.
    #[pyo3(signature = (**changes))]
    fn next_game(&self, py: Python<'_>, changes: Option<&Bound<'_, PyDict>>) -> Result<Py<PyAny>> {
        let kind = self.snapshot(py).game().kind();
        let changes = for_kind!(kind, P => setup::options_given::<P>(changes)?);
        let mut parts = self.0.lock();
        let mut series = parts.whole(py);
        series.next_game_with(changes)?;
        let earlier = std::mem::replace(&mut *parts, Parts::of(py, series)?);
        let game = parts.game.clone_ref(py);
        // Letting a game go may call back its weak references.
        drop(parts);
        drop(earlier);
        Ok(game)
    }

    /// An independent match at the same point.
    fn copy(&self, py: Python<'_>) -> PyResult<New<Self>> {
        Self::of(py, self.snapshot(py))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<New<Self>> {
        self.copy(py)
    }

    /// The match as a save. It includes every hidden card, and the seed of the later deals.
    ///
    /// A `brief` one keeps only the scores of the finished games.
    #[pyo3(signature = (*, brief = Optional::OMITTED), text_signature = "($self, *, brief=False)")]
    fn to_json(&self, py: Python<'_>, brief: Optional<'_>) -> Result<String> {
        let write = if brief.is_set("brief")? { Match::to_brief_json } else { Match::to_json };
        let series = self.snapshot(py);
        Ok(detached(py, || write(&series))?)
    }

    /// The match in a save. Every game in it is played again, so its score is true.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: &Object<'_>) -> Result<New<Self>> {
        Ok(Self::of(text.py(), load(text, Match::from_json)?)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        Ok(cpython::reduce_to_save(&py.get_type::<Self>(), self.to_json(py, Optional::OMITTED)?)?)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> bool {
        self.snapshot(py) == other.snapshot(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let series = self.snapshot(py);
        let (kind, number) = (series.game().kind(), series.game_number());
        let totals = cpython::repr(self.totals(py)?.as_any())?;
        let totals: &str = totals.extract()?;
        Ok(format!("<Match of {kind:?} game_number={number} totals={totals}>"))
    }
}
