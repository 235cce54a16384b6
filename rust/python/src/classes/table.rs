//! `cardrules.Table`.

use cardrules::internal::LARGEST_NUMBER;
use cardrules::{Error, Hosted, Mail, Table, TableSettings};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use super::matches::PyMatch;
use super::{bots, games};
use crate::convert::arguments::{
    self, Optional, entries, flag, is_mapping, natural, natural_in, seconds,
};
use crate::convert::background::load;
use crate::convert::errors::{Result, class_name, wrong_class};
use crate::convert::{mail, metadata};
use crate::cpython::Object;
use crate::sync::{Lock, detached};

/// A referee for one game or match, with no sockets, threads or clock of its own.
///
/// Each call takes the time, in seconds on any clock, and returns `(seat, message)` pairs to send,
/// with the seat `None` for the spectators. Receivers may share a message or its parts, so do not
/// change one. After each call, set a timer to call `tick` at `wake_at`.
///
/// The table plays on a copy of `game`. `bots` gives the bot of each seat that starts without a
/// person, and `seed` decides ties and the bots' choices. The other keywords are:
///
/// - `window`: how long a move in the race may be held back, so that faster connections do not win.
/// - `hold`: which moves wait for the window: "all", or only those to the "centre".
/// - `bot_delay`: a bot's mean time for a move, or a dict of them by seat.
/// - `move_time`: how long a person may take before a bot plays for them; None for no limit.
/// - `idle_time`: how long a race may go without progress before a shift; None for no limit.
/// - `max_shifts`: how many shifts in a row the table calls before it stops the game.
/// - `pause`: the time between the games of a match.
/// - `suspend_when_empty`: whether the table is suspended while no person has a seat.
/// - `with_views`: whether events come with the view after them, for clients that only draw.
/// - `as_text`: whether messages come as JSON text, and not as dicts.
#[pyclass(name = "Table", module = "cardrules", frozen, weakref, generic)]
pub struct PyTable(Lock<Table>);

type Pairs<'py> = Result<Bound<'py, PyList>>;

fn hosted(game: &Object<'_>) -> Result<Hosted> {
    let series = game.cast::<PyMatch>().ok().map(|series| series.get().snapshot(game.py()).into());
    series.or_else(|| games::snapshot(game).map(Hosted::Game)).ok_or_else(|| {
        let given = match game.cast::<PyType>() {
            Ok(class) => format!("the class {}", class_name(class)),
            Err(_) => class_name(&game.get_type()),
        };
        Error::Type(format!("a table hosts {} or a Match, not {given}", games::titles("a ", ", ")))
            .into()
    })
}

fn read_bots(bots: &Object<'_>, settings: &mut TableSettings) -> Result<()> {
    if !is_mapping(bots)? {
        return Err(wrong_class("bots", "a dict of bots' names by seat", bots));
    }
    for (seat, bot) in entries(bots)? {
        let bot = bots::built_in(&bot)?;
        let seat = natural_in("a seat in bots", &seat, 0..=254)? as usize;
        settings.bots.push((seat, bot));
    }
    Ok(())
}

/// A number, a dict by seat, or a list with one for each seat.
fn read_bot_delay(given: &Object<'_>, seats: usize, settings: &mut TableSettings) -> Result<()> {
    if is_mapping(given)? {
        for (seat, delay) in entries(given)? {
            let seat = natural_in("a seat in bot_delay", &seat, 0..=254)? as usize;
            settings.bot_delays.push((seat, seconds("bot_delay", &delay)?));
        }
    } else if given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>() {
        let delays = arguments::items("bot_delay", "a list of seconds by seat", given, 255)?;
        let delays = delays.iter().map(|delay| seconds("bot_delay", delay));
        settings.list_bot_delays(&delays.collect::<Result<Vec<_>>>()?, seats)?;
    } else {
        settings.bot_delay = seconds("bot_delay", given)?;
    }
    Ok(())
}

/// Reads a keyword into its setting, which otherwise keeps the core's default.
fn set<T>(
    setting: &mut T,
    name: &str,
    given: Optional<'_>,
    read: fn(&str, &Object<'_>) -> Result<T>,
) -> Result<()> {
    given.0.map_or(Ok(()), |value| read(name, &value).map(|value| *setting = value))
}

fn limit(name: &str, value: &Object<'_>) -> Result<Option<f64>> {
    (!value.is_none()).then(|| seconds(name, value)).transpose()
}

impl PyTable {
    /// Makes a whole call in the core, and only then anything in Python.
    fn call<'py>(
        &self,
        py: Python<'py>,
        call: impl FnOnce(&mut Table) -> cardrules::Result<Mail> + Send,
    ) -> Pairs<'py> {
        let mut table = self.0.lock();
        let as_text = *table.as_text();
        let sent = if table.may_search() {
            drop(table);
            detached(py, || call(&mut self.0.lock()))
        } else {
            let sent = call(&mut table);
            drop(table);
            sent
        };
        Ok(mail::to_python(py, &sent?, as_text)?)
    }

    fn seat(&self, value: &Object<'_>) -> Result<usize> {
        natural("seat", value)?.map_or_else(|| games::seat_in(&self.copy_of_game(), value), Ok)
    }

    fn copy_of_game(&self) -> cardrules::AnyGame {
        self.0.lock().game().clone()
    }
}

