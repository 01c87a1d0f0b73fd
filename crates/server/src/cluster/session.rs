//! Everything under way between two nodes. When the session ends, so does all of it: calls are in
//! doubt, watches are dismissed, and the other node's watchers leave their rooms.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot};
use tokio_util::task::AbortOnDropHandle;

use super::payload::Payload;
use super::protocol::{Call, CallId, NodeMessage};
use crate::domain::{Error, PlayerId, Result};
use crate::rooms::{LeaveCause, Reply, Sink, Subscription};
use crate::store::NodeId;
use crate::wire::SharedFrame;

/// With this many messages unsent, the other node is as good as gone.
const MOST_UNSENT: usize = 100_000;

pub struct PeerSession {
    pub node: NodeId,
    /// `None` once it has ended.
    calls: Mutex<Option<Calls>>,
    has_unsent: Arc<Notify>,
}

#[derive(Default)]
struct Calls {
    unsent: Vec<NodeMessage>,
    last_id: CallId,
    is_greeted: bool,
    is_peer_stopping: bool,
    /// Who has a Lichess event stream open on the other node.
    listeners: HashSet<PlayerId>,
    awaiting_reply: HashMap<CallId, oneshot::Sender<Result<Payload>>>,
    subscribers: HashMap<CallId, Subscriber>,
    remote_subscriptions: HashMap<CallId, RemoteSubscription>,
}

/// A watcher on this node of a room on the other. `dismissed` is notified when its frames stop.
#[derive(Clone)]
pub struct Subscriber {
    pub sink: Arc<dyn Sink>,
    pub dismissed: Arc<Notify>,
}

/// What a call from the other node keeps going here, until that node cancels it.
pub enum RemoteSubscription {
    Room { subscription: Subscription, player: Option<PlayerId>, lag_ms: Arc<Mutex<Option<u16>>> },
    Ticket { _poll: AbortOnDropHandle<()> },
}

/// A call that this node has made. Dropping it cancels whatever the other node still holds for it.
pub struct OutgoingCall {
    session: Arc<PeerSession>,
    id: CallId,
    reply: oneshot::Receiver<Result<Payload>>,
}

impl PeerSession {
    pub fn new(node: NodeId, has_unsent: Arc<Notify>) -> Arc<Self> {
        Arc::new(Self { node, calls: Mutex::new(Some(Calls::default())), has_unsent })
    }

    pub fn call(self: &Arc<Self>, call: Call, subscriber: Option<Subscriber>) -> Result<OutgoingCall> {
        let (replying, reply) = oneshot::channel();
        let id = self.with(|calls| {
            calls.last_id += 1;
            calls.awaiting_reply.insert(calls.last_id, replying);
            calls.subscribers.extend(subscriber.map(|subscriber| (calls.last_id, subscriber)));
            calls.last_id
        });
        let id = id.ok_or_else(Error::misdirected)?;
        self.send(NodeMessage::Call(id, call));
        Ok(OutgoingCall { session: self.clone(), id, reply })
    }

    pub fn send(&self, message: NodeMessage) {
        self.queue(|unsent| unsent.push(message));
    }

    /// A frame that a room sends to many of the other node's watchers crosses once.
    pub fn send_frame(&self, watch: CallId, frame: &SharedFrame) {
        self.queue(|unsent| match unsent.last_mut() {
            Some(NodeMessage::Frame(watches, last)) if last.is_same(frame) => watches.push(watch),
            _ => unsent.push(NodeMessage::Frame(vec![watch], frame.clone())),
        });
    }

    /// `None` if the session has ended.
    pub fn take_unsent(&self) -> Option<Vec<NodeMessage>> {
        self.with(|calls| mem::take(&mut calls.unsent))
    }

    pub fn receive_reply(&self, id: CallId, result: Result<Payload>) {
        if let Some(Some(caller)) = self.with(|calls| calls.awaiting_reply.remove(&id)) {
            let _ = caller.send(result);
        }
    }

    pub fn receive_frame(&self, watches: &[CallId], frame: &SharedFrame) {
        self.with(|calls| {
            for subscriber in watches.iter().filter_map(|id| calls.subscribers.get(id)) {
                subscriber.sink.send(frame);
            }
        });
    }

