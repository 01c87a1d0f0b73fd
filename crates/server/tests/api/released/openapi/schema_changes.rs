//! The changes to a schema that would break a client.

use super::schema::{Schema, Variant};

/// A request may come to allow more, and a reply to promise more, but not the other way round.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Request,
    Reply,
}

/// Describes each break, starting with `place`.
pub fn breaks(place: &str, released: &Schema, today: &Schema, direction: Direction) -> Vec<String> {
    let mut breaks = Vec::new();
    for old in &released.0 {
        // Objects without a tag can only be told apart by how well they fit.
        let candidates = today.0.iter().filter(|new| stands_for(new, old, direction));
        match candidates.map(|new| variant_breaks(place, old, new, direction)).min_by_key(Vec::len) {
            Some(closest) => breaks.extend(closest),
            None if direction == Direction::Reply && old.json_type.as_deref() == Some("null") => {}
            None => breaks.push(format!("{place}: lost {}", describe(old))),
        }
    }
    if direction == Direction::Reply && breaks.is_empty() {
        let surprises = today.0.iter().filter(|new| !released.0.iter().any(|old| prepares_for(old, new)));
        breaks.extend(surprises.map(|new| format!("{place}: may now be {}", describe(new))));
    }
    breaks
}

/// Whether `new` is today's form of `old`.
fn stands_for(new: &Variant, old: &Variant, direction: Direction) -> bool {
    let same_type = new.json_type == old.json_type;
    let same_constant = new.constant == old.constant;
    let keeps_tag = old.tag().is_none_or(|(name, value)| {
        new.fields.get(name).is_some_and(|tag| tag.0.iter().any(|choice| choice.constant.as_ref() == Some(value)))
    });
    match direction {
        Direction::Request => {
            (same_type || new.json_type.is_none()) && (same_constant || new.constant.is_none()) && keeps_tag
        }
        Direction::Reply => {
            (same_type || old.json_type.is_none()) && (same_constant || old.constant.is_none()) && keeps_tag
        }
    }
}

/// Whether a client that reads `old` can take `new`. Clients ignore frame types and values that they do not know.
fn prepares_for(old: &Variant, new: &Variant) -> bool {
    let has_what_is_read = match old.tag() {
        Some((name, _)) => new.required.contains(name),
        None => new.required.is_superset(&old.required),
    };
    old.json_type.is_none() || (new.json_type == old.json_type && has_what_is_read)
}

fn variant_breaks(place: &str, old: &Variant, new: &Variant, direction: Direction) -> Vec<String> {
    let place = &old.tag().map_or_else(|| place.to_owned(), |(_, value)| format!("{place} {value}"));
    let mut found = Vec::new();
    // A generated client picks its own types by the format. Null has none, though `[integer, null]` shares one.
    if let Some(format) = &old.format
        && new.format != old.format
        && old.json_type.as_deref() != Some("null")
    {
        found.push(format!("{place}: lost the format {format}"));
    }
    for (name, field) in &old.fields {
        match new.fields.get(name) {
            Some(now) => found.extend(breaks(&format!("{place}.{name}"), field, now, direction)),
            None => found.push(format!("{place}: lost the field {name}")),
        }
    }
    found.extend::<Vec<_>>(match direction {
        Direction::Request => {
            new.required.difference(&old.required).map(|name| format!("{place}: now requires {name}")).collect()
        }
        Direction::Reply => {
            let optional = old.required.difference(&new.required).filter(|&name| new.fields.contains_key(name));
            optional.map(|name| format!("{place}: no longer requires {name}")).collect()
        }
    });
    if old.elements.is_some() || new.elements.is_some() {
        let [old, new] = [old, new].map(|variant| variant.elements.clone().unwrap_or_else(Schema::any));
        found.extend(breaks(&format!("{place}[]"), &old, &new, direction));
    }
    found
}

fn describe(variant: &Variant) -> String {
    match (variant.tag(), &variant.constant, &variant.json_type) {
        (Some((name, value)), ..) => format!("the {name} {value}"),
        (_, Some(value), _) => format!("the value {value}"),
        (.., Some(json_type)) => format!("the type {json_type}"),
        _ => "any type".to_owned(),
    }
}
