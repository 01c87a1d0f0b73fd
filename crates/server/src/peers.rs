//! What a server says to the other nodes of its cluster, beyond messages for rooms. A server
//! that runs alone has no peers, so callers need not know which it is.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::lichess::Notice;
use crate::matchmaking::QueueCall;
use crate::players::Name;
use crate::record::{MatchId, PlayerId};

/// Reaches every node once, if need be after an outage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum News {
    /// A frame for all of a player's sockets.
    Tell(PlayerId, Arc<str>),
    /// A [`Question::Settle`] that some node missed.
    Settle(PlayerId, Name),
}

/// Each is answered with a JSON list.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    /// Which seats have someone there, in those of these matches that the node holds.
    Connected(Vec<MatchId>),
    /// Which of these have a socket open.
    Online(Vec<PlayerId>),
    /// Who has a Lichess event stream open.
    Listening,
    Notify(PlayerId, Notice),
    /// The player has opened a newer event stream.
    StopListening(PlayerId),
    /// An account has changed.
    Settle(PlayerId, Name),
}

pub trait Others: Send + Sync {
    fn announce(&self, news: News);

    /// An answer from each other node.
    fn ask_all(&self, question: Question) -> BoxFuture<'_, Vec<Result<String>>>;

    /// Asks whichever node runs the queue, which may be this one.
    fn ask_queue(&self, call: QueueCall) -> BoxFuture<'_, Result<String>>;

    fn runs_queue(&self) -> bool;

    /// How many nodes the database lists, this one included.
    fn listed(&self) -> usize;

    /// How many of those are silent.
    fn unheard(&self) -> usize;

    /// Whether the others are playing on without this node.
    fn is_cut_off(&self) -> bool;
}

#[derive(Clone, Default)]
pub struct Peers(Option<Arc<dyn Others>>);

impl Peers {
    pub fn new(others: Arc<dyn Others>) -> Self {
        Self(Some(others))
    }

    pub fn others(&self) -> Option<&dyn Others> {
        self.0.as_deref()
    }

    pub fn announce(&self, news: impl FnOnce() -> News) {
        if let Some(others) = self.others() {
            others.announce(news());
        }
    }

    /// The items of every list that comes back. A node that cannot be reached adds none.
    pub async fn gather<T: DeserializeOwned>(&self, question: impl FnOnce() -> Question) -> Vec<T> {
        let Some(others) = self.others() else { return Vec::new() };
        let answers = others.ask_all(question()).await.into_iter().flatten();
        answers.flat_map(|list| serde_json::from_str::<Vec<T>>(&list).unwrap_or_default()).collect()
    }

    /// Answers whether every node has acted on it.
    pub async fn tell_all(&self, question: Question) -> bool {
        let Some(others) = self.others() else { return true };
        others.ask_all(question).await.iter().all(Result::is_ok)
    }

    pub fn runs_queue(&self) -> bool {
        self.others().is_none_or(Others::runs_queue)
    }

    pub fn is_cut_off(&self) -> bool {
        self.others().is_some_and(Others::is_cut_off)
    }
}
