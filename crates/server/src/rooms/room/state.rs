//! A room's fields, and what it can be waiting for.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use smallvec::SmallVec;
use tokio::time::Instant;

use crate::domain::{
    AcceptedAmendment, AcceptedMove, Change, Channel, ChatMessage, Command, MatchId, Now, PlayerId, Profile,
};
use crate::rooms::audience::Audience;
use crate::rooms::bot_driver::BotDriver;
use crate::rooms::live_match::LiveMatch;
use crate::rooms::presence::{PresenceDebouncer, Seats};
use crate::rooms::reply::Reply;
use crate::rooms::request::{Envelope, MatchReply, NewMatch, RoomRequest};
use crate::rooms::sink::Sink;
use crate::wire::ChatView;

pub struct Room {
    pub(super) id: MatchId,
    /// `None` until it is needed, and again whenever memory cannot be trusted.
    pub(super) live: Option<Box<LiveMatch>>,
    pub(super) audience: Audience,
    /// A socket has one watch on its way at a time, and leaves each once, which bounds these.
    pub(super) crowd_requests: VecDeque<Envelope>,
    pub(super) is_crowd_scheduled: bool,

    /// The one thing that the room is waiting for, and since when. Meanwhile, all input goes to the backlog.
    pub(super) pending: Option<(Box<Pending>, std::time::Instant)>,
    pub(super) backlog: VecDeque<Input>,
    /// The first request in the backlog is what `pending` was started for, and fails if that does.
    pub(super) has_deferred_request: bool,

    /// The match is to be loaded, even though no request needs it.
    pub(super) wants_load: bool,
    /// Every watcher is owed a snapshot.
    pub(super) owes_snapshots: bool,
    /// No other node may load the match.
    pub(super) is_claimed: bool,
    /// Until then, a finished match that has been read without a claim may be shown.
    pub(super) copy_until: Option<Instant>,
    /// The match has turned out to be one that cannot be read without a claim.
    pub(super) needs_claim: bool,
    /// A panic lost moves that only the journal has.
    pub(super) must_fold_journal: bool,
    pub(super) last_panic: Option<Instant>,
    /// A panic took the match from memory, and it has not been loaded since.
    pub(super) was_lost: bool,

    pub(super) connected: Seats,
    pub(super) presence: PresenceDebouncer,
    pub(super) bots: BotDriver,
    pub(super) last_active: Instant,

    pub(super) output: RoomOutput,
    pub(super) is_closed: bool,
}

/// What a room leaves to be done once its shard is unlocked.
#[derive(Default)]
pub struct RoomOutput {
    /// A rematch that has been stored, and has no room yet.
    pub rematch: Option<Box<LiveMatch>>,
    pub unflushed: SmallVec<[Arc<dyn Sink>; 2]>,
}

pub enum Input {
    Request(Envelope),
    Maintenance(Maintenance),
}

impl Input {
    pub(super) fn needs_match(&self) -> bool {
        matches!(self, Self::Request(envelope) if !matches!(envelope.request, RoomRequest::Leave { .. }))
    }
}

/// What the server itself asks of the rooms in its memory.
pub enum Maintenance {
    /// Saves the journalled moves into the match's row.
    Fold,
    /// A player has a new name.
    Rename(Profile),
    /// Play time has stopped, or has gone on again.
    FollowPlayTime,
    /// A node has come, gone or run into trouble. These players last came through one that has gone.
    NodesChanged(Arc<HashSet<PlayerId>>),
    /// A player has been banned or deleted.
    AccountGone(PlayerId),
    /// Gives the match up for another node, with its clock paused if that can still be stored.
    /// Replies whether the room had one.
    Vacate(Reply<bool>),
    /// Folds, and ends the room for good.
    Close(Reply<()>),
}

pub(super) enum Pending {
    /// A write that is in the open batch, or being committed.
    Write(AfterWrite),
    /// A task that folds the journal or loads the match.
    Load,
    /// A task that replays the game to the earlier position which a command needs.
    Replay(Command, Requester),
}

/// What to do when a write's receipt comes.
pub(super) enum AfterWrite {
    Move(AcceptedMove, Requester),
    Amend(Box<AcceptedAmendment>, Requester),
    Change(Box<Change>, Requester),
    Create(Box<NewMatch>, MatchReply),
    Chat(ChatMessage, Reply<ChatView>),
    RemoveChat { channel: Channel, n: u32, reply: Reply<()> },
    Claim,
    Fold(Option<Exit>),
    Release(Exit),
}

/// Who is waiting for a decision.
pub(super) struct Requester {
    pub reply: MatchReply,
    pub arrived: Now,
    pub received_at: std::time::Instant,
}

/// Why a room is unloading its match.
pub(super) enum Exit {
    Idle,
    Vacate { had_match: bool, reply: Reply<bool> },
    Close(Reply<()>),
}

impl Room {
    /// With `live`, the match has just been stored and claimed by this node.
    pub fn new(id: MatchId, live: Option<Box<LiveMatch>>, now: Instant) -> Self {
        Self {
            id,
            is_claimed: live.is_some(),
            live,
            audience: Audience::default(),
            crowd_requests: VecDeque::new(),
            is_crowd_scheduled: false,
            pending: None,
            backlog: VecDeque::new(),
            has_deferred_request: false,
            wants_load: false,
            owes_snapshots: false,
            copy_until: None,
            needs_claim: false,
            must_fold_journal: false,
            last_panic: None,
            was_lost: false,
            connected: Seats::default(),
            presence: PresenceDebouncer::default(),
            bots: BotDriver::default(),
            last_active: now,
            output: RoomOutput::default(),
            is_closed: false,
        }
    }

    pub fn connected(&self) -> Seats {
        self.connected
    }

    pub fn has_match(&self) -> bool {
        self.is_claimed || self.live.is_some()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn take_output(&mut self) -> RoomOutput {
        std::mem::take(&mut self.output)
    }

    pub(super) fn wait_for(&mut self, pending: Pending) {
        self.pending = Some((Box::new(pending), std::time::Instant::now()));
    }
}
