//! `cardrules.Client`, and `view.after`.

use cardrules::internal::MAX_MESSAGE_BYTES;
use cardrules::{Client, ClientRequest, Update};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::convert::arguments::{Optional, is_mapping, seconds};
use crate::convert::builder::{Builder, Plain};
use crate::convert::errors::{Result, wrong_class};
use crate::convert::frozen::{frozen, to_dict};
use crate::convert::{json, moves, text};
use crate::cpython::{self, New, Object};
use crate::sync::Lock;

/// One seat's end of a connection to a `Table`, with no socket or clock of its own.
///
/// Each call takes the time, in seconds on any clock, and returns the requests to send, as
/// JSON-ready dicts. After each call, set a timer to call `tick` at `wake_at`. A request with no
/// answer is sent again after `resend_after` seconds, and then less often.
#[pyclass(name = "Client", module = "cardrules", frozen, weakref)]
pub struct PyClient(Lock<Client>);

/// What comes from a table could crowd the core's own words out of the cache.
fn foreign<'py>(py: Python<'py>, value: &impl serde::Serialize) -> PyResult<Object<'py>> {
    Builder::new(py, Plain::FOREIGN).build(value)
}

fn text_of(message: &Object<'_>) -> Result<String> {
    match text::byte_count(message) {
        Some(bytes) if bytes > MAX_MESSAGE_BYTES => Ok(String::new()),
        Some(_) => Ok(text::decode(message)?.to_string_lossy().into()),
        None => json::text("a message", message),
    }
}

impl PyClient {
    fn call<'py>(
        &self,
        now: &Object<'py>,
        call: impl FnOnce(&mut Client, f64) -> cardrules::Result<Vec<ClientRequest>>,
    ) -> Result<Object<'py>> {
        let time = seconds("now", now)?;
        let requests = call(&mut self.0.lock(), time);
        Ok(foreign(now.py(), &requests?)?)
    }
}

#[pymethods]
impl PyClient {
    #[new]
    #[pyo3(signature = (*, resend_after = Optional::OMITTED))]
    #[pyo3(text_signature = "(*, resend_after=1.0)")]
    fn new(resend_after: Optional<'_>) -> Result<New<Self>> {
        let wait = resend_after
            .0
            .map_or(Ok(Client::RESEND_AFTER), |wait| seconds("resend_after", &wait))?;
        Ok(New(Self(Lock::new(Client::new(wait)?))))
    }

