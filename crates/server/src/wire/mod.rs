//! What clients are sent. These types borrow from the records, and are written to JSON once.

mod chat;
mod clock;
mod frames;
mod matches;
mod offers;
mod pgn;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

pub use chat::ChatView;
pub use frames::{Cause, ChatFrame, RequestId, ServerFrame};
pub use matches::{BoardView, MatchItem, MatchView, MoveView, PlayerRef, Position, ResultView};

pub use pgn::pgn;

use crate::time::Timestamp;

/// A JSON object whose fields keep their order.
pub struct InOrder<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for InOrder<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A moment in RFC 3339, UTC.
#[derive(Clone, Copy, ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub struct Time(pub Timestamp);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:.3}", self.0.to_date()))
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("views have only string keys, and cannot fail")
}
