//! What a room can be asked.

use std::sync::Arc;
use std::time::Instant;

use super::reply::Reply;
use super::sink::Sink;
use crate::domain::{
    Channel, Command, Error, IdempotencyKey, MatchId, MatchState, Now, PlayerId, Profile, Roster, Viewer,
};
use crate::support::ClientAddress;
use crate::wire::{ChatView, MatchView};

/// Names one watcher or long poll in a room's audience.
pub type WatcherId = u64;

pub type MatchReply = Reply<Arc<MatchView>>;

pub enum RoomRequest {
    View {
        viewer: Viewer,
        reply: MatchReply,
    },
    Pgn {
        viewer: Viewer,
        reply: Reply<String>,
    },
    /// Replies with the match as it stands afterwards.
    Command {
        command: Command,
        reply: MatchReply,
    },
    /// The text must have been through `clean_message`.
    Chat {
        author: Profile,
        text: String,
        key: Option<Box<IdempotencyKey>>,
        reply: Reply<ChatView>,
    },
    RemoveChat {
        channel: Channel,
        n: u32,
        reply: Reply<()>,
    },
    /// Stores a new match.
    Create {
        new: Box<NewMatch>,
        reply: MatchReply,
    },
    /// Sends a snapshot to `sink`, and then every event.
    Watch {
        id: WatcherId,
        viewer: Viewer,
        sink: Arc<dyn Sink>,
        reply: Reply<()>,
    },
    /// Replies once the match's `seq` is past `after`.
    Poll {
        id: WatcherId,
        viewer: Viewer,
        after: u32,
        reply: MatchReply,
    },
    /// Ends a watch or a poll. No event follows the reply.
    Leave {
        id: WatcherId,
        cause: LeaveCause,
        reply: Reply<()>,
    },
    /// Loads the match, so that its deadline is watched.
    Load {
        reply: Reply<()>,
    },
}

pub struct NewMatch {
    pub state: MatchState,
    pub roster: Roster,
    /// Where its creator is, for the share of built-in bots.
    pub origin: Option<ClientAddress>,
    /// Allows for an earlier attempt that may have landed.
    pub is_retry: bool,
    pub key: Option<IdempotencyKey>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LeaveCause {
    Client,
    /// The client's node is stopping, or has been lost, so a seat gets its grace.
    Server,
}

/// A request, and when it reached the server. A move is timed by its arrival, however long it then waits.
pub struct Envelope {
    pub request: RoomRequest,
    pub arrived: Now,
    /// The same moment in real time, finely enough to measure latency.
    pub received_at: Instant,
}

impl Envelope {
    pub fn new(request: RoomRequest, arrived: Now) -> Self {
        Self { request, arrived, received_at: Instant::now() }
    }
}

impl RoomRequest {
    /// The player whom this request shows to be present.
    pub fn sender(&self) -> Option<PlayerId> {
        match self {
            Self::View { viewer, .. }
            | Self::Pgn { viewer, .. }
            | Self::Poll { viewer, .. }
            | Self::Watch { viewer, .. } => viewer.player(),
            Self::Command { command: Command::Act(player, _), .. } => Some(*player),
            Self::Command { command: Command::Join(entrant), .. } => Some(entrant.profile.id),
            Self::Chat { author, .. } => Some(author.id),
            _ => None,
        }
    }

    pub fn only_reads(&self) -> bool {
        matches!(self, Self::View { .. } | Self::Pgn { .. })
    }

    pub fn fail(self, error: Error) {
        match self {
            Self::View { reply, .. }
            | Self::Command { reply, .. }
            | Self::Create { reply, .. }
            | Self::Poll { reply, .. } => {
                reply.fail(error);
            }
            Self::RemoveChat { reply, .. }
            | Self::Watch { reply, .. }
            | Self::Leave { reply, .. }
            | Self::Load { reply } => {
                reply.fail(error);
            }
            Self::Pgn { reply, .. } => reply.fail(error),
            Self::Chat { reply, .. } => reply.fail(error),
        }
    }
}

/// Carries a request to its room: in this process, or in a cluster on whichever node owns the match.
/// Requests for one match are handled in the order that they are sent.
pub trait RoomRouter: Send + Sync {
    fn send(&self, id: MatchId, envelope: Envelope);

    /// As [`Self::send`], but never handles the request on this thread, so it is safe in a `Drop`.
    fn send_later(&self, id: MatchId, envelope: Envelope);
}
