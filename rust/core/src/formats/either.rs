//! Telling a save from a record.

use crate::formats::file::check_contents;
use crate::formats::pasted::{split_at_json, starts_as_json};
use crate::formats::record::has_header;
use crate::formats::stored::Stored;
use crate::model::Result;

impl Stored {
    /// Parses a save or a record, whichever it is.
    pub fn from_either(text: &str) -> Result<Self> {
        check_contents(text)?;
        let is_save = starts_as_json(text) || (!has_header(text) && split_at_json(text).is_some());
        if is_save { Self::from_json(text) } else { Self::from_record(text) }
    }
}
