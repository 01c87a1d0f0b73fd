//! Moves in a body.

use compact_str::{CompactString, ToCompactString};
use serde::de::{self, Deserialize, Deserializer};
use serde_json::Value;
use utoipa::ToSchema;

/// A move. A whole number is read too, for columns.
#[derive(ToSchema)]
#[schema(value_type = String, example = "e2e4")]
pub struct MoveText(pub CompactString);

/// Moves in order. Each may also be an object with a `move`, as a Match lists them.
#[derive(Default, ToSchema)]
#[schema(value_type = Vec<String>)]
pub struct MoveList(pub Vec<CompactString>);

fn text_of<E: de::Error>(value: &Value) -> Result<CompactString, E> {
    match value {
        Value::String(text) => Ok(text.into()),
        Value::Number(number) => Ok(number.to_compact_string()),
        _ => Err(E::custom("expected a move, as a string or a number")),
    }
}

impl<'de> Deserialize<'de> for MoveText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text_of(&Value::deserialize(deserializer)?).map(Self)
    }
}

impl<'de> Deserialize<'de> for MoveList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::<Value>::deserialize(deserializer)?;
        items.iter().map(|item| text_of(item.get("move").unwrap_or(item))).collect::<Result<_, _>>().map(Self)
    }
}
