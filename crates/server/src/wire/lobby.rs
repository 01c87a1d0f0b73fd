//! The lobby as clients see it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::ClockView;
use super::encoding::to_json;
use super::matches::{MatchItem, PlayerRef};

/// A part is absent from a frame if it has not changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = Lobby)]
pub struct LobbyView {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub open: Option<OpenMatches>,
    /// The newest matches in progress.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub live: Option<Vec<MatchItem>>,
    /// The settings for which most people are waiting.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub queues: Option<Vec<QueueView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub online: Option<OnlinePlayers>,
}

/// The newest matches that anyone may join.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct OpenMatches {
    pub items: Vec<MatchItem>,
    /// For `GET /matches?status=waiting`; null if there are no more.
    pub next_cursor: Option<String>,
    /// Those of their players who are online.
    pub online: Vec<Uuid>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Queue)]
pub struct QueueView {
    pub game: String,
    #[schema(value_type = Object)]
    pub options: Value,
    pub clock: Option<ClockView>,
    pub rated: bool,
    pub waiting: usize,
}

/// Players who have a socket or a stream open.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct OnlinePlayers {
    /// By name; at most 50.
    pub players: Vec<PlayerRef>,
    pub has_more: bool,
}

impl LobbyView {
    /// About how long its JSON is, without the cost of writing that.
    pub fn estimated_bytes(&self) -> usize {
        let matches = self.open.iter().flat_map(|open| &open.items).chain(self.live.iter().flatten());
        matches.map(MatchItem::estimated_bytes).sum::<usize>()
            + 200 * self.queues.as_ref().map_or(0, Vec::len)
            + 80 * self.online.as_ref().map_or(0, |online| online.players.len())
    }

    /// The parts that differ from `earlier`'s, if any do.
    pub fn changes_since(&self, earlier: &Self) -> Option<Self> {
        fn changed<T: Clone + Serialize>(part: &Option<T>, earlier: &Option<T>) -> Option<T> {
            part.as_ref().filter(|_| to_json(part) != to_json(earlier)).cloned()
        }
        let changes = Self {
            open: changed(&self.open, &earlier.open),
            live: changed(&self.live, &earlier.live),
            queues: changed(&self.queues, &earlier.queues),
            online: changed(&self.online, &earlier.online),
        };
        let has_any =
            changes.open.is_some() || changes.live.is_some() || changes.queues.is_some() || changes.online.is_some();
        has_any.then_some(changes)
    }
}
