//! The JSON Schema of all that the engine shows, generated from its types.

mod open;

use std::borrow::Cow;

use heck::ToPascalCase;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use crate::engine::{Position, View};
use crate::for_kind;
use crate::games::{AnySharedView, AnyViewerEvents, GameKind};
use crate::hosting::{Message, Request};
use crate::model::{Common, Event, Refusal};
pub use open::open_schema;

/// The JSON Schema of views, events, moves, refusals, hand-set positions and a table's protocol.
pub fn schema() -> Value {
    let add = |schema: Schema, &kind| for_kind!(kind, P => schema.with_game::<P>());
    GameKind::ALL.iter().fold(Schema::default(), add).into_value()
}

struct Schema {
    shown: SchemaGenerator,
    accepted: SchemaGenerator,
    definitions: Map<String, Value>,
    views: Vec<Value>,
    events: Vec<Value>,
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn one_of(description: &str, choices: &[Value]) -> Value {
    json!({ "description": description, "oneOf": choices })
}

/// Gives a type the schema of a definition that is put together here.
macro_rules! schema_as {
    ($type:ty = $schema:expr) => {
        impl JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
                $schema.try_into().expect("it is an object")
            }
        }
    };
}
schema_as!(AnySharedView = reference("View"));
schema_as!(AnyViewerEvents = json!({ "type": "array", "items": reference("Event") }));

impl Default for Schema {
    fn default() -> Self {
        let mut schema = Self {
            shown: SchemaSettings::draft2020_12().for_serialize().into_generator(),
            accepted: SchemaSettings::draft2020_12().for_deserialize().into_generator(),
            definitions: Map::new(),
            views: Vec::new(),
            events: Vec::new(),
        };
        schema.shown.subschema_for::<Refusal>();
        schema.shown.subschema_for::<Message>();
        schema.accepted.subschema_for::<Request>();
        schema.events = schema.define_events::<Common>();
        schema
    }
}

impl Schema {
    /// Adds a game's view, events and hand-set positions.
    fn with_game<P: Position>(mut self) -> Self {
        let game = P::NAME.to_pascal_case();
        let mut view = View::<P>::json_schema(&mut self.shown).to_value();
        view["description"] =
            P::Layout::json_schema(&mut self.shown).to_value()["description"].take();
        view["properties"]["game"] =
            json!({ "description": "The game.", "type": "string", "enum": [P::NAME] });
        self.definitions.insert(format!("{game}View"), view);
        self.views.push(reference(&format!("{game}View")));
        let events = self.define_events::<P::Event>();
        self.events.extend(events);
        self.accepted.subschema_for::<P::Setup>();
        self
    }

    /// Gives each variant a whole definition under its own name, as type generators prefer.
    fn define_events<H: JsonSchema>(&mut self) -> Vec<Value> {
        let envelope = Event::<H>::json_schema(&mut self.shown).to_value();
        let variants = H::json_schema(&mut self.shown).to_value();
        let define = |variant: &Value| {
            let mut event = variant.clone();
            let name =
                event["properties"]["type"]["const"].as_str().unwrap_or_default().to_pascal_case();
            for (field, schema) in envelope["properties"].as_object().into_iter().flatten() {
                event["properties"][field] = schema.clone();
            }
            let fields = event["properties"].as_object().into_iter().flat_map(Map::keys);
            event["required"] = fields.cloned().collect();
            let earlier = self.definitions.insert(name.clone(), event);
            assert!(earlier.is_none(), "two events are called {name}");
            reference(&name)
        };
        variants["oneOf"].as_array().into_iter().flatten().map(define).collect()
    }

    /// The finished document.
    fn into_value(mut self) -> Value {
        let mut definitions = self.accepted.take_definitions(true);
        for (name, mut shown) in self.shown.take_definitions(true) {
            // What is shown may gain fields, which a client's copy of the schema must allow.
            shown.as_object_mut().map(|shape| shape.shift_remove("additionalProperties"));
            definitions.insert(name, shown);
        }
        definitions.extend(self.definitions);
        definitions.insert("View".into(), one_of("A view of any game.", &self.views));
        definitions.insert("Event".into(), one_of("An event of any game.", &self.events));
        let refusal = &mut definitions["Refusal"];
        refusal["properties"]["message"] =
            json!({ "description": "The reason, as a sentence.", "type": "string" });
        for name in ["TableRequest", "TableMessage"] {
            let choices = definitions[name]["anyOf"].as_array().cloned().unwrap_or_default();
            let description = definitions[name]["description"].as_str().unwrap_or_default();
            definitions[name] = one_of(description, &choices);
        }
        for shape in definitions.values_mut() {
            // Type generators tell the members of a union apart by a constant.
            if let Some(tag) =
                shape.pointer_mut("/properties/type").filter(|tag| tag["enum"].is_array())
            {
                *tag = json!({ "type": "string", "const": tag["enum"][0] });
            }
        }
        definitions.sort_keys();
        let mut schema = json_schema!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "cardrules",
            "anyOf": (["View", "Event", "Move", "Refusal", "TableRequest", "TableMessage"].map(reference)),
            "$defs": definitions,
        });
        // Strict validators refuse formats such as "uint8", and the ranges say as much.
        RecursiveTransform(|part: &mut schemars::Schema| drop(part.remove("format")))
            .transform(&mut schema);
        schema.to_value()
    }
}
