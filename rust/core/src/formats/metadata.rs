//! Reading and writing the host's own data.

use std::sync::{Arc, OnceLock};

use serde::Deserializer;
use serde_json::{Map, Value};

use super::json::{Json, JsonFault, compact};
use super::limits::METADATA;
use crate::model::{Contents, Error, Metadata, Result};

impl Metadata {
    /// Metadata with these fields.
    ///
    /// # Errors
    ///
    /// [`Error::Setup`] if they take over 1 MiB as JSON, are nested deeper than 64 levels, or hold
    /// a number past 2<sup>53</sup> - 1, which JavaScript would round.
    pub fn new(fields: Map<String, Value>) -> Result<Self> {
        Self::copy_of(Value::Object(fields)).map_err(Error::Setup)
    }

    pub(crate) fn read(json: Json<'_>) -> Result<Self, String> {
        if !json.is_object() {
            return Err("metadata must be a JSON object".into());
        }
        Self::copy_of(&mut serde_json::Deserializer::from_str(json.text()))
    }

    /// Reads the metadata of a save that leaves the field out when it is empty.
    pub(crate) fn read_if_given(json: Option<Json<'_>>) -> Result<Self, JsonFault> {
        let read =
            |json: Json<'_>| Self::read(json).map_err(|why| JsonFault::other(why).at(json.text()));
        json.map_or(Ok(Self::default()), read)
    }

    fn copy_of<'de>(
        object: impl Deserializer<'de, Error = serde_json::Error>,
    ) -> Result<Self, String> {
        let text = Some(compact("metadata", object, METADATA)?).filter(|text| text != "{}");
        Ok(Self(text.map(|text| Arc::new(Contents { text: text.into(), fields: OnceLock::new() }))))
    }

    /// The fields; `None` when there are none.
    pub fn fields(&self) -> Option<&Map<String, Value>> {
        let contents = self.0.as_deref()?;
        Some(contents.fields.get_or_init(|| {
            match Json::parse(&contents.text).map(|json| json.to_value(false)) {
                Ok(Ok(Value::Object(fields))) => fields,
                _ => unreachable!("the text is an object of our own writing"),
            }
        }))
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
