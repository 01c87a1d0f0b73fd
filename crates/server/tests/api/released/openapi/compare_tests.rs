//! The comparison itself, between the first release's document and edited copies of it.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::operations::breaks;

const RELEASED_YAML: &str = include_str!("../../../released/0.1.0/openapi.yaml");
static RELEASED: LazyLock<Value> = LazyLock::new(|| super::parse(RELEASED_YAML));

const MATCHES: &str = "/paths/~1api~1v1~1matches";
const SCHEMAS: &str = "/components/schemas";

/// Returns the released document with each value put at its JSON pointer under `base`. Null removes what is there.
fn edited(base: &str, edits: &[(&str, Value)]) -> Value {
    let mut document = RELEASED.clone();
    for (pointer, value) in edits {
        let pointer = format!("{base}/{pointer}");
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match (document.pointer_mut(parent).unwrap_or_else(|| panic!("nothing is at {parent}")), value) {
            (Value::Array(items), Value::Null) => drop(items.remove(key.parse().unwrap())),
            (Value::Array(items), _) if key == "-" => items.push(value.clone()),
            (Value::Object(members), Value::Null) => drop(members.remove(key).unwrap()),
            (parent, _) => parent[key] = value.clone(),
        }
    }
    document
}

/// Asserts that each edit, made alone, is reported in these words.
#[track_caller]
fn assert_reported(base: &str, cases: &[(&str, Value, &str)]) {
    for (pointer, value, expected) in cases {
        let breaks = breaks(&RELEASED, &edited(base, &[(pointer, value.clone())]));
        assert!(breaks.iter().any(|found| found.ends_with(expected)), "expected {expected:?} in {breaks:#?}");
    }
}

#[track_caller]
fn assert_compatible(today: &Value) {
    assert!(*today != *RELEASED, "nothing was edited");
    assert_eq!(breaks(&RELEASED, today), [""; 0]);
}

