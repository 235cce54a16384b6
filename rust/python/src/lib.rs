//! The private native module of the `cardrules` Python package. It converts, and holds no rules.

// Each module uses only those above it.
mod cpython;

mod sync;

mod convert;

mod classes;

use cardrules::GameKind;
use cardrules::internal::BotName;
use pyo3::prelude::*;

use classes::{batch, bots, checks, client, encoder, files, games, matches, runs};
use classes::{table, totals, words};
use convert::{card, errors, frozen, moves, registry};

macro_rules! export {
    ($module:ident, classes: $($class:ty),+; functions: $($function:path),+) => {
        $($module.add_class::<$class>()?;)+
        $($module.add_function(wrap_pyfunction!($function, $module)?)?;)+
    };
}

// A function, since a declared module would make its classes before any check could run.
#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    cpython::require_main_interpreter(module.py())?;
    export! {
        module,
        classes:
            batch::PyArray, batch::PyBatch, card::PyCard, checks::Checker, checks::Sampler,
            checks::CheckPlan, checks::TestGames, client::PyClient, encoder::Encoder,
            matches::PyMatch, moves::PyMove, runs::Job, table::PyTable, totals::Totals;
        functions:
            batch::check_opponents, bots::bot_move, bots::check_bot,
            checks::shrinker, checks::with_probes,
            checks::moment_names, checks::move_counts_at, checks::near_misses, checks::play_on,
            client::view_after, client::view_sample, classes::review::analyse,
            classes::review::review, errors::show, files::arbitrary_game, files::from_either, files::from_any_file,
            files::from_json, files::from_record, files::read_options, frozen::to_dict,
            games::game_classes, games::open_schema, games::option_specs, games::schema,
            registry::register, registry::register_enum, registry::register_record, runs::fuzz,
            runs::game_count, runs::simulate, words::describe, words::describe_as,
            words::describe_seats, words::describe_to_player, words::phrase
    }
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_FILE_BYTES", cardrules::internal::MAX_FILE_BYTES)?;
    module.add("MAX_GAMES", runs::MAX_GAMES)?;
    module.add("BOT_NAMES", BotName::all().collect::<Vec<_>>())?;
    for &kind in GameKind::ALL {
        let class = games::class_of(module.py(), kind);
        module.add(class.name()?, &class)?;
    }
    Ok(())
}
