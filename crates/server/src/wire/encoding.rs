//! How values are written as JSON.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use utoipa::ToSchema;

use crate::domain::Timestamp;

/// A JSON object whose fields keep their order.
pub struct InOrder<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for InOrder<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A moment in RFC 3339, UTC.
#[derive(Clone, Copy, Debug, ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub struct Time(pub Timestamp);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:.3}", self.0.to_date()))
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let date: jiff::Timestamp = String::deserialize(deserializer)?.parse().map_err(de::Error::custom)?;
        Ok(Self(Timestamp(date.as_millisecond())))
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    to_json_sized(value, 128)
}

/// Room for the usual size at once is cheaper than growing to it.
pub fn to_json_sized(value: &impl Serialize, usual_bytes: usize) -> String {
    let mut bytes = Vec::with_capacity(usual_bytes);
    serde_json::to_writer(&mut bytes, value).expect("views have only string keys, and cannot fail");
    String::from_utf8(bytes).expect("JSON is text")
}
