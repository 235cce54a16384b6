//! The house rules of Racing Demon.

use crate::engine::{options, word_option};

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

options! {
    /// The house rules of Racing Demon.
    "RacingDemonOptions" {
        /// The cards dealt to each demon.
        demon_size: u8 = 13, 1..=26;
        /// The columns of each seat.
        columns: u8 = 4, 1..=8;
        /// The cards turned at a time.
        turn_size: u8 = 3, 1..=3;
        /// The points lost for each card left in the demon.
        penalty: u8 = 1, 0..=100;
        /// The points for the seat that goes out.
        out_bonus: u8 = 0, 0..=100;
        /// The extra points for each own king in the centre.
        king_bonus: u8 = 0, 0..=100;
        /// What may move between columns.
        column_moves: ColumnMoves = ColumnMoves::Runs;
        /// How a space is filled.
        refill: Refill = Refill::Demon;
        /// How a seat goes out.
        call_out: CallOut = CallOut::Auto;
        /// What a stall does.
        on_stall: OnStall = OnStall::Shift;
    }
}

impl Options {
    /// The American game.
    pub fn nerts() -> Self {
        Self { penalty: 2, refill: Refill::Any, call_out: CallOut::Manual, ..Self::default() }
    }
}
