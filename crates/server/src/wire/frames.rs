//! The frames that the server sends on a socket.

use axum::extract::ws::Utf8Bytes;
use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::ClockView;
use super::offers::OffersView;
use super::{ChatView, MatchView, MoveView, Position, ResultView};
use crate::error::Code;
use crate::record::{Channel, MatchRecord};
use crate::time::PlayTime;

/// Chosen by the client, and sent back in the one answer to its frame.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum RequestId {
    #[schema(value_type = f64)]
    Number(serde_json::Number),
    #[schema(value_type = String)]
    Text(CompactString),
}

/// What an `updated` frame reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Joined,
    Resigned,
    Aborted,
    Timeout,
    Abandoned,
    /// An offer was made, agreed to, declined or withdrawn.
    Offer,
    Draw,
    Takeback,
    Rematch,
    Claim,
    Forfeit,
}

/// One text frame from the server. Ignore types that you do not know.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerFrame<'a> {
    /// The frame with this `id` succeeded.
    Ok {
        id: &'a RequestId,
    },
    /// A frame was refused; `id` is null if it had none.
    Error {
        id: Option<&'a RequestId>,
        code: Code,
        detail: &'a str,
    },
    /// The whole match, replacing whatever the client holds.
    Snapshot {
        match_id: Uuid,
        seq: u32,
        #[serde(rename = "match")]
        view: MatchView<'a>,
        /// The last 100 messages that this viewer may read.
        chat: Vec<ChatView<'a>>,
        spectators: usize,
    },
    Moved(Moved<'a>),
    /// Any change that is not a move.
    Updated {
        match_id: Uuid,
        seq: u32,
        cause: Cause,
        #[serde(rename = "match")]
        view: MatchView<'a>,
    },
    Chat(ChatFrame<'a>),
    /// An admin removed this message.
    ChatRemoved {
        match_id: Uuid,
        channel: Channel,
        n: u32,
    },
    /// Sent to all of a player's sockets, watching or not.
    MatchStarted {
        match_id: Uuid,
    },
    /// Sent to all of the invited player's sockets.
    Invited {
        match_id: Uuid,
    },
    /// Follows arrivals and departures, gathered for a moment.
    Presence {
        match_id: Uuid,
        /// By seat.
        connected: Vec<bool>,
        spectators: usize,
    },
}

#[derive(Serialize, ToSchema)]
pub struct Moved<'a> {
    match_id: Uuid,
    seq: u32,
    /// After the move.
    ply: usize,
    #[serde(flatten)]
    played: MoveView<'a>,
    #[serde(flatten)]
    position: Position,
    clock: Option<ClockView>,
    offers: OffersView<'a>,
    /// Null unless this move ended the game.
    result: Option<ResultView<'a>>,
}

#[derive(Serialize, ToSchema)]
pub struct ChatFrame<'a> {
    pub match_id: Uuid,
    #[serde(flatten)]
    pub message: ChatView<'a>,
}

impl<'a> ServerFrame<'a> {
    /// The frame for a match's latest move.
    pub fn moved(record: &'a MatchRecord, position: Position, now: PlayTime) -> Option<Self> {
        Some(Self::Moved(Moved {
            match_id: record.id,
            seq: record.summary.seq,
            ply: record.moves.len(),
            played: record.moves.last()?.into(),
            position,
            clock: record.summary.clock.as_ref().map(|clock| ClockView::at(clock, now)),
            offers: OffersView::of(&record.summary),
            result: ResultView::of(&record.summary),
        }))
    }

    pub fn chat(match_id: Uuid, message: ChatView<'a>) -> Self {
        Self::Chat(ChatFrame { match_id, message })
    }

    /// Text that any number of sockets can share.
    pub fn encode(&self) -> Utf8Bytes {
        // Room for the usual size at once is cheaper than growing to it.
        let mut bytes = Vec::with_capacity(match self {
            Self::Moved(_) => 512,
            Self::Snapshot { .. } | Self::Updated { .. } => 2_048,
            _ => 128,
        });
        serde_json::to_writer(&mut bytes, self).expect("views have only string keys, and cannot fail");
        String::from_utf8(bytes).expect("JSON is text").into()
    }
}
