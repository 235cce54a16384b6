//! Sentences for a seat that leaves, runs out of time or returns.

use super::protocol::{PlayedBy, StatusMessage};
use crate::formats::Json;
use crate::model::{Error, JsonFault, Phrase, Result};
use crate::words::Narrator;

impl Narrator {
    /// A sentence for each seat whose player has left, run out of time or come, between two
    /// statuses of a table.
    pub fn describe_seats(&self, before: &StatusMessage, after: &StatusMessage) -> Vec<String> {
        let seats = before.seats.iter().zip(&after.seats).enumerate();
        let changed = seats.filter(|(_, (before, after))| before.played_by != after.played_by);
        let sentences = changed.filter_map(|(seat, (before, after))| {
            let key = match (before.played_by, after.played_by) {
                (_, PlayedBy::Bot) => "seat-left",
                (_, PlayedBy::Away) => "seat-timed-out",
                (PlayedBy::Away, PlayedBy::Person) => "seat-returned",
                (_, PlayedBy::Person) => "seat-joined",
            };
            self.describe(&Phrase::new(key).seat("seat", seat)).ok()
        });
        sentences.collect()
    }
}

/// [`Narrator::describe_seats`], for statuses that are JSON text.
pub fn describe_seats(narrator: &Narrator, before: &str, after: &str) -> Result<Vec<String>> {
    let read = |name: &str, text| {
        let status = Json::parse(text).ok().and_then(|json| json.read_known().ok());
        status.ok_or_else(|| {
            Error::BadJson(JsonFault::must_be("a table's status message").under(name))
        })
    };
    Ok(narrator.describe_seats(&read("before", before)?, &read("after", after)?))
}