#[test]
fn a_broken_operation_is_reported() {
    let required = json!({"name": "realm", "in": "query", "required": true});
    assert_reported(
        MATCHES,
        &[
            ("post", Value::Null, "POST /api/v1/matches: lost the operation"),
            ("post/responses/201", Value::Null, "POST /api/v1/matches: lost the status 201"),
            ("post/requestBody", Value::Null, "body: lost the media type application/json"),
            ("get/requestBody", json!({"required": true}), "GET /api/v1/matches: now requires a body"),
            ("get/parameters/1", Value::Null, "lost the query parameter game"),
            ("get/parameters/1/required", json!(true), "now requires the query parameter game"),
            ("get/parameters/-", required, "now requires the query parameter realm"),
            ("get/parameters/1/schema/type", json!("integer"), "query parameter game: lost the type string"),
            ("get/parameters/0/schema/enum/0", Value::Null, r#"parameter status: lost the value "waiting""#),
        ],
    );
}

#[test]
fn a_broken_request_is_reported() {
    assert_reported(
        SCHEMAS,
        &[
            ("NewMatch/properties/rated", Value::Null, "POST /api/v1/matches body: lost the field rated"),
            ("NewMatch/required/-", json!("rated"), "body: now requires rated"),
            ("NewMatch/properties/rated/type", json!("boolean"), "body.rated: lost the type null"),
            ("NewMatch/properties/seat/type", json!("integer"), "body.seat: lost any type"),
            ("NewMatch/properties/game/enum", json!(["chess"]), "body.game: lost the type string"),
            ("ClockSettings/properties/initial_ms/type", json!("string"), "clock.initial_ms: lost the type integer"),
            ("MoveList/items/type", json!("integer"), "body.moves[]: lost the type string"),
        ],
    );
}

#[test]
fn a_broken_reply_is_reported() {
    assert_reported(
        SCHEMAS,
        &[
            ("Match/allOf/2/properties/board", Value::Null, "POST /api/v1/matches 201: lost the field board"),
            ("Match/allOf/2/required/0", Value::Null, "201: no longer requires seq"),
            ("Match/allOf/2/properties/ply/type", json!("string"), "201.ply: lost the type integer"),
            ("Match/allOf/2/properties/ply/type", json!(["integer", "null"]), "201.ply: may now be the type null"),
            ("Match/allOf/2/properties/seq/format", json!("int64"), "201.seq: lost the format int32"),
            ("Rating/properties/rating", Value::Null, ".ratings[]: lost the field rating"),
            ("PgnGame/oneOf/1/properties/line", Value::Null, "[]: lost the field line"),
            ("PgnGame/oneOf/-", json!({"type": "object"}), "[]: may now be the type object"),
            ("Status/x-extensible-enum/0", Value::Null, r#"201.status: lost the value "waiting""#),
            ("ErrorCode/x-extensible-enum/1", Value::Null, r#"default.code: lost the value "unauthorized""#),
        ],
    );
}

#[test]
fn a_broken_frame_is_reported() {
    assert_reported(
        SCHEMAS,
        &[
            ("ClientFrame", Value::Null, r#"ClientFrame: lost the type "auth""#),
            // `watch` has the same fields, and must not pass for it.
            ("ClientFrame/oneOf/2", Value::Null, r#"ClientFrame: lost the type "unwatch""#),
            ("MoveFrame/properties/ply", Value::Null, r#"ClientFrame "move": lost the field ply"#),
            ("MoveFrame/required/-", json!("ply"), r#"ClientFrame "move": now requires ply"#),
            ("OfferKind/enum/0", Value::Null, r#"ClientFrame "offer".kind: lost the value "draw""#),
            ("ServerFrame/oneOf/8", Value::Null, r#"ServerFrame: lost the type "invited""#),
            ("Moved/allOf/2/required/0", Value::Null, r#"ServerFrame "moved": no longer requires match_id"#),
            ("Cause/x-extensible-enum/0", Value::Null, r#"ServerFrame "updated".cause: lost the value "joined""#),
        ],
    );
}

#[test]
fn additions_break_nothing() {
    let frame = json!({"type": "object", "required": ["type"], "properties": {"type": {"enum": ["new"]}}});
    assert_compatible(&edited(MATCHES, &[("get/parameters/-", json!({"name": "realm", "in": "query"}))]));
    assert_compatible(&edited(
        SCHEMAS,
        &[
            ("NewMatch/properties/realm", json!({"type": "string"})),
            ("NewMatch/required/0", Value::Null),
            ("Match/allOf/2/properties/previous", json!({"$ref": "#/components/schemas/Match"})),
            ("Match/allOf/2/required/-", json!("rematch_id")),
            ("Match/allOf/2/properties/rematch_id/type", json!("string")),
            ("Status/x-extensible-enum/-", json!("adjourned")),
            ("ClientFrame/oneOf/-", frame.clone()),
            ("ServerFrame/oneOf/-", frame),
        ],
    ));
}

#[test]
fn new_names_and_spellings_break_nothing() {
    let renamed = RELEASED_YAML.replace("MatchItem", "MatchSummary").replace("x-extensible-enum:", "enum:");
    assert_compatible(&super::parse(&renamed.replace("{id}", "{key}").replace("- name: id\n", "- name: key\n")));
}

#[test]
fn reshaped_frames_break_nothing() {
    let flattened = json!({
        "type": "object",
        "required": ["type", "match_id"],
        "properties": {
            "type": {"oneOf": [{"type": "string", "const": "watch"}, {"enum": ["unwatch"]}]},
            "match_id": {"type": "string", "format": "uuid"},
        },
    });
    assert_compatible(&edited(
        &format!("{SCHEMAS}/ClientFrame"),
        &[("oneOf/2", Value::Null), ("oneOf/1", Value::Null), ("oneOf/-", flattened)],
    ));
}