#[pymethods]
impl PyTable {
    #[new]
    #[pyo3(signature = (
        game, /, now, *, bots = None, seed = None, window = Optional::OMITTED,
        bot_delay = Optional::OMITTED, move_time = Optional::OMITTED, idle_time = Optional::OMITTED,
        max_shifts = Optional::OMITTED, pause = Optional::OMITTED, with_views = Optional::OMITTED,
        as_text = Optional::OMITTED, hold = Optional::OMITTED, suspend_when_empty = Optional::OMITTED
    ))]
    #[pyo3(text_signature = "(game, /, now, *, bots=None, seed=None, window=0.0, bot_delay=1.5, \
        move_time=60.0, idle_time=45.0, max_shifts=3, pause=10.0, with_views=False, as_text=False, \
        hold='all', suspend_when_empty=False)")]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        game: &Object<'_>,
        now: &Object<'_>,
        bots: Option<&Object<'_>>,
        seed: Option<&Object<'_>>,
        window: Optional<'_>,
        bot_delay: Optional<'_>,
        move_time: Optional<'_>,
        idle_time: Optional<'_>,
        max_shifts: Optional<'_>,
        pause: Optional<'_>,
        with_views: Optional<'_>,
        as_text: Optional<'_>,
        hold: Optional<'_>,
        suspend_when_empty: Optional<'_>,
    ) -> Result<Self> {
        let (hosted, mut settings) = (hosted(game)?, TableSettings::default());
        bots.map_or(Ok(()), |bots| read_bots(bots, &mut settings))?;
        settings.seed = Some(arguments::seed(seed)?);
        set(&mut settings.window, "window", window, seconds)?;
        set(&mut settings.hold, "hold", hold, |name, value| {
            let word = value.cast::<PyString>().map_err(|_| wrong_class(name, "a str", value))?;
            Ok(word.to_string_lossy().parse()?)
        })?;
        let seats = hosted.game().players();
        bot_delay.0.map_or(Ok(()), |given| read_bot_delay(&given, seats, &mut settings))?;
        set(&mut settings.suspend_when_empty, "suspend_when_empty", suspend_when_empty, flag)?;
        set(&mut settings.move_time, "move_time", move_time, limit)?;
        set(&mut settings.idle_time, "idle_time", idle_time, limit)?;
        set(&mut settings.max_shifts, "max_shifts", max_shifts, |name, value| {
            natural_in(name, value, 0..=LARGEST_NUMBER)
        })?;
        set(&mut settings.pause, "pause", pause, seconds)?;
        set(&mut settings.with_views, "with_views", with_views, flag)?;
        set(&mut settings.as_text, "as_text", as_text, flag)?;
        Ok(Self(Lock::new(Table::new(hosted, seconds("now", now)?, &settings)?)))
    }

    /// A copy of the game in play, or of the one just finished, with every hidden card.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        games::to_python(py, self.copy_of_game())
    }

    /// A copy of the match, if the table hosts one. It includes every hidden card.
    #[getter(r#match)]
    fn hosted_match(&self, py: Python<'_>) -> PyResult<Option<PyMatch>> {
        let series = self.0.lock().as_match().cloned();
        series.map(|series| PyMatch::of(py, series)).transpose()
    }

    /// Whether the last game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.lock().is_over()
    }

    /// Whether the table is suspended, with its clocks stopped.
    #[getter]
    fn is_suspended(&self) -> bool {
        self.0.lock().is_suspended()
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

    /// When to call `tick`, on the host's clock; None while nothing will happen by itself.
    #[getter]
    fn wake_at(&self) -> Option<f64> {
        self.0.lock().wake_at()
    }

    /// Handles a client's message, as JSON text or parsed. A bad one is answered `refused`.
    ///
    /// `round_trip` is the time there and back that the host has measured for the seat. What is
    /// returned for a spectator's message (`seat=None`) concerns that spectator alone.
    #[pyo3(signature = (seat, message, now, *, round_trip = Optional::OMITTED))]
    #[pyo3(text_signature = "($self, seat, message, now, *, round_trip=0.0)")]
    fn receive<'py>(
        &self,
        seat: Option<&Object<'py>>,
        message: &Object<'py>,
        now: &Object<'py>,
        round_trip: Optional<'py>,
    ) -> Pairs<'py> {
        let (py, seat) = (now.py(), seat.map(|seat| self.seat(seat)).transpose()?);
        let (now, mut delay) = (seconds("now", now)?, 0.0);
        set(&mut delay, "round_trip", round_trip, seconds)?;
        mail::with_incoming(message, |message| {
            self.call(py, |table| table.receive(seat, message, now, delay))
        })
    }

    /// Does whatever is due. An early or a needless call does no harm.
    fn tick<'py>(&self, py: Python<'py>, now: &Object<'py>) -> Pairs<'py> {
        let now = seconds("now", now)?;
        self.call(py, |table| table.tick(now))
    }

    /// Gives a seat to a person, or back to one. Their client should then send `sync`.
    fn join<'py>(&self, py: Python<'py>, seat: &Object<'py>, now: &Object<'py>) -> Pairs<'py> {
        let (seat, now) = (self.seat(seat)?, seconds("now", now)?);
        self.call(py, |table| table.join(seat, now))
    }

    /// Gives a seat to a bot. Until a person takes it back, it is sent answers but no events.
    fn leave<'py>(&self, py: Python<'py>, seat: &Object<'py>, now: &Object<'py>) -> Pairs<'py> {
        let (seat, now) = (self.seat(seat)?, seconds("now", now)?);
        self.call(py, |table| table.leave(seat, now))
    }

    /// Ends the game in play, if there is one, as `stopped`. A match goes on to its next.
    fn stop<'py>(&self, py: Python<'py>, now: &Object<'py>) -> Pairs<'py> {
        let now = seconds("now", now)?;
        self.call(py, |table| table.stop(now))
    }

    /// Stops every clock, and refuses moves, until `resume`.
    fn suspend<'py>(&self, py: Python<'py>, now: &Object<'py>) -> Pairs<'py> {
        let now = seconds("now", now)?;
        self.call(py, |table| table.suspend(now))
    }

    /// Restarts the clocks where they stopped.
    fn resume<'py>(&self, py: Python<'py>, now: &Object<'py>) -> Pairs<'py> {
        let now = seconds("now", now)?;
        self.call(py, |table| table.resume(now))
    }

    /// Ends the game and the match. A game whose play has not begun does not count.
    fn finish<'py>(&self, py: Python<'py>, now: &Object<'py>) -> Pairs<'py> {
        let now = seconds("now", now)?;
        self.call(py, |table| table.finish(now))
    }

    /// Once the table is over, plays another game or match with the same seats and settings.
    #[pyo3(signature = (game, /, now))]
    fn rematch<'py>(&self, game: &Object<'py>, now: &Object<'py>) -> Pairs<'py> {
        let (hosted, now) = (hosted(game)?, seconds("now", now)?);
        self.call(game.py(), |table| table.rematch(hosted, now))
    }

    /// The whole table as a save. It includes every hidden card.
    ///
    /// A `brief` one keeps only the scores of a match's finished games.
    #[pyo3(signature = (*, brief = Optional::OMITTED), text_signature = "($self, *, brief=False)")]
    fn to_json(&self, brief: Optional<'_>) -> Result<String> {
        let write = if brief.is_set("brief")? { Table::to_brief_json } else { Table::to_json };
        Ok(write(&self.0.lock())?)
    }

    /// The table in a save. Given `now`, it goes on as if no time had passed since.
    ///
    /// It keeps the `as_text` setting that it had, unless that is given.
    #[classmethod]
    #[pyo3(signature = (text, now = None, *, as_text = None))]
    fn from_json(
        _class: &Bound<'_, PyType>,
        text: &Object<'_>,
        now: Option<&Object<'_>>,
        as_text: Option<&Object<'_>>,
    ) -> Result<Self> {
        let now = now.map(|now| seconds("now", now)).transpose()?;
        let as_text = as_text.map(|value| flag("as_text", value)).transpose()?;
        let mut table = load(text, move |text| Table::from_json(text, now))?;
        *table.as_text() = as_text.unwrap_or(*table.as_text());
        Ok(Self(Lock::new(table)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json(Optional::OMITTED)?,)))
    }

    fn __repr__(&self) -> String {
        let table = self.0.lock();
        format!("<Table game_number={} game={}>", table.game_number(), games::summary(table.game()))
    }
}
