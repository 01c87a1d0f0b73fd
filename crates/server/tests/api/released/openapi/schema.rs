//! A JSON Schema reduced to its structure, so that two spellings of one meaning look the same.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

/// The alternatives that a value may take. `oneOf`, a list of types and an enumeration all give several.
#[derive(Clone)]
pub struct Schema(pub Vec<Variant>);

/// One alternative. The default allows anything.
#[derive(Clone, Default)]
pub struct Variant {
    pub json_type: Option<String>,
    pub format: Option<String>,
    /// One value of an enumeration.
    pub constant: Option<Value>,
    pub fields: BTreeMap<String, Schema>,
    pub required: BTreeSet<String>,
    /// An array's items, or a map's values.
    pub elements: Option<Schema>,
}

impl Schema {
    pub fn any() -> Self {
        Self(vec![Variant::default()])
    }

    pub fn read(document: &Value, node: &Value) -> Self {
        Self::read_inside(document, node, &[])
    }

    /// `references` holds those that led to `node`. One that comes round again is not expanded twice.
    fn read_inside(document: &Value, node: &Value, references: &[&str]) -> Self {
        let read = |node: &Value| Self::read_inside(document, node, references);
        let properties = node["properties"].as_object().into_iter().flatten();
        let mut schema = Self(vec![Variant {
            format: node["format"].as_str().map(String::from),
            constant: node.get("const").cloned(),
            fields: properties.map(|(name, field)| (name.clone(), read(field))).collect(),
            required: list(&node["required"]).iter().map(string).collect(),
            elements: [&node["items"], &node["additionalProperties"]].into_iter().find(|of| of.is_object()).map(read),
            ..Variant::default()
        }]);

        let of_type = |name: &Value| Self(vec![Variant { json_type: Some(string(name)), ..Variant::default() }]);
        schema = schema.and_one_of(list(&node["type"]).iter().map(of_type));
        for keyword in ["enum", "x-extensible-enum"] {
            schema = schema.and_one_of(list(&node[keyword]).iter().map(Self::constant));
        }
        for keyword in ["oneOf", "anyOf"] {
            schema = schema.and_one_of(list(&node[keyword]).iter().map(read));
        }
        schema = list(&node["allOf"]).iter().fold(schema, |schema, part| schema.and(&read(part)));
        match node["$ref"].as_str().filter(|reference| !references.contains(reference)) {
            Some(reference) => {
                schema.and(&Self::read_inside(document, follow(document, node), &[references, &[reference]].concat()))
            }
            None => schema,
        }
    }

    fn constant(value: &Value) -> Self {
        let json_type = value.as_str().map(|_| "string").or(value.as_null().map(|()| "null")).map(String::from);
        Self(vec![Variant {
            json_type,
            constant: Some(value.clone()).filter(|value| !value.is_null()),
            ..Variant::default()
        }])
    }

    /// No choices means that the keyword is absent, and so narrows nothing.
    fn and_one_of(self, choices: impl Iterator<Item = Self>) -> Self {
        let variants: Vec<_> = choices.flat_map(|choice| choice.0).collect();
        if variants.is_empty() { self } else { self.and(&Self(variants)) }
    }

    fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().flat_map(|ours| other.0.iter().filter_map(|theirs| ours.and(theirs))).collect())
    }
}

impl Variant {
    /// Returns the field that tells an object from its alternatives, with its value, such as a frame's `type`.
    pub fn tag(&self) -> Option<(&str, &Value)> {
        self.required.iter().find_map(|name| match self.fields.get(name)?.0.as_slice() {
            [only] => Some((name.as_str(), only.constant.as_ref()?)),
            _ => None,
        })
    }

    /// Returns `None` if no value can be both.
    fn and(&self, other: &Self) -> Option<Self> {
        let mut fields = self.fields.clone();
        for (name, theirs) in &other.fields {
            fields.entry(name.clone()).and_modify(|ours| *ours = ours.and(theirs)).or_insert_with(|| theirs.clone());
        }
        Some(Self {
            json_type: agree(&self.json_type, &other.json_type)?,
            format: self.format.clone().or_else(|| other.format.clone()),
            constant: agree(&self.constant, &other.constant)?,
            fields,
            required: &self.required | &other.required,
            elements: self.elements.iter().chain(&other.elements).cloned().reduce(|ours, theirs| ours.and(&theirs)),
        })
    }
}

/// Returns whichever is given, or `None` if both are and they differ.
fn agree<T: Clone + PartialEq>(ours: &Option<T>, theirs: &Option<T>) -> Option<Option<T>> {
    match (ours, theirs) {
        (Some(ours), Some(theirs)) if ours != theirs => None,
        _ => Some(ours.clone().or_else(|| theirs.clone())),
    }
}

/// Returns what `node` refers to, or `node` itself if it is no reference.
pub fn follow<'a>(document: &'a Value, node: &'a Value) -> &'a Value {
    let Some(reference) = node["$ref"].as_str() else { return node };
    document.pointer(reference.trim_start_matches('#')).unwrap_or_else(|| panic!("{reference} leads nowhere"))
}

/// Reads a keyword that may hold a list, a single item, or nothing.
pub fn list(node: &Value) -> &[Value] {
    match node {
        Value::Array(items) => items,
        Value::Null => &[],
        single => std::slice::from_ref(single),
    }
}

fn string(node: &Value) -> String {
    crate::harness::text(node).to_owned()
}
