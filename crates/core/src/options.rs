//! Reading options and names as clients send them.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::OptionsError;

/// One of a game's options, described for menus and command lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// The field in the options' JSON.
    pub name: &'static str,
    /// What it takes.
    pub kind: OptionKind,
    /// One line for a person.
    pub about: &'static str,
}

impl OptionInfo {
    /// Describes an option.
    pub const fn new(name: &'static str, kind: OptionKind, about: &'static str) -> Self {
        Self { name, kind, about }
    }
}

/// The values that an option takes. Other options may narrow them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// A whole number.
    Number {
        /// The least.
        min: i64,
        /// The greatest.
        max: i64,
    },
    /// A string.
    Text,
    /// One of these strings.
    OneOf(&'static [&'static str]),
    /// An array of some of these strings.
    SomeOf(&'static [&'static str]),
    /// Any other array.
    List,
    /// An object.
    Map,
}

/// Reads typed options from JSON, where null means absent for the whole and for each field.
pub(crate) fn from_json<T: Default + DeserializeOwned>(json: &Value) -> Result<T, OptionsError> {
    let mut fields = match json {
        Value::Null => return Ok(T::default()),
        Value::Object(fields) => fields.clone(),
        _ => return Err(OptionsError::NotAnObject),
    };
    fields.retain(|_, value| !value.is_null());
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
        let cause = error.inner().to_string().replace("expected i64", "expected a whole number");
        OptionsError::invalid(&error.path().to_string(), cause)
    })
}

pub(crate) fn within(field: &'static str, value: i64, range: RangeInclusive<u8>) -> Result<u8, OptionsError> {
    let (min, max) = (*range.start(), *range.end());
    u8::try_from(value).ok().filter(|small| range.contains(small)).ok_or(OptionsError::OutOfRange {
        field,
        value,
        min,
        max,
    })
}

/// Refuses an option that contradicts what the starting position fixes.
pub(crate) fn agrees_with_start(field: &'static str, given: Option<i64>, fixed: u8) -> Result<(), OptionsError> {
    match given {
        Some(value) if value != i64::from(fixed) => {
            Err(OptionsError::invalid(field, format!("is {value}, but the starting position makes it {fixed}")))
        }
        _ => Ok(()),
    }
}

/// Compares names, ignoring case and outer spaces, with `-`, `_` and space alike.
pub(crate) fn same_name(typed: &str, name: &str) -> bool {
    let fold = |letter: char| match letter {
        '-' | ' ' => '_',
        other => other.to_ascii_lowercase(),
    };
    typed.trim().chars().map(fold).eq(name.chars().map(fold))
}
