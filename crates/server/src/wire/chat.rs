//! A chat message as clients see it.

use serde::Serialize;
use utoipa::ToSchema;

use super::{PlayerRef, Time};
use crate::record::{Channel, ChatMessage};

#[derive(Serialize, ToSchema)]
#[schema(as = ChatMessage)]
pub struct ChatView<'a> {
    /// Counts from 1 in each channel.
    n: u32,
    channel: Channel,
    player: PlayerRef<'a>,
    text: &'a str,
    at: Time,
}

impl<'a> From<&'a ChatMessage> for ChatView<'a> {
    fn from(message: &'a ChatMessage) -> Self {
        Self {
            n: message.n,
            channel: message.channel,
            player: (&message.author).into(),
            text: &message.text,
            at: Time(message.at),
        }
    }
}
