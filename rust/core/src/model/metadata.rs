//! The host's own data about a game.

use std::sync::{Arc, OnceLock};

use serde_json::{Map, Value};

/// A JSON object that is known to come back whole from a save or a record.
#[derive(Clone, Debug, Default)]
pub struct Metadata(pub(crate) Option<Arc<Contents>>);

/// A tree takes many times the room of its text, so one is built only when it is asked for.
#[derive(Debug)]
pub(crate) struct Contents {
    pub text: Box<str>,
    pub fields: OnceLock<Map<String, Value>>,
}
