//! A chat message as clients see it.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::encoding::Time;
use super::matches::PlayerRef;
use crate::domain::{Channel, ChatMessage};

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = ChatMessage)]
pub struct ChatView {
    /// Counts from 1 in each channel.
    pub n: u32,
    pub channel: Channel,
    pub player: PlayerRef,
    #[schema(value_type = String)]
    pub text: CompactString,
    pub at: Time,
}

impl From<&ChatMessage> for ChatView {
    fn from(message: &ChatMessage) -> Self {
        Self {
            n: message.n,
            channel: message.channel,
            player: (&message.author).into(),
            text: message.text.as_str().into(),
            at: Time(message.at),
        }
    }
}
