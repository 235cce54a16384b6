//! The private native module of the `cardrules` Python package. It converts, and holds no rules.

mod arguments;
mod bots;
mod card;
mod errors;
mod fuzz;
mod game_class;
mod games;
mod json;
mod kept;
mod learning;
mod long_run;
mod moves;
mod shapes;
mod shared;
mod simulate;
mod storage;
mod words;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        bots::{bot_move, check_bot},
        card::PyCard,
        fuzz::{arbitrary_game, fuzz},
        games::{PyCardLottery, PyRacingDemon, game_classes, option_specs, schema},
        learning::Encoder,
        moves::PyMove,
        simulate::simulate,
        storage::{from_either, from_json, from_record},
        words::{describe, phrase},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const WHOLE_WIN: u64 = cardrules::Tally::WIN;
    #[pymodule_export]
    const MAX_FILE_BYTES: usize = cardrules::MAX_FILE_BYTES;
}
