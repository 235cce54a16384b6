//! How much a file may hold. docs/formats.md lists these.

use crate::model::{Error, LoadFault, Result};

/// The largest save or record that is read or written.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The deepest nesting of metadata, options or a start.
pub const MAX_DEPTH: usize = 64;
/// JavaScript rounds whole numbers beyond this.
pub const LARGEST_NUMBER: u64 = (1 << 53) - 1;

/// How much a part of JSON may hold where no type gives it a shape.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub depth: usize,
    pub values: usize,
    /// The size, once written compactly.
    pub mebibytes: usize,
    /// Whether to refuse numbers that JavaScript would round.
    pub exact_numbers: bool,
}

pub(super) const MAX_LINE_BYTES: usize = 4 << 20;
/// The most lines of other text around a pasted record.
pub(super) const MAX_OTHER_LINES: usize = 10_000;
/// The limits of metadata, which has to fit on one line of a record.
pub(super) const METADATA: Limits =
    Limits { depth: MAX_DEPTH, values: 1 << 20, mebibytes: 1, exact_numbers: true };
/// The limits of options and of a start. The largest real one has under 50,000 values.
pub(super) const SETUP: Limits =
    Limits { depth: MAX_DEPTH, values: 1 << 17, mebibytes: 4, exact_numbers: false };
/// The limits of the views and events in a table's message.
pub(super) const MESSAGE: Limits = Limits { values: 1 << 20, ..SETUP };

/// Refuses a file that is too large to read, before anything is spent on it.
pub fn check_file_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Error::load(None, LoadFault::TooLarge { max_bytes: MAX_FILE_BYTES }))
}

/// Refuses to hand out a save or a record that could not be read back.
pub(crate) fn readable(text: String) -> Result<String> {
    if text.len() > MAX_FILE_BYTES {
        return Err(Error::TooLargeToSave { max_bytes: MAX_FILE_BYTES });
    }
    Ok(text)
}
