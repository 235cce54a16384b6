//! The one reader and writer of saves, records and messages. A file holds a start and the moves,
//! and loading plays every move again, so no file can give a position that the rules could not.

// Each module uses only those above it.
mod limits;

mod json;

mod metadata;

mod events;

mod pasted;

mod file;

mod stored;

mod save;

mod record;

mod either;

pub(crate) use file::Format;
pub(crate) use json::{Json, ObjectWriter, to_ascii};
pub(crate) use limits::readable;
pub use limits::{LARGEST_NUMBER, MAX_DEPTH, MAX_FILE_BYTES, check_file_size};
pub use record::read_options;
pub(crate) use stored::read_seed;
pub use stored::{Stored, read_setup};

pub(crate) use crate::model::JsonFault;
