//! The games' classes.

use cardrules::internal::{Stored, arguments::bad_seat};
use cardrules::{
    AnyGame, CardLottery, Game, GameKind, Move, Options, Position, RacingDemon, for_game, for_kind,
    racing_demon,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::game_class::game_class;
use super::shared_game::{SharedGame, entry_to_python};
use crate::convert::background::load;
use crate::convert::builder::plain;
use crate::convert::errors::{Failure, Result, class_name, illegal_move, show, wrong_type};
use crate::convert::frozen::frozen;
use crate::convert::{arguments, registry, setup, tuples};
use crate::cpython::{self, New, Object, Reduced};

/// A game's rules, tied to its Python class.
pub trait Exposed: Position {
    fn class(py: Python<'_>) -> Bound<'_, PyType>;
    fn object(py: Python<'_>, game: Game<Self>) -> PyResult<Object<'_>>;
    fn shared<'a>(object: &'a Object<'_>) -> Option<&'a SharedGame<Self>>;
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
        ) -> Result<New<Self>> {
            let all = plain(py, &racing_demon::Options::nerts())?;
            let all = all.cast::<PyDict>().map_err(PyErr::from)?;
            if let Some(given) = options {
                all.update(given.as_mapping())?;
            }
            setup::new_game(players, seed, decks, Some(all)).map(Self::of)
        }

        /// For stuck players: puts each waste back on its stock, and the top card under.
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

pub fn class_of(py: Python<'_>, kind: GameKind) -> Bound<'_, PyType> {
    for_kind!(kind, P => P::class(py))
}

fn title(kind: GameKind) -> String {
    format!("{kind:?}")
}

/// The names of the classes, as an error lists them.
pub fn titles(article: &str, link: &str) -> String {
    GameKind::ALL
        .iter()
        .map(|&kind| format!("{article}{}", title(kind)))
        .collect::<Vec<_>>()
        .join(link)
}

fn find_kind(class: &Object<'_>) -> Option<GameKind> {
    GameKind::ALL.iter().copied().find(|&kind| class.is(class_of(class.py(), kind)))
}

/// The game whose class this is.
pub fn kind(class: &Object<'_>) -> Result<GameKind> {
    find_kind(class).ok_or_else(|| {
        let given = match class.cast::<PyType>() {
            Ok(class) => class_name(class),
            Err(_) => format!("a {} object", class_name(&class.get_type())),
        };
        Failure::of_type(format!("game must be the class {}, not {given}", titles("", " or ")))
    })
}

/// A copy of the game, or a `TypeError`.
pub fn snapshot(object: &Object<'_>) -> Result<AnyGame> {
    let copy = |kind| for_kind!(kind, P => Some(P::shared(object)?.snapshot().into()));
    find_kind(&object.get_type()).and_then(copy).ok_or_else(|| not_a_game(object))
}

/// A number that the core will check against the table's size.
pub fn seat_in(game: &AnyGame, seat: &Object<'_>) -> Result<usize> {
    arguments::natural("seat", seat)?.ok_or_else(|| bad_seat(game.players(), &show(seat)).into())
}

pub fn not_a_game(object: &Object<'_>) -> Failure {
    wrong_type("game", &titles("a ", " or "), object)
}

pub fn to_python(py: Python<'_>, game: AnyGame) -> PyResult<Object<'_>> {
    for_game!(game, game => Exposed::object(py, game))
}

/// A `repr`, which gives away no secret.
pub fn summary(game: &AnyGame) -> String {
    let class = title(game.kind());
    let players = game.players();
    let phase = <&str>::from(game.phase());
    format!("<{class} players={players} move_count={} phase={phase}>", game.move_count())
}

/// Each game's class by its name in files and on the command line.
#[pyfunction]
pub fn game_classes(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    let classes = cpython::dict(py)?;
    for &kind in GameKind::ALL {
        classes.set_item(kind.name(), class_of(py, kind))?;
    }
    Ok(classes)
}

/// The least and the most players of a game, and each option's name and limits.
#[pyfunction]
pub fn option_specs<'py>(game: &Object<'py>) -> Result<New<(usize, usize, Object<'py>)>> {
    let (players, specs) =
        for_kind!(kind(game)?, P => (P::PLAYERS, <P as Position>::Options::specs()));
    Ok(New((*players.start(), *players.end(), plain(game.py(), &specs)?)))
}

/// The JSON Schema, as the core has it now.
#[pyfunction]
pub fn schema() -> String {
    cardrules::internal::schema().to_string()
}

/// The same with room for what later releases add.
#[pyfunction]
pub fn open_schema() -> String {
    cardrules::internal::open_schema().to_string()
}
