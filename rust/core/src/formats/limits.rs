//! How much a file may hold. docs/formats.md lists these.

use super::json::Limits;
use crate::model::{Error, Result};

/// The largest save or record that is read or written.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The deepest nesting of metadata, options or a start.
pub const MAX_DEPTH: usize = 64;
/// JavaScript rounds whole numbers beyond this.
pub const LARGEST_NUMBER: u64 = (1 << 53) - 1;

pub(super) const MAX_LINE_BYTES: usize = 4 << 20;
/// The most lines of other text around a pasted record.
pub(super) const MAX_LINES_OF_WORDS: usize = 10_000;
/// The limits of metadata, which has to fit on one line of a record.
pub(super) const METADATA: Limits =
    Limits { depth: MAX_DEPTH, values: 1 << 20, mebibytes: 1, exact_numbers: true };
/// The limits of options and of a start. These are parsed into trees, and the largest real one has
/// under 50,000 values.
pub(super) const SETUP: Limits =
    Limits { depth: MAX_DEPTH, values: 1 << 17, mebibytes: 4, exact_numbers: false };

/// Refuses a file that is too large to read, before anything is spent on it.
pub fn check_file_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Error::load(None, format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20)))
}

/// Refuses to hand out a save or a record that could not be read back.
pub(crate) fn readable(text: String) -> Result<String> {
    check_file_size(text.len()).map(|()| text).map_err(|_| {
        let limit = MAX_FILE_BYTES >> 20;
        Error::State(format!("the file would be over the limit of {limit} MiB, and could not load"))
    })
}
