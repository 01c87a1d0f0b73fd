//! Rewrites the derived schemas into forms that validators and client generators read correctly.

use serde_json::{Map, Value, json};

const PREFIX: &str = "#/components/schemas/";
/// Each union of frames, and the start of its members' names.
pub(super) const FRAME_UNIONS: [(&str, &str); 3] =
    [("ClientFrame", "Client"), ("ServerFrame", "Server"), ("LeanFrame", "Lean")];
/// Enumerations in replies, to which a later version may add values.
const OPEN_ENUMERATIONS: [&str; 11] = [
    "AbortReason",
    "Cause",
    "Channel",
    "ErrorCode",
    "EventType",
    "Reason",
    "ResultCause",
    "Revocation",
    "Status",
    "TicketStatus",
    "Visibility",
];
/// Any other field of a reply that may be null is always there.
const NULL_OR_ABSENT: [&str; 2] = ["running", "held_ms"];

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": format!("{PREFIX}{name}")})
}

/// The name that a schema refers to, if it is a reference.
pub(super) fn referent(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix(PREFIX)
}

/// Calls `visit` on every object in a document, children first.
pub(super) fn walk(node: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match node {
        Value::Array(items) => items.iter_mut().for_each(|item| walk(item, visit)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| walk(field, visit));
            visit(node);
        }
        _ => {}
    }
}

pub(super) fn simplify(document: &mut Value) {
    let derived = document["components"]["schemas"].clone();
    walk(document, &mut |schema| merge_all_of(schema, &derived));
    walk(document, &mut state_what_is_implied);
    let Some(schemas) = document["components"]["schemas"].as_object_mut() else { return };
    for (name, page) in schemas.iter_mut() {
        if let Some(item) = name.strip_prefix("Page_").filter(|item| derived.get(item).is_some()) {
            page["properties"]["items"]["items"] = reference(item);
        }
    }
    for (name, schema) in schemas.iter_mut().filter(|(name, _)| OPEN_ENUMERATIONS.contains(&name.as_str())) {
        let description = schema["description"].as_str().map_or_else(|| format!("A value of {name}."), str::to_owned);
        schema["description"] = format!("{description} A later version may add values.").into();
    }
    FRAME_UNIONS.into_iter().for_each(|(union, prefix)| name_frames(schemas, union, prefix));
    schemas.sort_keys();
}

/// `allOf` checks each part alone, so a part that refuses unknown fields would refuse those of the others.
fn merge_all_of(schema: &mut Value, derived: &Value) {
    let Some(Value::Array(parts)) = schema.as_object_mut().and_then(|fields| fields.shift_remove("allOf")) else {
        return;
    };
    let (mut required, mut properties) = (Vec::new(), Map::new());
    for part in &parts {
        let mut part = referent(part).map_or(part, |name| &derived[name]).clone();
        walk(&mut part, &mut |schema| merge_all_of(schema, derived));
        required.extend(part["required"].as_array().cloned().unwrap_or_default());
        properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
        if part["additionalProperties"] == false {
            schema["additionalProperties"] = false.into();
        }
    }
    (schema["type"], schema["required"], schema["properties"]) = ("object".into(), required.into(), properties.into());
}

fn state_what_is_implied(schema: &mut Value) {
    if !has_type(schema, "object") || schema.get("additionalProperties").is_some() {
        return;
    }
    let Some(properties) = schema["properties"].as_object() else {
        // Without this, generators take it for an object with no fields.
        schema["additionalProperties"] = true.into();
        return;
    };
    // Every request refuses unknown fields, so this is a reply.
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let is_always_there = |(name, field): &(&String, &Value)| {
        required.contains(&name.as_str().into())
            || (has_type(field, "null") && !NULL_OR_ABSENT.contains(&name.as_str()))
    };
    schema["required"] = properties.iter().filter(is_always_there).map(|(name, _)| name.clone()).collect();
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name
        || schema["type"].as_array().is_some_and(|types| types.contains(&name.into()))
        || schema["oneOf"]
            .as_array()
            .is_some_and(|choices| name == "null" && choices.iter().any(|choice| has_type(choice, name)))
}

/// Makes each frame a schema of its own, such as `ClientWatchLobby`.
fn name_frames(schemas: &mut Map<String, Value>, union: &str, prefix: &str) {
    let (mut members, mut mapping) = (Vec::new(), Map::new());
    for mut frame in schemas[union]["oneOf"].as_array().cloned().unwrap_or_default() {
        let kind = frame["properties"]["type"]["enum"][0].as_str().unwrap_or_default().to_owned();
        let name = kind.split('_').fold(prefix.to_owned(), |name, word| name + &word[..1].to_uppercase() + &word[1..]);
        if union == "ClientFrame" {
            frame["properties"]["id"] = json!({"oneOf": [{"type": "null"}, reference("RequestId")]});
            frame["additionalProperties"] = false.into();
        }
        members.push(reference(&name));
        mapping.insert(kind, format!("{PREFIX}{name}").into());
        schemas.insert(name, frame);
    }
    schemas[union]["oneOf"] = members.into();
    schemas[union]["discriminator"] = json!({"propertyName": "type", "mapping": mapping});
}