    /// The view as the table has confirmed it; None before the first snapshot.
    #[getter]
    fn view<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let view = self.0.lock().view();
        frozen(py, &view)
    }

    /// The view with this client's unanswered moves already made: the one to draw.
    #[getter]
    fn predicted<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let view = self.0.lock().predicted();
        frozen(py, &view)
    }

    /// The places in `predicted` where those moves uncovered a card that is not known yet.
    #[getter]
    fn unknown<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let places = self.0.lock().unknown();
        frozen(py, &places)
    }

    /// The table's number for the game in the view.
    #[getter]
    fn game_number(&self) -> Option<u64> {
        self.0.lock().game_number()
    }

    /// The newest `status` message.
    #[getter]
    fn status<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let status = self.0.lock().status().cloned();
        foreign(py, &status)
    }

    /// The newest `status` message, with its clocks counted down to `now`.
    fn status_at<'py>(&self, now: &Object<'py>) -> Result<Object<'py>> {
        let time = seconds("now", now)?;
        let status = self.0.lock().status_at(time);
        Ok(foreign(now.py(), &status?)?)
    }

    /// When to call `tick`; None while nothing is unanswered.
    #[getter]
    fn wake_at(&self) -> Option<f64> {
        self.0.lock().wake_at()
    }

    /// Takes the updates that have come since the last call, in order.
    ///
    /// Each is an event, a `refused` message with the moves `taken_back`, or a view to draw afresh.
    fn take_updates<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let updates = self.0.lock().take_updates();
        let convert = |update: &Update| match update {
            Update::View(view) => frozen(py, view),
            Update::Event(event) => frozen(py, event),
            Update::Refused(refusal) => foreign(py, refusal),
            _ => unreachable!("every update is listed"),
        };
        cpython::list(py, updates.iter().map(convert).collect::<PyResult<Vec<_>>>()?.into_iter())
    }

    /// Asks the table for everything that was missed. Call it when a connection opens.
    fn connect<'py>(&self, now: &Object<'py>) -> Result<Object<'py>> {
        self.call(now, Client::connect)
    }

    /// Handles a table's message, as JSON text or parsed. A bad one is ignored.
    fn receive<'py>(&self, message: &Object<'py>, now: &Object<'py>) -> Result<Object<'py>> {
        let text = match message.cast::<PyString>() {
            Ok(text) => text.to_string_lossy(),
            Err(_) => match text_of(message).map_err(PyErr::from) {
                Err(error) if !error.is_instance_of::<PyException>(now.py()) => {
                    return Err(error.into());
                }
                text => text.unwrap_or_default().into(),
            },
        };
        self.call(now, |client, now| client.receive(&text, now))
    }

    /// Makes a move in `predicted` and sends it, or raises `IllegalMove` and sends nothing.
    fn play<'py>(&self, r#move: &Object<'py>, now: &Object<'py>) -> Result<Object<'py>> {
        let mv = moves::extract(r#move)?;
        self.call(now, |client, now| client.play(mv, now))
    }

    /// Says that the player finds no useful move in the race or, with `withdraw`, takes that back.
    #[pyo3(signature = (now, *, withdraw = Optional::OMITTED))]
    #[pyo3(text_signature = "($self, now, *, withdraw=False)")]
    fn stuck<'py>(&self, now: &Object<'py>, withdraw: Optional<'py>) -> Result<Object<'py>> {
        let withdraw = withdraw.is_set("withdraw")?;
        self.call(now, |client, now| client.stuck(withdraw, now))
    }

    /// Takes the seat back from its bot.
    fn join<'py>(&self, now: &Object<'py>) -> Result<Object<'py>> {
        self.call(now, Client::join)
    }

    /// Sends again whatever has gone unanswered for too long. An early call does no harm.
    fn tick<'py>(&self, now: &Object<'py>) -> Result<Object<'py>> {
        self.call(now, Client::tick)
    }

    fn __repr__(&self) -> String {
        match self.game_number() {
            Some(number) => format!("<Client game_number={number}>"),
            None => "<Client with no view yet>".into(),
        }
    }
}

/// The view after some events, each of which is an object or a dict.
#[pyfunction]
pub fn view_after<'py>(view: &Object<'py>, events: &Object<'py>) -> Result<Object<'py>> {
    let not_a_list = || wrong_class("events", "a list of events", events);
    if events.is_instance_of::<PyString>() || is_mapping(events)? {
        return Err(not_a_list());
    }
    let text = |event: PyResult<Object<'py>>| {
        let event = event?;
        // `to_dict` would look through a tuple, which is no event however deep it is.
        let event = if event.is_instance_of::<PyTuple>() { event } else { to_dict(&event)? };
        if !is_mapping(&event)? {
            return Err(wrong_class("an event", "an event or its dict", &event));
        }
        json::text("an event", &event)
    };
    let events = cpython::iterate(events).map_err(|_| not_a_list())?.map(text);
    let events = events.collect::<Result<Vec<_>>>()?;
    Ok(frozen(
        view.py(),
        &cardrules::internal::view_after(&json::text("the view", &to_dict(view)?)?, &events)?,
    )?)
}

/// A game that looks the same to the view's seat.
#[pyfunction]
pub fn view_sample<'py>(view: &Object<'py>, seed: Option<&Object<'py>>) -> Result<Object<'py>> {
    let text = json::text("the view", &to_dict(view)?)?;
    let game = cardrules::internal::view_sample(&text, crate::convert::arguments::seed(seed)?)?;
    Ok(super::games::to_python(view.py(), game)?)
}
