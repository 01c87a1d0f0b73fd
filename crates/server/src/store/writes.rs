//! What the writer is asked to do, and what it reports.

use futures_util::future::BoxFuture;
use tokio::sync::oneshot;
use uuid::Uuid;

use super::locks::Locks;
use super::save::Save;
use super::sql::{Connection, SqlResult};
use crate::domain::{
    Channel, ChatMessage, Code, Error, IdempotencyKey, JournalLine, MatchId, Result, Summary, Timestamp,
};

/// A change to one match. A room has at most one in flight.
pub enum RoomWrite {
    /// Appends a line to the journal.
    Append(JournalLine),
    /// Saves the whole match, and with it a rematch that must exist exactly if the change does.
    Save {
        save: Box<Save>,
        rematch: Option<Box<Save>>,
    },
    Chat(Box<ChatMessage>),
    /// Declined if there is no such message.
    RemoveChat {
        channel: Channel,
        n: u32,
    },
    /// Makes a write, and stores the key of its request. Declined, with nothing written, if that key is in use.
    Keyed(Box<(KeyClaim, RoomWrite)>),
    /// In a cluster, gains the right to hold the match in memory. Declined if another node has it.
    Claim,
    /// Gives that right up. The match must have been folded.
    Release,
}

impl RoomWrite {
    pub fn with_key(self, key: Option<IdempotencyKey>, resource: Uuid, at: Timestamp) -> Self {
        match key {
            Some(key) => Self::Keyed(Box::new((KeyClaim { key, resource, at }, self))),
            None => self,
        }
    }
}

/// The outcome of a [`RoomWrite`]. Those of one commit are reported together.
pub struct Receipt {
    pub id: MatchId,
    pub outcome: Result<Committed, WriteError>,
}

pub enum Committed {
    Done,
    /// The summaries as stored: a rated result with the ratings before and after, and a rematch with those of today.
    Saved {
        summary: Box<Summary>,
        rematch: Option<Box<Summary>>,
    },
    Declined,
}

/// Why a write was not acknowledged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    /// It was never sent to the database.
    Refused,
    /// It may have landed. Nothing can be loaded until recovery has settled that.
    InDoubt,
}

impl From<WriteError> for Error {
    fn from(_: WriteError) -> Self {
        Code::Unavailable.because("the database cannot be written just now")
    }
}

/// Tells a caller that their transaction is durable. Dropping it says that it is in doubt.
pub(super) type Acknowledgement = Box<dyn FnOnce() + Send>;

/// Statements that run inside the next commit, whole or not at all.
pub(super) type Transaction =
    Box<dyn for<'c> FnOnce(&'c mut Connection) -> BoxFuture<'c, SqlResult<Acknowledgement>> + Send>;

pub(super) enum WriterRequest {
    Room(MatchId, RoomWrite),
    /// The permit is its place in the queue.
    Transaction(Box<Locks>, Transaction, tokio::sync::OwnedSemaphorePermit),
    /// Acknowledged if the writer's own connection works.
    Probe(oneshot::Sender<()>),
    Close(oneshot::Sender<()>),
}

/// A key, and what its request is about to make.
pub struct KeyClaim {
    pub key: IdempotencyKey,
    pub resource: Uuid,
    pub at: Timestamp,
}

/// Why a change to an account was not made, in any part.
pub enum AccountRefusal {
    NoSuchPlayer,
    TokenRevoked,
    NameTaken {
        wanted: String,
        other: String,
    },
    HasRatedGames,
    TooManyTokens,
    KeyInUse,
    IdentityTaken,
    /// An organiser asked, and the account is not a plain player's.
    Outranked,
    LastAdmin,
    NoSuchSetupCode,
}
