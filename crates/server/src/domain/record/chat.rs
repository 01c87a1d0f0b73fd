//! A chat message as it is stored.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::player::Profile;
use crate::domain::time::Timestamp;

/// `players` is for the seated players alone; `spectators` is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Players,
    Spectators,
}

impl Channel {
    pub const ALL: [Self; 2] = [Self::Players, Self::Spectators];

    pub fn name(self) -> &'static str {
        match self {
            Self::Players => "players",
            Self::Spectators => "spectators",
        }
    }

    /// Names a message within its match, in the form in which an idempotency key names what it made.
    pub fn message_id(self, n: u32) -> Uuid {
        Uuid::from_u64_pair(self as u64, n.into())
    }

    pub fn of_message_id(id: Uuid) -> Option<(Self, u32)> {
        let (channel, n) = id.as_u64_pair();
        Some((*Self::ALL.get(channel as usize)?, n.try_into().ok()?))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.name() == name)
    }
}

#[derive(Clone, Debug)]
pub struct ChatMessage {
    pub channel: Channel,
    pub n: u32,
    pub author: Profile,
    pub text: String,
    pub at: Timestamp,
}
