//! A game that threads can share, taking and giving Python values.
//!
//! Python is never called while the lock is held: it could run any code, and so ask for the lock
//! again or wait for a thread that has.

use cardrules::{Entry, Error, Game, Metadata, Move, Movers, Position, Refusal, read_setup};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyMappingProxy, PyTuple};
use serde_json::Value;
use spin::Yield;
use spin::mutex::{SpinMutex, SpinMutexGuard};

use crate::arguments::{self, Object, natural};
use crate::errors::{Result, illegal_move, show, wrong_type};
use crate::moves::{self, MoveList, PyMove};
use crate::{json, kept, shapes};

/// The lock is taken only under the GIL, so nobody waits for it, and the cheapest kind serves.
pub struct Shared<P: Position>(SpinMutex<Game<P>, Yield>);

pub fn new_game<P: Position>(
    players: Option<&Object<'_>>,
    seed: Option<&Object<'_>>,
    decks: Option<&Object<'_>>,
    options: Option<&Bound<'_, PyDict>>,
) -> Result<Game<P>> {
    let config = arguments::config(arguments::players::<P>(players)?, options)?;
    match (decks, seed) {
        (None, _) => Ok(Game::from_seed(config, arguments::seed(seed)?)),
        (Some(decks), None) => Ok(Game::from_decks(config, &arguments::decks(decks)?)?),
        _ => {
            Err(Error::Setup("a deal comes from a seed or from decks: give only one".into()).into())
        }
    }
}

pub fn game_from_position<P: Position>(
    position: &Object<'_>,
    players: Option<&Object<'_>>,
    seed: Option<&Object<'_>>,
    options: Option<&Bound<'_, PyDict>>,
) -> Result<Game<P>> {
    position.cast::<PyMapping>().map_err(|_| wrong_type("position", "a dict", position))?;
    let setup = json::from_python("position", position, json::Cards::AsText)?;
    let listed = setup["seats"].as_array().map(Vec::len).filter(|&seats| seats > 0);
    let players =
        arguments::players::<P>(players)?.or(listed.map(|seats| seats.max(*P::PLAYERS.start())));
    let config = arguments::config(players, options)?;
    let seed = arguments::seed(seed)?;
    Ok(position.py().detach(|| Game::from_position(config, &read_setup(&setup)?, seed))?)
}

pub fn entry_to_python(py: Python<'_>, entry: Entry) -> PyResult<(Option<usize>, Py<PyMove>)> {
    Ok((entry.seat, moves::object(py, entry.mv)?))
}

impl<P: Position> Shared<P> {
    pub fn new(game: Game<P>) -> Self {
        Self(SpinMutex::new(game))
    }

