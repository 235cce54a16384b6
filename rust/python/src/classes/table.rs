//! `cardrules.Table`.

use std::sync::Arc;

use cardrules::internal::{LARGEST_NUMBER, Progress, table};
use cardrules::{Hosted, Mail, Table, TableSettings};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use super::matches::PyMatch;
use super::{bots, games};
use crate::convert::arguments::{
    self, Optional, entries, flag, is_mapping, natural, natural_in, seconds,
};
use crate::convert::background::{self, load};
use crate::convert::builder::plain;
use crate::convert::errors::{Failure, Result, class_name, wrong_class};
use crate::convert::{mail, metadata};
use crate::cpython::{self, New, Object, Reduced};
use crate::sync::Lock;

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
///   By default it follows the people's recent round trips, up to 0.3 s.
/// - `hold`: which moves wait for the window: "all", or only those to the "centre".
/// - `bot_delay`: a bot's mean time for a move, or a dict of them by seat.
/// - `move_time`: how long a person may take before a bot plays for them; None for no limit.
/// - `idle_time`: how long a race may go without progress before a shift; None for no limit.
/// - `max_shifts`: how many shifts in a row the table calls before it plays for a seat that can advance.
/// - `pause`: the time between the games of a match.
/// - `suspend_when_empty`: whether the table is suspended while no person has a seat.
/// - `with_views`: whether events come with the view after them, for clients that only draw.
/// - `as_text`: whether messages come as JSON text, and not as dicts.
#[pyclass(name = "Table", module = "cardrules", frozen, weakref, generic)]
pub struct PyTable(Lock<Versioned>);

struct Versioned {
    table: Table,
    /// Rises with each change, so that a call which works on a copy can tell if it was overtaken.
    version: u64,
}

impl Versioned {
    fn change(&mut self) -> &mut Table {
        self.version += 1;
        &mut self.table
    }
}

type Pairs<'py> = Result<Bound<'py, PyList>>;

