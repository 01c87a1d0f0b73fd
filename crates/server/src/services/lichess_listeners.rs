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
    fn is_listening(&self, player: PlayerId) -> BoxFuture<'_, bool>;
    /// Tells the other nodes, which keep a copy of this one's list.
    fn note_listening(&self, player: PlayerId, is_listening: bool);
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

    /// Ends the notices of the account's older stream on this node, which ends that stream.
    pub fn add(&self, player: PlayerId) -> mpsc::Receiver<LichessNotice> {
        let (sender, notices) = mpsc::channel(UNREAD);
        let mut listeners = self.here.lock();
        listeners.insert(player, sender);
        self.remote.iter().for_each(|remote| remote.note_listening(player, true));
        notices
    }

    /// Ends the account's stream on any other node.
    pub async fn disconnect_elsewhere(&self, player: PlayerId) {
        if let Some(remote) = &self.remote {
            remote.disconnect(player).await;
        }
    }

    /// Leaves the account listed if a newer stream has taken over.
    pub fn remove(&self, player: PlayerId, notices: &mut mpsc::Receiver<LichessNotice>) {
        notices.close();
        let mut listeners = self.here.lock();
        if listeners.get(&player).is_some_and(mpsc::Sender::is_closed) {
            listeners.remove(&player);
        }
        self.remote.iter().for_each(|remote| remote.note_listening(player, listeners.contains_key(&player)));
    }

    pub async fn notify(&self, player: PlayerId, notice: LichessNotice) {
        self.notify_here(player, notice.clone());
        if let Some(remote) = &self.remote {
            remote.notify(player, notice).await;
        }
    }

    pub async fn is_listening(&self, player: PlayerId) -> bool {
        let is_here = self.here.lock().contains_key(&player);
        match &self.remote {
            Some(remote) if !is_here => remote.is_listening(player).await,
            _ => is_here,
        }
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

    /// Calls `send` with this node's list, in order with the changes that [`RemoteListeners::note_listening`] reports.
    pub fn share_list(&self, send: impl FnOnce(Vec<PlayerId>)) {
        let listeners = self.here.lock();
        send(listeners.keys().copied().collect());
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
