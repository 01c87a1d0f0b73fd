//! Routes each request through a proxy for its room, so that callers need not know which node holds it.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio_util::task::TaskTracker;

use super::network::Network;
use super::room_proxy::{ProxyInbox, RoomProxy};
use crate::domain::{Error, MatchId};
use crate::rooms::{Envelope, RoomRouter};
use crate::support::TimeSource;

#[derive(Clone)]
pub struct RoomProxies(Arc<Shared>);

struct Shared {
    network: Arc<Network>,
    time: Arc<TimeSource>,
    /// `None` once closed. An inbox holds no more than arrives during one call, as its proxy then empties it.
    inboxes: Mutex<Option<Inboxes>>,
    tasks: TaskTracker,
}

type Inboxes = HashMap<MatchId, mpsc::UnboundedSender<Box<Envelope>>>;

impl RoomProxies {
    pub(super) fn new(network: Arc<Network>, time: Arc<TimeSource>) -> Self {
        Self(Arc::new(Shared { network, time, inboxes: Mutex::new(Some(HashMap::new())), tasks: TaskTracker::new() }))
    }

    /// Lets every proxy forward what it has been sent. Later requests are refused.
    pub(super) async fn close(&self) {
        drop(self.0.inboxes.lock().take());
        self.0.tasks.close();
        self.0.tasks.wait().await;
    }

    fn start_proxy(&self, id: MatchId) -> mpsc::UnboundedSender<Box<Envelope>> {
        let (sender, inbox) = mpsc::unbounded_channel();
        let shared = self.0.clone();
        // Requests are only sent under this lock, so none can be missed.
        let try_remove = move |inbox: &ProxyInbox| {
            let mut inboxes = shared.inboxes.lock();
            inbox.is_empty() && inboxes.as_mut().is_some_and(|inboxes| inboxes.remove(&id).is_some())
        };
        self.0.tasks.spawn(RoomProxy::new(id, self.0.network.clone(), self.0.time.clone()).run(inbox, try_remove));
        sender
    }
}

impl RoomRouter for RoomProxies {
    fn send(&self, id: MatchId, envelope: Envelope) {
        let envelope = Box::new(envelope);
        let unsent = match self.0.inboxes.lock().as_mut() {
            Some(inboxes) => {
                inboxes.entry(id).or_insert_with(|| self.start_proxy(id)).send(envelope).err().map(|unsent| unsent.0)
            }
            None => Some(envelope),
        };
        if let Some(envelope) = unsent {
            envelope.request.fail(Error::shutting_down());
        }
    }

    fn send_later(&self, id: MatchId, envelope: Envelope) {
        self.send(id, envelope);
    }
}
