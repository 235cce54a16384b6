//! The time that may follow a move in a record: `0: turn @ 12.50`, or `1: turn @ 13.25 bot`.

use std::fmt;

use crate::engine::Timing;
use crate::model::{RecordFault, is_blank};

pub(super) fn write_timing(to: &mut impl fmt::Write, timing: Timing) -> fmt::Result {
    write!(to, " @ {:.2}{}", timing.seconds(), if timing.by_bot { " bot" } else { "" })
}

/// The move of a line, and the text after its `@`, if it has one.
pub(super) fn split_timing(line: &str) -> (&str, Option<&str>) {
    match line.split_once(['@', '＠']) {
        Some((entry, timing)) => (entry.trim_end_matches(is_blank), Some(timing)),
        None => (line, None),
    }
}

/// Reads the text after an `@`, for a move that follows one at `earlier`.
pub(super) fn read_timing(text: &str, earlier: Timing) -> Result<Timing, RecordFault> {
    let text = text.trim_matches(is_blank);
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    let (number, rest) = text.split_at(digits.unwrap_or(text.len()));
    let rest = rest.to_ascii_lowercase();
    let words: Vec<_> = rest.split(is_blank).filter(|word| !word.is_empty()).collect();
    let by_bot = matches!(words[..], ["bot"] | ["s", "bot"]);
    // With three digits after it, a comma might mark thousands.
    let is_ambiguous = number.rsplit_once(',').is_some_and(|(_, fraction)| fraction.len() > 2);
    let centiseconds =
        number.replace(',', ".").parse::<f64>().ok().map(|time| (time * 100.0).round());
    let centiseconds = centiseconds.filter(|&time| {
        time <= f64::from(u32::MAX) && !is_ambiguous && (by_bot || matches!(words[..], [] | ["s"]))
    });
    let centiseconds =
        centiseconds.ok_or_else(|| RecordFault::BadTime { given: text.into() })? as u32;
    if centiseconds < earlier.centiseconds {
        return Err(RecordFault::TimeRunsBackwards { centiseconds, earlier: earlier.centiseconds });
    }
    Ok(Timing { centiseconds, by_bot })
}