    pub fn receive_dismissal(&self, id: CallId) {
        if let Some(Some(subscriber)) = self.with(|calls| calls.subscribers.remove(&id)) {
            subscriber.dismissed.notify_one();
        }
    }

    pub fn receive_stopping(&self) {
        self.with(|calls| calls.is_peer_stopping = true);
    }

    /// True only the first time.
    pub fn take_is_new(&self) -> bool {
        self.with(|calls| mem::replace(&mut calls.is_greeted, true)) == Some(false)
    }

    pub fn with_listeners<T>(&self, work: impl FnOnce(&mut HashSet<PlayerId>) -> T) -> Option<T> {
        self.with(|calls| work(&mut calls.listeners))
    }

    pub fn receive_cancel(&self, id: CallId) {
        let is_peer_stopping = self.with(|calls| calls.is_peer_stopping) != Some(false);
        if let Some(RemoteSubscription::Room { subscription, .. }) = self.take_subscription(id) {
            subscription.leave(if is_peer_stopping { LeaveCause::Server } else { LeaveCause::Client }, Reply::Nobody);
        }
    }

    pub fn receive_lag(&self, id: CallId, measured_ms: u16) {
        self.with(|calls| {
            if let Some(RemoteSubscription::Room { lag_ms, .. }) = calls.remote_subscriptions.get(&id) {
                *lag_ms.lock() = Some(measured_ms);
            }
        });
    }

    /// The players who watch or poll this node's rooms from the other.
    pub fn subscribed_players(&self) -> Vec<PlayerId> {
        let player = |remote: &RemoteSubscription| {
            if let RemoteSubscription::Room { player, .. } = remote { *player } else { None }
        };
        self.with(|calls| calls.remote_subscriptions.values().filter_map(player).collect()).unwrap_or_default()
    }

    pub fn add_subscription(&self, id: CallId, subscription: RemoteSubscription) {
        // If the session has ended, it is dropped outside the lock, as that may send a message.
        let mut subscription = Some(subscription);
        self.with(|calls| calls.remote_subscriptions.extend(subscription.take().map(|kept| (id, kept))));
    }

    pub fn take_subscription(&self, id: CallId) -> Option<RemoteSubscription> {
        self.with(|calls| calls.remote_subscriptions.remove(&id)).flatten()
    }

    pub fn end(&self) {
        let Some(calls) = self.calls.lock().take() else { return };
        calls.subscribers.values().for_each(|subscriber| subscriber.dismissed.notify_one());
        for remote in calls.remote_subscriptions.into_values() {
            if let RemoteSubscription::Room { subscription, .. } = remote {
                subscription.leave(LeaveCause::Server, Reply::Nobody);
            }
        }
        self.has_unsent.notify_one();
    }

    fn queue(&self, add: impl FnOnce(&mut Vec<NodeMessage>)) {
        let unsent = self.with(|calls| {
            add(&mut calls.unsent);
            calls.unsent.len()
        });
        match unsent {
            Some(MOST_UNSENT..) => self.end(),
            _ => self.has_unsent.notify_one(),
        }
    }

    fn with<T>(&self, work: impl FnOnce(&mut Calls) -> T) -> Option<T> {
        self.calls.lock().as_mut().map(work)
    }
}

impl OutgoingCall {
    /// `None` if the session ended first, so that the call may or may not have been carried out.
    pub async fn reply(&mut self) -> Option<Result<Payload>> {
        (&mut self.reply).await.ok()
    }

    pub fn is_watching(&self) -> bool {
        self.session.with(|calls| calls.subscribers.contains_key(&self.id)) == Some(true)
    }

    /// Ends a watch as though the room had.
    pub fn dismiss(&self) {
        self.cancel().inspect(|subscriber| subscriber.dismissed.notify_one());
    }

    pub fn report_lag(&self, lag_ms: u16) {
        self.session.send(NodeMessage::Lag(self.id, lag_ms));
    }

    fn cancel(&self) -> Option<Subscriber> {
        let (caller, subscriber) =
            self.session.with(|calls| (calls.awaiting_reply.remove(&self.id), calls.subscribers.remove(&self.id)))?;
        if caller.is_some() || subscriber.is_some() {
            self.session.send(NodeMessage::Cancel(self.id));
        }
        subscriber
    }
}

impl Drop for OutgoingCall {
    fn drop(&mut self) {
        self.cancel();
    }
}
