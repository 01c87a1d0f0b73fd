//! What nodes say to each other. A NATS message is a [`Header`] on one line, and then the next
//! piece of a stream of [`NodeMessage`]s, one line of JSON each.
//!
//! Nodes of two releases run side by side in an upgrade. So fields are only added, with defaults, a renamed
//! thing keeps its serialised name, and a message or call that a node does not know is skipped or refused.
//! Anything else needs a new [`PROTOCOL_VERSION`], and a release that speaks both. A node reads a reply into
//! its own types, so a new value of an enumeration in a match must wait until every node knows it.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::payload::Payload;
use crate::domain::{
    Channel, Command, Entrant, IdempotencyKey, MatchId, MatchRecord, MatchSpec, PlayerId, Profile, Result, Roster,
    Viewer,
};
use crate::services::{LichessNotice, NameChange};
use crate::store::NodeId;
use crate::support::ClientAddress;
use crate::wire::SharedFrame;

pub const PROTOCOL_VERSION: u32 = 1;

/// Counts one node's calls in one session.
pub type CallId = u64;

pub fn subject(node: NodeId) -> String {
    format!("boardhall.node.{node}")
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    pub from: NodeId,
    pub session: u64,
    /// The bytes sent before these in this session.
    pub offset: u64,
    #[serde(rename = "is_well")]
    pub has_database: bool,
    /// The sender's own clock, in milliseconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stamp: Option<u64>,
    /// The receiver's latest stamp that the sender had seen. Whatever it had to say by then has now been said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub echo: Option<u64>,
    /// The sender has players whose requests keep changing node.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sees_spread: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum NodeMessage {
    Call(CallId, Call),
    Reply(CallId, Result<Payload>),
    /// The caller no longer watches or waits.
    #[serde(rename = "HangUp")]
    Cancel(CallId),
    /// One frame for all of these watches.
    Frame(Vec<CallId>, SharedFrame),
    /// The room has dropped this watch.
    Dismissed(CallId),
    /// A watcher's round trip, in milliseconds.
    Lag(CallId, u16),
    /// Numbered by its sender, who repeats the recent ones in each new session.
    #[serde(rename = "News")]
    Announcement(u64, Announcement),
    /// The database's list of nodes has changed.
    #[serde(rename = "ReadRoll")]
    MembersChanged,
    /// The sender is about to close its clients' connections, so the watches that it cancels are not their doing.
    Stopping,
    /// These players have a Lichess event stream open on the sender, or no longer have.
    Listeners(Vec<PlayerId>, bool),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Call {
    Room(MatchId, RoomCall),
    /// For the node that last had the match, which must not open it afresh: by now its place may be elsewhere.
    LoadedRoom(MatchId, RoomCall),
    Queue(QueueCall),
    #[serde(rename = "Question")]
    Node(NodeCall),
}

/// A [`RoomRequest`](crate::rooms::RoomRequest), without the parts that cannot leave the process.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RoomCall {
    /// `waited_ms` is the play time that has passed since the request reached the first node.
    Request {
        request: MatchCall,
        #[serde(rename = "wants_body")]
        wants_value: bool,
        waited_ms: i64,
    },
    Create {
        record: Box<MatchRecord>,
        roster: Roster,
        #[serde(rename = "again")]
        is_retry: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        origin: Option<ClientAddress>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        key: Option<Box<IdempotencyKey>>,
    },
    Watch {
        viewer: Viewer,
        lag_ms: Option<u16>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_passive: bool,
    },
    Poll {
        viewer: Viewer,
        after: u32,
    },
    #[serde(rename = "Wake")]
    Load,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum MatchCall {
    View(Viewer),
    Pgn(Viewer),
    Command(Command),
    Chat {
        author: Profile,
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        key: Option<Box<IdempotencyKey>>,
    },
    RemoveChat {
        channel: Channel,
        n: u32,
    },
}

/// For the node that runs the queue.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum QueueCall {
    Join {
        entrant: Entrant,
        #[serde(rename = "sketch")]
        spec: Box<MatchSpec>,
        settings: Arc<str>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        avoided: Vec<PlayerId>,
    },
    Poll {
        id: Uuid,
        player: PlayerId,
        wait: Duration,
    },
    Cancel {
        id: Uuid,
        player: PlayerId,
    },
    IsWaiting(PlayerId),
    #[serde(rename = "Attend")]
    KeepAlive(PlayerId),
    CancelAll(PlayerId),
    Summary,
}

/// For every other node.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum NodeCall {
    /// Which seats have someone there, in those of these matches that the node holds.
    Connected(Vec<MatchId>),
    /// Which of these have a socket open.
    Online(Vec<PlayerId>),
    /// Up to this many players who have a socket open.
    SomeOnline(usize),
    /// Who has a Lichess event stream open.
    Listening,
    Notify(PlayerId, LichessNotice),
    /// The player has opened a newer event stream.
    StopListening(PlayerId),
    /// An account has changed.
    #[serde(rename = "Settle")]
    Invalidate(PlayerId, NameChange),
    /// The club's settings have changed.
    ReloadSettings,
    /// The answer to an ACME challenge with this token, from the node that is ordering a certificate.
    AcmeChallenge(String),
}

/// Reaches every node once, if need be after an outage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Announcement {
    /// A frame for all of a player's sockets.
    #[serde(rename = "Tell")]
    ToPlayer(PlayerId, SharedFrame),
    /// A [`NodeCall::Invalidate`] that some node missed.
    #[serde(rename = "Settle")]
    Invalidate(PlayerId, NameChange),
}

impl Call {
    /// Whether it makes a match with something that release 0.1.0 would leave out unnoticed.
    pub fn needs_current_release(&self) -> bool {
        matches!(self, Self::Room(_, RoomCall::Create { record, key, .. }) if key.is_some() || record.summary.waits_for_players)
    }

    /// Whether doing it twice is the same as doing it once.
    pub fn is_idempotent(&self) -> bool {
        match self {
            Self::Room(_, call) | Self::LoadedRoom(_, call) if let RoomCall::Request { request, .. } = call => {
                matches!(request, MatchCall::View(_) | MatchCall::Pgn(_))
            }
            Self::Room(_, call) | Self::LoadedRoom(_, call) if let RoomCall::Create { is_retry, .. } = call => {
                *is_retry
            }
            Self::Queue(QueueCall::Join { .. }) => false,
            Self::Room(..) | Self::LoadedRoom(..) | Self::Queue(_) | Self::Node(_) => true,
        }
    }
}

/// For a call that cannot be read, the error is its id, if that much is clear, so that it can be refused.
pub fn parse_message(line: &[u8]) -> Result<NodeMessage, Option<CallId>> {
    #[derive(Deserialize)]
    enum Unknown {
        Call(CallId, serde::de::IgnoredAny),
    }
    serde_json::from_slice(line).map_err(|_| serde_json::from_slice(line).ok().map(|Unknown::Call(id, _)| id))
}
