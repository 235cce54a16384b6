//! The private native module of the `cardrules` Python package. It converts, and holds no rules.

mod arguments;
mod card;
mod errors;
mod game_class;
mod games;
mod json;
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
        card::PyCard,
        games::{PyCardLottery, PyRacingDemon, game_classes, option_specs, schema},
        moves::PyMove,
        simulate::simulate,
        storage::{from_json, from_record},
        words::{card_text, describe, phrase},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_FILE_BYTES: usize = cardrules::MAX_FILE_BYTES;
}
