//! A game that threads can share, taking and giving Python values.

use std::sync::MutexGuard;

use cardrules::internal::arguments::{bad_move_count, bad_seat};
use cardrules::internal::{Movers, events_of};
use cardrules::{AnyGame, Entry, Game, Move, Position, Refusal};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::convert::arguments::{self, entries, is_mapping, natural};
use crate::convert::builder::Builder;
use crate::convert::errors::{Failure, Result, illegal_move, show, wrong_type};
use crate::convert::frozen::{Interned, frozen};
use crate::convert::moves::{self, MoveList};
use crate::convert::{background, metadata, tuples};
use crate::cpython::{self, Object};
use crate::sync::Lock;

/// How many moves' events are built between two checks for Ctrl-C.
const MOVES_AT_A_TIME: usize = 256;
/// A game of more moves than this is written on another thread, so that Ctrl-C can stop it.
const LONG_GAME: usize = 1 << 20;

pub struct SharedGame<P: Position>(Lock<Game<P>>);

pub fn entry_to_python(py: Python<'_>, entry: Entry) -> PyResult<Object<'_>> {
    let parts =
        [entry.seat.into_bound_py_any(py)?, moves::object(py, entry.mv)?.into_bound_py_any(py)?];
    Ok(cpython::tuple(py, parts.into_iter())?.into_any())
}

impl<P: Position> SharedGame<P> {
    pub fn new(game: Game<P>) -> Self {
        Self(Lock::new(game))
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, Game<P>> {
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
    #[inline]
    pub fn seat(&self, value: &Object<'_>) -> Result<usize> {
        natural("seat", value)?.ok_or_else(|| self.bad_seat(value))
    }

    #[cold]
    fn bad_seat(&self, value: &Object<'_>) -> Failure {
        let shown = show(value);
        bad_seat(self.read(Position::players), &shown).into()
    }

    fn viewer(&self, value: Option<&Object<'_>>) -> Result<Option<usize>> {
        value.map(|value| self.seat(value)).transpose()
    }

    #[inline]
    pub fn move_count(&self, name: &str, value: Option<&Object<'_>>) -> Result<Option<usize>> {
        let count = |value| {
            natural(name, value)?.ok_or_else(|| {
                let shown = show(value);
                bad_move_count(name, self.lock().move_count(), &shown).into()
            })
        };
        value.map(count).transpose()
    }

    #[inline]
    pub fn to_move<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let game = self.lock();
        let movers = game.position().movers();
        let players = game.position().players();
        if movers == Movers::Some {
            let seats = game.position().to_move();
            drop(game);
            return tuples::of_seats(py, seats.into_iter());
        }
        drop(game);
        match movers {
            Movers::One(seat) => tuples::seat_alone(py, seat),
            Movers::Everyone => tuples::seats_below(py, players),
            _ => tuples::seats_below(py, 0),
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
        Ok(tuples::move_tuple(value.py(), &moves.0)?)
    }

    /// A `Move`, or a move's text.
    #[inline]
    fn mv(&self, value: &Object<'_>) -> Result<Move> {
        moves::extract(value).or_else(|failure| match value.cast::<PyString>() {
            // Read it again, for advice that names only this game's moves.
            Ok(text) => {
                let text = text.to_string_lossy();
                Ok(self.lock().parse_notation(&text)?)
            }
            Err(_) => Err(failure),
        })
    }

    pub fn parse(&self, seat: &Object<'_>, text: &Object<'_>) -> Result<Move> {
        let seat = self.seat(seat)?;
        let text = text.cast::<PyString>().map_err(|_| wrong_type("text", "a str", text))?;
        let text = text.to_string_lossy();
        Ok(self.lock().parse(seat, &text)?)
    }

    #[inline]
    pub fn play(
        &self,
        seat: &Object<'_>,
        mv: &Object<'_>,
        seen: Option<&Object<'_>>,
    ) -> Result<()> {
        let seat = self.seat(seat)?;
        let mv = self.mv(mv)?;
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
        let entry = Entry::by(self.seat(seat)?, self.mv(mv)?);
        let seen = self.move_count("seen", seen)?;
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
        if !is_mapping(moves)? {
            return Err(wrong_type("moves", "a dict of moves by seat", moves));
        }
        let entry = |(seat, mv): &(_, _)| Ok((self.seat(seat)?, self.mv(mv)?));
        let entries = entries(moves)?.iter().map(entry).collect::<Result<Vec<_>>>()?;
        let seed = arguments::seed(seed)?;
        let settled = self.lock().play_together(&entries, seed)?;
        let results = cpython::dict(py)?;
        for (seat, refusal) in settled {
            results
                .set_item(seat, refusal.map(|refusal| illegal_move(py, &refusal)).transpose()?)?;
        }
        Ok(results)
    }

    pub fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let game = self.snapshot();
        let entries = game.history().map(|entry| entry_to_python(py, entry));
        cpython::tuple(py, entries.collect::<PyResult<Vec<_>>>()?.into_iter())
    }

    pub fn view<'py>(&self, py: Python<'py>, seat: Option<&Object<'py>>) -> Result<Object<'py>> {
        let viewer = self.viewer(seat)?;
        let view = self.lock().view(viewer)?;
        Ok(frozen(py, &view)?)
    }

    pub fn events<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&Object<'py>>,
        since: Option<&Object<'py>>,
    ) -> Result<Object<'py>> {
        let viewer = self.viewer(seat)?;
        let since = self.move_count("since", since)?.unwrap_or(0);
        let live = self.lock();
        let until = live.move_count();
        if until <= since + MOVES_AT_A_TIME {
            let events = events_of(&live, viewer, since, MOVES_AT_A_TIME);
            drop(live);
            return Ok(frozen(py, &events?)?);
        }
        let game = live.clone();
        drop(live);
        let mut builder = Builder::new(py, Interned::default());
        let mut events = Vec::new();
        for start in (since..until).step_by(MOVES_AT_A_TIME) {
            cpython::check_signals(py)?;
            for event in &events_of(&game, viewer, start, MOVES_AT_A_TIME)? {
                events.push(builder.build(event)?);
            }
        }
        Ok(cpython::tuple(py, events.into_iter())?.into_any())
    }

    pub fn metadata<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let metadata = self.lock().metadata.clone();
        metadata::to_python(py, &metadata)
    }

    pub fn set_metadata(&self, value: &Object<'_>) -> Result<()> {
        let metadata = metadata::from_python(value)?;
        self.lock().metadata = metadata;
        Ok(())
    }

    /// The game as a save or a record.
    pub fn write(
        &self,
        py: Python<'_>,
        write: fn(&AnyGame) -> cardrules::Result<String>,
    ) -> Result<String>
    where
        AnyGame: From<Game<P>>,
    {
        let game = AnyGame::from(self.snapshot());
        background::run(py, game.move_count() > LONG_GAME, move |_| write(&game))
    }
}