fn hosted(game: &Object<'_>) -> Result<Hosted> {
    let series = game.cast::<PyMatch>().ok().map(|series| series.get().snapshot(game.py()).into());
    series.or_else(|| games::snapshot(game).ok().map(Hosted::Game)).ok_or_else(|| {
        let given = match game.cast::<PyType>() {
            Ok(class) => format!("the class {}", class_name(class)),
            Err(_) => class_name(&game.get_type()),
        };
        Failure::of_type(format!(
            "a table hosts {} or a Match, not {given}",
            games::titles("a ", ", ")
        ))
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
        settings.bot_delays =
            table::bot_delays_by_seat(&delays.collect::<Result<Vec<_>>>()?, seats)?;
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
    if let Some(value) = given.0 {
        *setting = read(name, &value)?;
    }
    Ok(())
}

fn limit(name: &str, value: &Object<'_>) -> Result<Option<f64>> {
    (!value.is_none()).then(|| seconds(name, value)).transpose()
}

impl PyTable {
    fn of(table: Table) -> New<Self> {
        New(Self(Lock::new(Versioned { table, version: 0 })))
    }

    /// Makes a whole call in the core, and only then anything in Python.
    fn call<'py>(
        &self,
        now: &Object<'py>,
        call: impl Fn(&mut Table, f64) -> cardrules::Result<Mail> + Sync,
    ) -> Pairs<'py> {
        let (py, now) = (now.py(), seconds("now", now)?);
        let (sent, as_text) = loop {
            let mut shared = self.0.lock();
            let as_text = table::is_as_text(&shared.table);
            if !table::may_search(&shared.table, now) {
                break (call(shared.change(), now), as_text);
            }
            // A search works on a copy, so that Ctrl-C can end it and leave the table as it was.
            let progress = Arc::<Progress>::default();
            let mut copy = table::cancellable(&shared.table, progress.clone());
            let version = shared.version;
            drop(shared);
            let sent = background::run_borrowing(py, &progress, || call(&mut copy, now))?;
            let mut shared = self.0.lock();
            if shared.version == version {
                *shared.change() = copy;
                break (sent, as_text);
            }
        };
        Ok(mail::to_python(py, &sent?, as_text)?)
    }

    fn seat(&self, value: &Object<'_>) -> Result<usize> {
        natural("seat", value)?.map_or_else(|| games::seat_in(&self.copy_of_game(), value), Ok)
    }

    fn copy_of_game(&self) -> cardrules::AnyGame {
        self.0.lock().table.game().clone()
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
    #[pyo3(text_signature = "(game, /, now, *, bots=None, seed=None, window=None, bot_delay=1.5, \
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
    ) -> Result<New<Self>> {
        let (hosted, mut settings) = (hosted(game)?, TableSettings::default());
        if let Some(bots) = bots {
            read_bots(bots, &mut settings)?;
        }
        settings.seed = Some(arguments::seed(seed)?);
        set(&mut settings.window, "window", window, limit)?;
        set(&mut settings.hold, "hold", hold, |name, value| {
            let word = value.cast::<PyString>().map_err(|_| wrong_class(name, "a str", value))?;
            Ok(word.to_string_lossy().parse()?)
        })?;
        let seats = hosted.game().players();
        if let Some(given) = bot_delay.0 {
            read_bot_delay(&given, seats, &mut settings)?;
        }
        set(&mut settings.suspend_when_empty, "suspend_when_empty", suspend_when_empty, flag)?;
        set(&mut settings.move_time, "move_time", move_time, limit)?;
        set(&mut settings.idle_time, "idle_time", idle_time, limit)?;
        set(&mut settings.max_shifts, "max_shifts", max_shifts, |name, value| {
            natural_in(name, value, 0..=LARGEST_NUMBER)
        })?;
        set(&mut settings.pause, "pause", pause, seconds)?;
        set(&mut settings.with_views, "with_views", with_views, flag)?;
        let as_text = as_text.is_set("as_text")?;
        let mut table = Table::new(hosted, seconds("now", now)?, &settings)?;
        table::set_as_text(&mut table, as_text);
        Ok(Self::of(table))
    }

    /// A copy of the game in play, or of the one just finished, with every hidden card.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        games::to_python(py, self.copy_of_game())
    }

    /// A copy of the match, if the table hosts one. It includes every hidden card.
    #[getter(r#match)]
    fn hosted_match(&self, py: Python<'_>) -> PyResult<Option<New<PyMatch>>> {
        let series = self.0.lock().table.as_match().cloned();
        series.map(|series| PyMatch::of(py, series)).transpose()
    }

    /// The number of the present game, from 1. A rematch continues the count.
    #[getter]
    fn game_number(&self) -> u64 {
        self.0.lock().table.game_number()
    }

    /// The `status` message that a client would be sent at `now`, as a dict. It changes nothing.
    fn status_at<'py>(&self, now: &Object<'py>) -> Result<Object<'py>> {
        let time = seconds("now", now)?;
        let status = self.0.lock().table.status_at(time);
        Ok(plain(now.py(), &status?)?)
    }

    /// Whether the last game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.lock().table.is_over()
    }

    /// Whether the table is suspended, with its clocks stopped.
    #[getter]
    fn is_suspended(&self) -> bool {
        self.0.lock().table.is_suspended()
    }

    /// The host's own JSON data, kept in saves. Assign a dict to change it.
    #[getter]
    fn metadata<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let metadata = self.0.lock().table.metadata.clone();
        metadata::to_python(py, &metadata)
    }

    #[setter]
    fn set_metadata(&self, value: &Object<'_>) -> Result<()> {
        let metadata = metadata::from_python(value)?;
        self.0.lock().change().metadata = metadata;
        Ok(())
    }

    /// When to call `tick`, on the host's clock; None while nothing will happen by itself.
    #[getter]
    fn wake_at(&self) -> Option<f64> {
        self.0.lock().table.wake_at()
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
        let seat = seat.map(|seat| self.seat(seat)).transpose()?;
        let mut delay = 0.0;
        set(&mut delay, "round_trip", round_trip, seconds)?;
        mail::with_incoming(message, |message| {
            self.call(now, |table, now| table.receive(seat, message, now, delay))
        })
    }

    /// Does whatever is due. An early or a needless call does no harm.
    fn tick<'py>(&self, now: &Object<'py>) -> Pairs<'py> {
        self.call(now, Table::tick)
    }

    /// Gives a seat to a person, or back to one. If it has missed moves, it is sent a snapshot.
    fn join<'py>(&self, seat: &Object<'py>, now: &Object<'py>) -> Pairs<'py> {
        let seat = self.seat(seat)?;
        self.call(now, |table, now| table.join(seat, now))
    }

    /// Gives a seat to a bot. Until a person takes it back, it is sent answers but no events.
    ///
    /// `bot` is the seat's stand-in from now on, given as in `bots`.
    #[pyo3(signature = (seat, now, bot = None))]
    fn leave<'py>(
        &self,
        seat: &Object<'py>,
        now: &Object<'py>,
        bot: Option<&Object<'py>>,
    ) -> Pairs<'py> {
        let (seat, bot) = (self.seat(seat)?, bot.map(bots::built_in).transpose()?);
        self.call(now, |table, now| match bot {
            Some(bot) => table.leave_to(seat, bot, now),
            None => table.leave(seat, now),
        })
    }

    /// Ends the game in play, if there is one, as `stopped`. A match goes on to its next.
    fn stop<'py>(&self, now: &Object<'py>) -> Pairs<'py> {
        self.call(now, Table::stop)
    }

    /// Stops every clock, and refuses moves, until `resume`.
    fn suspend<'py>(&self, now: &Object<'py>) -> Pairs<'py> {
        self.call(now, Table::suspend)
    }

    /// Restarts the clocks where they stopped.
    fn resume<'py>(&self, now: &Object<'py>) -> Pairs<'py> {
        self.call(now, Table::resume)
    }

    /// Ends the game and the match. A game whose play has not begun does not count.
    fn finish<'py>(&self, now: &Object<'py>) -> Pairs<'py> {
        self.call(now, Table::finish)
    }

    /// Once the table is over, plays another game or match with the same clients and settings.
    ///
    /// It may have any number of seats. A deal that this table has played is refused.
    #[pyo3(signature = (game, /, now))]
    fn rematch<'py>(&self, game: &Object<'py>, now: &Object<'py>) -> Pairs<'py> {
        let hosted = hosted(game)?;
        self.call(now, |table, now| table.rematch(hosted.clone(), now))
    }

    /// The whole table as a save. It includes every hidden card.
    ///
    /// A `brief` one keeps only the scores of a match's finished games.
    #[pyo3(signature = (*, brief = Optional::OMITTED), text_signature = "($self, *, brief=False)")]
    fn to_json(&self, brief: Optional<'_>) -> Result<String> {
        let write = if brief.is_set("brief")? { Table::to_brief_json } else { Table::to_json };
        Ok(write(&self.0.lock().table)?)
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
    ) -> Result<New<Self>> {
        let now = now.map(|now| seconds("now", now)).transpose()?;
        let as_text = as_text.map(|value| flag("as_text", value)).transpose()?;
        let mut table = load(text, move |text| Table::from_json(text, now))?;
        if let Some(as_text) = as_text {
            table::set_as_text(&mut table, as_text);
        }
        Ok(Self::of(table))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        Ok(cpython::reduce_to_save(&py.get_type::<Self>(), self.to_json(Optional::OMITTED)?)?)
    }

    fn __repr__(&self) -> String {
        let table = &self.0.lock().table;
        format!("<Table game_number={} game={}>", table.game_number(), games::summary(table.game()))
    }
}
