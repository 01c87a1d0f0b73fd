//! A place in a room's audience.

use std::sync::Arc;

use tokio::sync::mpsc::error::TrySendError;

use super::hall::{Hall, Mailbox};
use super::message::{Body, Responder, Viewer, WatcherId};
use crate::error::Result;
use crate::sockets::Sink;

/// Keeps a room in memory, and leaves its audience when dropped.
pub struct Subscription {
    hall: Arc<Hall>,
    pub(super) mailbox: Mailbox,
    pub watcher: WatcherId,
    has_left: bool,
}

impl Subscription {
    pub(super) fn new(hall: Arc<Hall>, mailbox: Mailbox, watcher: WatcherId) -> Self {
        Self { hall, mailbox, watcher, has_left: false }
    }

    /// Sends a snapshot to `outbox`, and from then on every event. Calling it again starts afresh.
    pub async fn watch(&self, viewer: Viewer, outbox: Arc<dyn Sink>) -> Result<()> {
        self.hall.call(&self.mailbox, Body::Watch { id: self.watcher, viewer, outbox }).await.map(drop)
    }

    /// No event follows the answer.
    pub async fn leave(mut self, responder: Responder) {
        self.hall.post(&self.mailbox, Body::Leave(self.watcher), responder).await;
        self.has_left = true;
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        if self.has_left {
            return;
        }
        let leave = self.hall.message(Body::Leave(self.watcher), Responder::Nobody);
        if let Err(TrySendError::Full(leave)) = self.mailbox.try_send(leave) {
            let mailbox = self.mailbox.clone();
            tokio::spawn(async move { mailbox.send(leave).await.is_ok() });
        }
    }
}
