//! The games that Python sees. A new game is registered here, and exported in `lib.rs`.

use cardrules::{CardLottery, Game, Move, Options, Position, RacingDemon, Schema, racing_demon};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMappingProxy, PyTuple, PyType};

use crate::arguments::Object;
use crate::errors::Result;
use crate::game_class::game_class;
use crate::shapes;
use crate::shared::{Shared, new_game};

/// A game's rules, tied to its Python class.
pub trait Exposed: Position {
    fn class(py: Python<'_>) -> Bound<'_, PyType>;
    fn object(py: Python<'_>, game: Game<Self>) -> PyResult<Object<'_>>;
    fn shared<'a>(object: &'a Object<'_>) -> Option<&'a Shared<Self>>;
}

game_class! {
    /// A game of Racing Demon (Nerts): a real-time race, with one deck each.
    ///
    /// The deal comes from `seed`, from `decks` (one for each seat, top card first), or else from
    /// the operating system. Options are given by keyword.
    PyRacingDemon = RacingDemon as "RacingDemon" {
        /// The American game: `penalty=2, refill="any", call_out="manual"`, unless overridden.
        #[staticmethod]
        #[pyo3(signature = (players = None, *, seed = None, decks = None, **options))]
        #[pyo3(text_signature = "(players=4, *, seed=None, decks=None, **options)")]
        fn nerts(
            py: Python<'_>,
            players: Option<&Object<'_>>,
            seed: Option<&Object<'_>>,
            decks: Option<&Object<'_>>,
            options: Option<&Bound<'_, PyDict>>,
        ) -> Result<Self> {
            let all = shapes::plain(py, &racing_demon::Options::nerts())?;
            let all = all.cast::<PyDict>().map_err(PyErr::from)?;
            options.map_or(Ok(()), |given| all.update(given.as_mapping()))?;
            new_game(players, seed, decks, Some(all)).map(Self::from)
        }

        /// The host's shift, as players make by agreement: one for all, then the stall test.
        fn shift(&self) -> Result<()> {
            self.0.play_as_host(Move::Shift)
        }
    }
}

game_class! {
    /// A game of the Card Lottery: a draw for chips, then a beating or a trick-taking game.
    ///
    /// The deal comes from `seed`, from `decks` (the banker's and then the dealer's, top card
    /// first), or else from the operating system. Options are given by keyword.
    PyCardLottery = CardLottery as "CardLottery" {}
}

pub const NAMES: &[&str] = &[RacingDemon::NAME, CardLottery::NAME];

/// Evaluates `$body` with `$P` as the first game that passes the test.
macro_rules! find_game {
    ($P:ident if let $found:pat = $value:expr => $body:expr, else $none:expr) => {
        $crate::games::find_game!([RacingDemon, CardLottery] $P, $found, $value, $body, $none)
    };
    ($P:ident if $test:expr => $body:expr, else $none:expr) => {
        $crate::games::find_game!($P if let true = $test => $body, else $none)
    };
    ([$($game:ident),+] $P:ident, $found:pat, $value:expr, $body:expr, $none:expr) => {
        'found: {
            $({
                type $P = cardrules::$game;
                if let $found = $value {
                    break 'found ($body);
                }
            })+
            $none
        }
    };
}
pub(crate) use find_game;

/// Evaluates `$body`, a `Result`, with `$P` as the game whose Python class is `$class`.
macro_rules! with_class {
    ($class:expr, $P:ident => $body:expr) => {
        $crate::games::find_game!(
            $P if $class.is(<$P as $crate::games::Exposed>::class($class.py())) => $body,
            else Err($crate::errors::wrong_type("game", "the class RacingDemon or CardLottery", $class))
        )
    };
}
pub(crate) use with_class;

/// Each game's class by its name in files and on the command line.
#[pyfunction]
pub fn game_classes(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    let classes = PyDict::new(py);
    for name in NAMES {
        classes
            .set_item(name, find_game!(P if P::NAME == *name => Some(P::class(py)), else None))?;
    }
    Ok(classes)
}

/// The least and the most players of a game, and each option's name and limits.
#[pyfunction]
pub fn option_specs<'py>(game: &Object<'py>) -> Result<(usize, usize, Object<'py>)> {
    with_class!(game, P => {
        let specs = shapes::plain(game.py(), &<P as Position>::Options::specs())?;
        Ok((*P::PLAYERS.start(), *P::PLAYERS.end(), specs))
    })
}

/// The JSON Schema of views, events, moves, refusals and hand-set positions.
#[pyfunction]
pub fn schema(py: Python<'_>) -> PyResult<Object<'_>> {
    shapes::plain(
        py,
        &Schema::default().with_game::<RacingDemon>().with_game::<CardLottery>().into_value(),
    )
}
