//! What clients are sent. These types borrow from the records, and are written to JSON once.

mod chat;
mod frames;
mod matches;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

pub use chat::ChatView;
pub use frames::{Cause, RequestId, ServerFrame};
pub use matches::{MatchItem, MatchView, MoveView, PlayerRef, Position, ResultView};

use crate::time::Timestamp;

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
