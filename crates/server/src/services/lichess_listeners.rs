//! Who has a Lichess event stream open. An account has at most one.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use crate::domain::{MatchId, PlayerId};

/// A stream that has this many notices unread misses the next.
const UNREAD: usize = 256;

/// What an event stream must know, and no room says. It also travels between nodes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LichessNotice {
    /// The account itself has made this challenge.
    Challenged(MatchId),
    /// Its challenge is about to be declined, for the reason with this key.
    Declining(MatchId, String),
    /// It has opened this game's stream.
    Streaming(MatchId),
}

/// The event streams on a cluster's other nodes.
pub trait RemoteListeners: Send + Sync {
    fn everyone(&self) -> BoxFuture<'_, Vec<PlayerId>>;
    fn notify(&self, player: PlayerId, notice: LichessNotice) -> BoxFuture<'_, ()>;
    fn disconnect(&self, player: PlayerId) -> BoxFuture<'_, ()>;
}

pub struct LichessListeners {
    here: Mutex<HashMap<PlayerId, mpsc::Sender<LichessNotice>>>,
    remote: Option<Arc<dyn RemoteListeners>>,
}

impl LichessListeners {
    pub fn new(remote: Option<Arc<dyn RemoteListeners>>) -> Self {
        Self { here: Mutex::default(), remote }
    }

    /// Ends the notices of the account's older stream, which ends that stream.
    pub async fn add(&self, player: PlayerId) -> mpsc::Receiver<LichessNotice> {
        if let Some(remote) = &self.remote {
            remote.disconnect(player).await;
        }
        let (sender, notices) = mpsc::channel(UNREAD);
        self.here.lock().insert(player, sender);
        notices
    }

    /// Leaves the account listed if a newer stream has taken over.
    pub fn remove(&self, player: PlayerId, notices: &mut mpsc::Receiver<LichessNotice>) {
        notices.close();
        let mut listeners = self.here.lock();
        if listeners.get(&player).is_some_and(mpsc::Sender::is_closed) {
            listeners.remove(&player);
        }
    }

    pub async fn notify(&self, player: PlayerId, notice: LichessNotice) {
        self.notify_here(player, notice.clone());
        if let Some(remote) = &self.remote {
            remote.notify(player, notice).await;
        }
    }

    pub async fn is_listening(&self, player: PlayerId) -> bool {
        let is_here = self.here.lock().contains_key(&player);
        is_here || self.everyone_elsewhere().await.contains(&player)
    }

    pub async fn everyone(&self) -> HashSet<PlayerId> {
        self.everyone_elsewhere().await.into_iter().chain(self.everyone_here()).collect()
    }

    pub fn notify_here(&self, player: PlayerId, notice: LichessNotice) {
        if let Some(listener) = self.here.lock().get(&player) {
            let _ = listener.try_send(notice);
        }
    }

    pub fn disconnect_here(&self, player: PlayerId) {
        self.here.lock().remove(&player);
    }

    pub fn everyone_here(&self) -> Vec<PlayerId> {
        self.here.lock().keys().copied().collect()
    }

    async fn everyone_elsewhere(&self) -> Vec<PlayerId> {
        match &self.remote {
            Some(remote) => remote.everyone().await,
            None => Vec::new(),
        }
    }
}
