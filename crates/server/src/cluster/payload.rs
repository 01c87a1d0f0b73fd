//! The value in a reply. It becomes text only if it leaves the process.

use std::any::Any;
use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::domain::{Error, Result};
use crate::wire::to_json;

pub enum Payload {
    /// From this node to itself, with the way to write it as JSON should it be for another.
    Value(Box<dyn Any + Send>, fn(&dyn Any) -> String),
    /// JSON from another node, or PGN, or nothing.
    Text(String),
}

impl Payload {
    /// For a caller who wants only to know of success.
    pub const NOTHING: Self = Self::Text(String::new());

    pub fn of<T: Serialize + Send + 'static>(value: T) -> Self {
        Self::Value(Box::new(value), |value| value.downcast_ref::<T>().map(to_json).unwrap_or_default())
    }

    pub fn into_value<T: DeserializeOwned + 'static>(self) -> Result<T> {
        let value = match self {
            Self::Value(value, _) => value.downcast().ok().map(|value| *value),
            Self::Text(json) => serde_json::from_str(&json).ok(),
        };
        value.ok_or_else(Error::interrupted)
    }

    pub fn into_text(self) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Value(..) => Err(Error::interrupted()),
        }
    }
}

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(value, encode) => serializer.serialize_str(&encode(&**value)),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for Payload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::Text)
    }
}

impl fmt::Debug for Payload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&to_json(self))
    }
}
