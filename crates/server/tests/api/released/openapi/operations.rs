//! Compares two OpenAPI documents, operation by operation.

use std::collections::BTreeMap;

use serde_json::Value;

use super::schema::{Schema, follow, list};
use super::schema_changes::{self, Direction};
use crate::harness::text;

const METHODS: [&str; 8] = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];

/// No operation refers to the socket's frames, so these two schemas alone are found by name.
const FRAMES: [(&str, Direction); 2] = [("ClientFrame", Direction::Request), ("ServerFrame", Direction::Reply)];

/// Describes each change that would break a client written against `released`.
pub fn breaks(released: &Value, today: &Value) -> Vec<String> {
    let mut comparison = Comparison { released, today, breaks: Vec::new() };
    let operations_today = operations(today);
    for (key, old) in operations(released) {
        match operations_today.get(&key) {
            Some(new) => comparison.operation(&old, new),
            None => comparison.report(&old.name, "lost the operation"),
        }
    }
    for (name, direction) in FRAMES {
        let [old, new] = [released, today].map(|document| &document["components"]["schemas"][name]);
        comparison.schema(name, old, new, direction);
    }
    comparison.breaks
}

struct Operation<'a> {
    /// Such as `GET /api/v1/matches/{id}`.
    name: String,
    node: &'a Value,
    parameters: BTreeMap<String, &'a Value>,
}

/// A client never sends the name of a path parameter, so operations and parameters are keyed without it.
fn operations(document: &Value) -> BTreeMap<String, Operation<'_>> {
    let mut operations = BTreeMap::new();
    for (path, item) in members(&document["paths"]) {
        let segments: Vec<_> = path.split('/').collect();
        let pattern: Vec<_> = segments.iter().map(|&part| if part.starts_with('{') { "{}" } else { part }).collect();
        let key = |parameter: &Value| {
            let (place, name) = (text(&parameter["in"]), text(&parameter["name"]));
            match segments.iter().position(|&part| place == "path" && part == format!("{{{name}}}")) {
                Some(index) => format!("path parameter {index}"),
                None => format!("{place} parameter {name}"),
            }
        };
        for (method, node) in members(item).filter(|(method, _)| METHODS.contains(&method.as_str())) {
            let declared = list(&item["parameters"]).iter().chain(list(&node["parameters"]));
            let parameters = declared.map(|node| follow(document, node)).map(|node| (key(node), node)).collect();
            let name = format!("{} {path}", method.to_uppercase());
            operations.insert(format!("{method} {}", pattern.join("/")), Operation { name, node, parameters });
        }
    }
    operations
}

struct Comparison<'a> {
    released: &'a Value,
    today: &'a Value,
    breaks: Vec<String>,
}

impl Comparison<'_> {
    fn operation(&mut self, old: &Operation, new: &Operation) {
        self.parameters(old, new);

        let old_body = follow(self.released, &old.node["requestBody"]);
        let new_body = follow(self.today, &new.node["requestBody"]);
        if is_required(new_body) && !is_required(old_body) {
            self.report(&old.name, "now requires a body");
        }
        self.content(&format!("{} body", old.name), old_body, new_body, Direction::Request);

        for (status, old_reply) in members(&old.node["responses"]) {
            let Some(new_reply) = new.node["responses"].get(status) else {
                self.report(&old.name, &format!("lost the status {status}"));
                continue;
            };
            let (old_reply, new_reply) = (follow(self.released, old_reply), follow(self.today, new_reply));
            self.content(&format!("{} {status}", old.name), old_reply, new_reply, Direction::Reply);
        }
    }

    fn parameters(&mut self, old: &Operation, new: &Operation) {
        for (key, parameter) in &old.parameters {
            match new.parameters.get(key) {
                Some(now) => {
                    self.schema(
                        &format!("{} {key}", old.name),
                        &parameter["schema"],
                        &now["schema"],
                        Direction::Request,
                    );
                }
                None => self.report(&old.name, &format!("lost the {key}")),
            }
        }
        for (key, parameter) in &new.parameters {
            if is_required(parameter) && !old.parameters.get(key).is_some_and(|before| is_required(before)) {
                self.report(&old.name, &format!("now requires the {key}"));
            }
        }
    }

    fn content(&mut self, place: &str, old: &Value, new: &Value, direction: Direction) {
        for (media_type, content) in members(&old["content"]) {
            match new["content"].get(media_type) {
                Some(now) => self.schema(place, &content["schema"], &now["schema"], direction),
                // A body of any bytes is the widest that a request can take.
                None if direction == Direction::Request && new["content"].get("application/octet-stream").is_some() => {
                }
                None => self.report(place, &format!("lost the media type {media_type}")),
            }
        }
    }

    fn schema(&mut self, place: &str, old: &Value, new: &Value, direction: Direction) {
        let (old, new) = (Schema::read(self.released, old), Schema::read(self.today, new));
        self.breaks.extend(schema_changes::breaks(place, &old, &new, direction));
    }

    fn report(&mut self, place: &str, change: &str) {
        self.breaks.push(format!("{place}: {change}"));
    }
}

fn is_required(node: &Value) -> bool {
    node["required"] == true
}

fn members(node: &Value) -> impl Iterator<Item = (&String, &Value)> {
    node.as_object().into_iter().flatten()
}
