//! The one reader and writer of saves, records and requests. A file holds a start and the moves,
//! and loading plays every move again, so no file can give a position that the rules could not.

mod bytes;
mod file;
mod json;
mod lenient;
mod limits;
mod metadata;
mod pasted;
mod record;
mod save;
mod stored;

pub use bytes::not_text;
pub(crate) use file::Format;
pub(crate) use json::{Json, JsonFault, explain, to_ascii, to_ascii_with};
pub(crate) use limits::readable;
pub use limits::{LARGEST_NUMBER, MAX_DEPTH, MAX_FILE_BYTES, check_file_size};
pub use record::read_options;
pub(crate) use stored::read_seed;
pub use stored::{Stored, read_setup};
