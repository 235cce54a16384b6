//! The house rules of Racing Demon.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::OptionSpec;
use crate::options::word_option;

word_option! {
    /// What may move from one column to another: any run, only entire columns, or nothing.
    ColumnMoves { Runs, Whole, None }
    /// Whether a space is filled at once from the demon, or waits for any card.
    Refill { Demon, Any }
    /// Whether an empty demon ends the game at once, or only when its seat plays `out`.
    CallOut { Auto, Manual }
    /// Whether a stall shifts the stocks or ends the game.
    OnStall { Shift, End }
}

/// The house rules of Racing Demon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "RacingDemonOptions")]
#[non_exhaustive]
pub struct Options {
    /// The cards dealt to each demon.
    #[schemars(range(min = 1, max = 26))]
    pub demon_size: u8,
    /// The columns of each seat.
    #[schemars(range(min = 1, max = 8))]
    pub columns: u8,
    /// The cards turned at a time.
    #[schemars(range(min = 1, max = 3))]
    pub turn_size: u8,
    /// The points lost for each card left in the demon.
    #[schemars(range(min = 0, max = 100))]
    pub penalty: u8,
    /// The points for the seat that goes out.
    #[schemars(range(min = 0, max = 100))]
    pub out_bonus: u8,
    /// The extra points for each own king in the centre.
    #[schemars(range(min = 0, max = 100))]
    pub king_bonus: u8,
    /// What may move between columns.
    pub column_moves: ColumnMoves,
    /// How a space is filled.
    pub refill: Refill,
    /// How a seat goes out.
    pub call_out: CallOut,
    /// What a stall does.
    pub on_stall: OnStall,
}

impl Options {
    /// The American game.
    pub fn nerts() -> Self {
        Self { penalty: 2, refill: Refill::Any, call_out: CallOut::Manual, ..Self::default() }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            demon_size: 13,
            columns: 4,
            turn_size: 3,
            penalty: 1,
            out_bonus: 0,
            king_bonus: 0,
            column_moves: ColumnMoves::Runs,
            refill: Refill::Demon,
            call_out: CallOut::Auto,
            on_stall: OnStall::Shift,
        }
    }
}

impl crate::Options for Options {
    fn specs() -> &'static [OptionSpec] {
        static SPECS: LazyLock<Vec<OptionSpec>> = LazyLock::new(OptionSpec::all_of::<Options>);
        &SPECS
    }
}
