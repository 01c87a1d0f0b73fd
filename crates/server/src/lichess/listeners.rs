//! Who has an event stream open. An account has at most one.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use crate::peers::{Peers, Question};
use crate::record::{MatchId, PlayerId};

/// A stream that has this many notices unread misses the next.
const UNREAD: usize = 256;

/// What an event stream must know, and no room says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Notice {
    /// The account itself has made this challenge.
    Challenged(MatchId),
    /// Its challenge is about to be declined, for the reason with this key.
    Declining(MatchId, String),
}

pub struct Listeners {
    here: Mutex<HashMap<PlayerId, mpsc::Sender<Notice>>>,
    peers: Peers,
}

impl Listeners {
    pub fn new(peers: Peers) -> Self {
        Self { here: Mutex::default(), peers }
    }

    /// Ends the notices of the account's older stream, which ends that stream.
    pub(super) async fn add(&self, player: PlayerId) -> mpsc::Receiver<Notice> {
        self.peers.tell_all(Question::StopListening(player)).await;
        let (sender, notices) = mpsc::channel(UNREAD);
        self.here.lock().insert(player, sender);
        notices
    }

    /// Leaves the account listed if a newer stream has taken over.
    pub(super) fn remove(&self, player: PlayerId, notices: &mut mpsc::Receiver<Notice>) {
        notices.close();
        let mut listeners = self.here.lock();
        if listeners.get(&player).is_some_and(mpsc::Sender::is_closed) {
            listeners.remove(&player);
        }
    }

    pub fn dismiss_here(&self, player: PlayerId) {
        self.here.lock().remove(&player);
    }

    pub(super) async fn tell(&self, player: PlayerId, notice: Notice) {
        self.tell_here(player, notice.clone());
        self.peers.tell_all(Question::Notify(player, notice)).await;
    }

    pub fn tell_here(&self, player: PlayerId, notice: Notice) {
        if let Some(listener) = self.here.lock().get(&player) {
            let _ = listener.try_send(notice);
        }
    }

    pub(super) async fn is_listening(&self, player: PlayerId) -> bool {
        let is_here = self.here.lock().contains_key(&player);
        is_here || self.everyone_elsewhere().await.contains(&player)
    }

    pub(super) async fn everyone(&self) -> HashSet<PlayerId> {
        self.everyone_elsewhere().await.into_iter().chain(self.everyone_here()).collect()
    }

    async fn everyone_elsewhere(&self) -> Vec<PlayerId> {
        self.peers.gather(|| Question::Listening).await
    }

    pub fn everyone_here(&self) -> Vec<PlayerId> {
        self.here.lock().keys().copied().collect()
    }
}
