//! The schema for clients that must read the messages of later releases.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::{reference, schema};

/// The unions that may gain members, each with the field that tells its members apart.
const GROWING_UNIONS: [(&str, &str); 3] =
    [("View", "game"), ("Event", "type"), ("TableMessage", "type")];

/// [`schema`], changed to accept what a later release may add to views, events and messages.
///
/// An enum is any string, and each growing union has a last member for the types that it does not
/// know. What a client sends keeps its shape.
pub fn open_schema() -> Value {
    let mut schema = schema();
    let definitions = schema["$defs"].as_object_mut().expect("it has definitions");
    for (name, shape) in definitions.iter_mut() {
        // A move with a new verb may have other parts.
        if name == "Move" {
            remove(shape, "pattern");
        }
        open_enum(shape);
        let fields = shape.get_mut("properties").and_then(Value::as_object_mut);
        let is_tag = |field: &str| GROWING_UNIONS.iter().any(|&(_, tag)| tag == field);
        for (_, field) in fields.into_iter().flatten().filter(|(field, _)| !is_tag(field)) {
            open_enum(field);
        }
    }
    for (name, tag) in GROWING_UNIONS {
        open_union(definitions, name, tag);
    }
    definitions.sort_keys();
    schema
}

fn remove(shape: &mut Value, key: &str) -> Option<Value> {
    shape.as_object_mut()?.shift_remove(key)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The strings that an enum or a constant allows; none for any other shape.
fn words(shape: &Value) -> Vec<&str> {
    let own = shape.get("const").into_iter().chain(items(&shape["enum"]));
    own.filter_map(Value::as_str).chain(items(&shape["oneOf"]).flat_map(words)).collect()
}

/// Makes an enum a plain string, since generators differ on a choice between an enum and a string.
fn open_enum(shape: &mut Value) {
    let choices = shape.get_mut("anyOf").and_then(Value::as_array_mut);
    for choice in choices.into_iter().flatten() {
        open_enum(choice);
    }
    let known = json!(words(shape));
    if known != json!([]) {
        remove(shape, "enum");
        remove(shape, "oneOf");
        // One that may be null has its types already.
        if shape["type"].is_null() {
            shape["type"] = "string".into();
        }
        shape["examples"] = known;
    }
}

/// Adds a member with any other tag, and with the fields that are alike in all of today's members.
fn open_union(definitions: &mut Map<String, Value>, name: &str, tag: &str) {
    let links = remove(&mut definitions[name], "oneOf").expect("it is a union");
    let is_member = |name: &str| items(&links).any(|link| *link == reference(name));
    let members = definitions.iter().filter(|(name, _)| is_member(name));
    let members: Vec<_> = members.map(|(_, shape)| &shape["properties"]).collect();
    let known: Vec<_> = members.iter().flat_map(|fields| words(&fields[tag])).collect();

    let mut fields = Map::new();
    let about = "Any value that no other member has.";
    let pattern = format!("^{}", pattern_for_all_but(&known));
    fields
        .insert(tag.into(), json!({ "description": about, "type": "string", "pattern": pattern }));
    let first = members[0].as_object().into_iter().flatten();
    let shared = first.filter(|&(field, shape)| members.iter().all(|its| its[field] == *shape));
    fields.extend(shared.map(|(field, shape)| (field.clone(), shape.clone())));
    let later = json!({
        "description": format!("A member that a later release adds to `{name}`."),
        "type": "object",
        "properties": fields,
        "required": fields.keys().collect::<Vec<_>>(),
    });

    // Not `oneOf`: a generator that passes over patterns would find that two members fit.
    let later_name = format!("Later{name}");
    definitions[name]["anyOf"] = items(&links).cloned().chain([reference(&later_name)]).collect();
    definitions.insert(later_name, later);
}

/// A regular expression for the start of any text but these words. Generators pass over `not`, and
/// some languages have no look-ahead, so it spells out where a text can part from the words.
fn pattern_for_all_but(words: &[&str]) -> String {
    let initials: BTreeSet<char> = words.iter().filter_map(|word| word.chars().next()).collect();
    if initials.is_empty() {
        return ".".into();
    }
    let mut choices = vec![format!("[^{}]", String::from_iter(&initials))];
    if !words.contains(&"") {
        choices.push("$".into());
    }
    for initial in initials {
        let rests: Vec<_> = words.iter().filter_map(|word| word.strip_prefix(initial)).collect();
        choices.push(format!("{initial}{}", pattern_for_all_but(&rests)));
    }
    format!("({})", choices.join("|"))
}
