//! What only the bindings need of a table.

use std::sync::Arc;

use super::Table;
use super::clock::host_time;
use crate::bots::BotName;
use crate::engine::Progress;
use crate::model::{Error, Expected, Result};

/// Whether the host is handed messages as JSON text.
pub fn is_as_text(table: &Table) -> bool {
    table.state.settings.as_text
}

/// Changes that, for saves to keep.
pub fn set_as_text(table: &mut Table, as_text: bool) {
    table.state.settings.as_text = as_text;
}

/// Whether a call at this time may take long, for a bot that searches.
pub fn may_search(table: &Table, now: f64) -> bool {
    let is_due = |time| table.next_due().is_some_and(|due| due <= table.state.time_at(time));
    table.state.seats.iter().any(|seat| seat.bot == BotName::Search)
        && host_time(now).is_ok_and(is_due)
}

/// A copy whose searches stop when `progress` is cancelled. It must then be thrown away.
pub fn cancellable(table: &Table, progress: Arc<Progress>) -> Table {
    Table { progress, ..table.clone() }
}

/// The setting `bot_delays`, from a list with one for each of the `seats`.
pub fn bot_delays_by_seat(delays: &[f64], seats: usize) -> Result<Vec<(usize, f64)>> {
    if delays.len() != seats {
        return Err(Error::argument("bot_delay", Expected::OnePerSeat { seats }, delays.len()));
    }
    Ok(delays.iter().copied().enumerate().collect())
}
