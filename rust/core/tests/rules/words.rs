//! Every code, move and event has words.

use cardrules::internal::schema;

#[test]
fn every_code_move_and_event_has_an_entry() {
    let schema = schema();
    let definitions = &schema["$defs"];
    let members = |name: &str| {
        let (choices, words) =
            (definitions[name]["oneOf"].as_array(), definitions[name]["enum"].as_array());
        let named = choices.into_iter().flatten().map(|choice| match choice["$ref"].as_str() {
            Some(link) => &schema.pointer(&link[1..]).unwrap()["properties"]["type"]["const"],
            None => &choice["const"],
        });
        let all: Vec<_> =
            named.chain(words.into_iter().flatten()).map(|word| word.as_str().unwrap()).collect();
        assert!(all.len() > 10);
        all
    };
    let english = include_str!("../../src/words/en.ftl");
    let mut missing = Vec::new();
    for (prefix, name) in [
        ("event", "Event"),
        ("refusal", "RefusalCode"),
        ("notation", "NotationCode"),
        ("move", "MoveKind"),
        ("played", "MoveKind"),
    ] {
        missing.extend(members(name).into_iter().map(|word| format!("{prefix}-{word}")));
    }
    missing.retain(|key| key != "event-played" && !english.contains(&format!("\n{key} =")));
    assert_eq!(missing, [""; 0]);
}
