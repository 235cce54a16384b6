//! Reading and writing the host's own data.

use std::sync::{Arc, OnceLock};

use serde_json::{Map, Value};

use crate::formats::json::{Json, to_ascii};
use crate::formats::limits::METADATA;
use crate::model::{Contents, Error, JsonFault, Metadata, Result};

impl Metadata {
    /// Metadata with these fields.
    ///
    /// # Errors
    ///
    /// [`Error::BadJson`] if they take over 1 MiB as JSON, are nested deeper than 64 levels, or
    /// hold a number past 2<sup>53</sup> - 1, which JavaScript would round.
    pub fn new(fields: Map<String, Value>) -> Result<Self> {
        Self::read(Json::well_formed(&to_ascii(&fields), 0)).map_err(Error::BadJson)
    }

    pub(crate) fn read(json: Json<'_>) -> Result<Self, JsonFault> {
        let text = json.compact_object("metadata", METADATA)?;
        if text == "{}" {
            return Ok(Self::default());
        }
        Ok(Self(Some(Arc::new(Contents { text: text.into(), fields: OnceLock::new() }))))
    }

    /// Reads the metadata of a save that may leave the field out.
    pub(crate) fn read_if_given(json: Option<Json<'_>>) -> Result<Self, JsonFault> {
        json.map_or(Ok(Self::default()), Self::read)
    }

    /// The fields; `None` when there are none.
    pub fn fields(&self) -> Option<&Map<String, Value>> {
        let contents = self.0.as_deref()?;
        let read = || match Json::well_formed(&contents.text, 0).to_map() {
            Ok(fields) => fields,
            Err(_) => unreachable!("it has been checked"),
        };
        Some(contents.fields.get_or_init(read))
    }

    /// The object as JSON; `None` when it is empty.
    pub(crate) fn text(&self) -> Option<&str> {
        self.0.as_ref().map(|contents| &*contents.text)
    }
}

impl PartialEq for Metadata {
    fn eq(&self, other: &Self) -> bool {
        self.fields() == other.fields()
    }
}
