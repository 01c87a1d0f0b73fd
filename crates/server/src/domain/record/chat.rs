//! A chat message as it is stored.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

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