    #[inline]
    pub fn lock(&self) -> SpinMutexGuard<'_, Game<P>, Yield> {
        self.0.lock()
    }

    /// Reads something from the present position.
    #[inline]
    pub fn read<T>(&self, read: impl FnOnce(&P) -> T) -> T {
        read(self.lock().position())
    }

    /// A copy to work on, with the lock free again.
    pub fn snapshot(&self) -> Game<P> {
        self.lock().clone()
    }

    /// A number that the core will check against the table's size.
    #[inline(always)]
    pub fn seat(&self, value: &Object<'_>) -> Result<usize> {
        kept::small_int(value).map_or_else(|| self.unusual_seat(value), Ok)
    }

    #[cold]
    fn unusual_seat(&self, value: &Object<'_>) -> Result<usize> {
        natural("seat", value)?.ok_or_else(|| {
            let shown = show(value);
            self.lock().bad_seat(&shown).into()
        })
    }

    fn viewer(&self, value: Option<&Object<'_>>) -> Result<Option<usize>> {
        value.map(|value| self.seat(value)).transpose()
    }

    #[inline]
    fn move_count(&self, name: &str, value: Option<&Object<'_>>) -> Result<Option<usize>> {
        let count = |value| {
            natural(name, value)?.ok_or_else(|| {
                let shown = show(value);
                self.lock().bad_move_count(name, &shown).into()
            })
        };
        value.map(count).transpose()
    }

    #[inline]
    pub fn to_move<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let game = self.lock();
        let (movers, players) = (game.position().movers(), game.position().players());
        if movers == Movers::Some {
            let seats = game.position().to_move();
            drop(game);
            return PyTuple::new(py, seats);
        }
        drop(game);
        match movers {
            Movers::One(seat) => kept::seat_alone(py, seat),
            Movers::Everyone => kept::seats_below(py, players),
            _ => kept::seats_below(py, 0),
        }
    }

    #[inline]
    pub fn legal_moves<'py>(&self, value: &Object<'py>) -> Result<Bound<'py, PyTuple>> {
        let seat = self.seat(value)?;
        let mut moves = MoveList::default();
        {
            let game = self.lock();
            game.check_seat(seat)?;
            game.position().generate(seat, &mut moves);
        }
        Ok(kept::move_tuple(value.py(), &moves.0)?)
    }

    #[inline]
    pub fn play(
        &self,
        seat: &Object<'_>,
        mv: &Object<'_>,
        seen: Option<&Object<'_>>,
    ) -> Result<()> {
        let (seat, mv) = (self.seat(seat)?, moves::extract(mv)?);
        if seen.is_none() {
            return Ok(self.lock().play(seat, mv)?);
        }
        let seen = self.move_count("seen", seen)?;
        Ok(self.lock().submit(Entry::by(seat, mv), seen)?)
    }

    #[inline]
    pub fn refusal(
        &self,
        seat: &Object<'_>,
        mv: &Object<'_>,
        seen: Option<&Object<'_>>,
    ) -> Result<Option<Refusal>> {
        let (entry, seen) =
            (Entry::by(self.seat(seat)?, moves::extract(mv)?), self.move_count("seen", seen)?);
        Ok(self.lock().why_illegal(entry, seen)?)
    }

    pub fn play_as_host(&self, mv: Move) -> Result<()> {
        Ok(self.lock().submit(Entry::by_host(mv), None)?)
    }

    pub fn play_together<'py>(
        &self,
        moves: &Object<'py>,
        seed: Option<&Object<'py>>,
    ) -> Result<Bound<'py, PyDict>> {
        let py = moves.py();
        let by_seat = moves
            .cast::<PyMapping>()
            .map_err(|_| wrong_type("moves", "a dict of moves by seat", moves))?;
        let entry = |item: Object<'py>| {
            let (seat, mv): (Object<'py>, Object<'py>) = item.extract()?;
            Ok((self.seat(&seat)?, moves::extract(&mv)?))
        };
        let entries = by_seat.items()?.into_iter().map(entry).collect::<Result<Vec<_>>>()?;
        let seed = arguments::seed(seed)?;
        let settled = self.lock().play_together(&entries, seed)?;
        let results = PyDict::new(py);
        for (seat, refusal) in settled {
            results
                .set_item(seat, refusal.map(|refusal| illegal_move(py, &refusal)).transpose()?)?;
        }
        Ok(results)
    }

    pub fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let game = self.snapshot();
        PyTuple::new(
            py,
            game.history().map(|entry| entry_to_python(py, entry)).collect::<PyResult<Vec<_>>>()?,
        )
    }

    pub fn plain_view<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&Object<'py>>,
    ) -> Result<Object<'py>> {
        let viewer = self.viewer(seat)?;
        let view = self.lock().view(viewer)?;
        Ok(shapes::plain(py, &view)?)
    }

    pub fn plain_events<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&Object<'py>>,
        since: Option<&Object<'py>>,
    ) -> Result<Object<'py>> {
        let (viewer, since) = (self.viewer(seat)?, self.move_count("since", since)?);
        let events = self.lock().events(viewer, since.unwrap_or(0))?;
        Ok(shapes::plain(py, &events)?)
    }

    /// Each viewer's events. Equal events, and equal lists, are converted once and shared.
    pub fn plain_news<'py>(
        &self,
        viewers: &[Option<Object<'py>>],
        since: &Object<'py>,
    ) -> Result<Vec<Bound<'py, PyList>>> {
        let py = since.py();
        let viewers =
            viewers.iter().map(|seat| self.viewer(seat.as_ref())).collect::<Result<Vec<_>>>()?;
        let since = self.move_count("since", Some(since))?.unwrap_or(0);
        let mut game = self.lock();
        let news = viewers
            .iter()
            .map(|&viewer| game.events(viewer, since))
            .collect::<cardrules::Result<Vec<_>>>();
        drop(game);
        let (mut events_made, mut lists_made) = (Vec::new(), Vec::new());
        let news = news?;
        let list = |events| {
            shapes::reusing(&mut lists_made, events, |events: &Vec<_>| {
                let mut convert = |event| {
                    shapes::reusing(&mut events_made, event, |event| shapes::plain(py, event))
                };
                PyList::new(py, events.iter().map(&mut convert).collect::<PyResult<Vec<_>>>()?)
            })
        };
        Ok(news.iter().map(list).collect::<PyResult<_>>()?)
    }

    pub fn metadata<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let metadata = self.lock().metadata.clone();
        let fields = shapes::plain(py, metadata.fields().unwrap_or(&serde_json::Map::new()))?;
        Ok(PyMappingProxy::new(py, fields.cast()?))
    }

    pub fn set_metadata(&self, value: &Object<'_>) -> Result<()> {
        let Value::Object(fields) = json::from_python("metadata", value, json::Cards::Refused)?
        else {
            return Err(wrong_type("metadata", "a dict", value));
        };
        self.lock().metadata = Metadata::new(fields)?;
        Ok(())
    }

    pub fn summary(&self, class: &str) -> String {
        let game = self.lock();
        let (players, phase) = (game.position().players(), <&str>::from(game.position().phase()));
        format!("<{class} players={players} move_count={} phase={phase}>", game.move_count())
    }
}
