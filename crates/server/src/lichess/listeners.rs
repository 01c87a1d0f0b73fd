//! Who has an event stream open. An account has at most one.

use std::collections::HashMap;

use parking_lot::Mutex;
use tokio::sync::mpsc;

use crate::record::{MatchId, PlayerId};

/// A stream that has this many notices unread misses the next.
const UNREAD: usize = 256;

/// What an event stream must know, and no room says.
pub enum Notice {
    /// The account itself has made this challenge.
    Challenged(MatchId),
    /// Its challenge is about to be declined, for this reason.
    Declining(MatchId, DeclineReason),
}

/// A key, and its wording.
pub type DeclineReason = (&'static str, &'static str);

#[derive(Default)]
pub struct Listeners(Mutex<HashMap<PlayerId, mpsc::Sender<Notice>>>);

impl Listeners {
    /// Ends the notices of the account's older stream, which ends that stream.
    pub(super) fn add(&self, player: PlayerId) -> mpsc::Receiver<Notice> {
        let (sender, notices) = mpsc::channel(UNREAD);
        self.0.lock().insert(player, sender);
        notices
    }

    /// Leaves the account listed if a newer stream has taken over.
    pub(super) fn remove(&self, player: PlayerId, notices: &mut mpsc::Receiver<Notice>) {
        notices.close();
        let mut listeners = self.0.lock();
        if listeners.get(&player).is_some_and(mpsc::Sender::is_closed) {
            listeners.remove(&player);
        }
    }

    pub(super) fn tell(&self, player: PlayerId, notice: Notice) {
        if let Some(listener) = self.0.lock().get(&player) {
            let _ = listener.try_send(notice);
        }
    }

    pub(super) fn is_listening(&self, player: PlayerId) -> bool {
        self.0.lock().contains_key(&player)
    }

    pub(super) fn everyone(&self) -> Vec<PlayerId> {
        self.0.lock().keys().copied().collect()
    }
}
