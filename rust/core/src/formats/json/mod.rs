//! JSON as every save and request needs it: written in ASCII, and read strictly, within limits.

mod compact;
mod fault;
mod reader;
mod value;
mod writer;

pub(crate) use compact::{Limits, compact};
pub(crate) use fault::{Complaint, JsonFault, explain};
pub(crate) use value::Json;
pub(crate) use writer::{to_ascii, to_ascii_with};
