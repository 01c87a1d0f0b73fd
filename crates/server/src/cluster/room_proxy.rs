//! Stands in for one room on this node. It forwards requests one at a time, so they keep their
//! order, and when the room moves it has its watchers watch again, which brings each a snapshot.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use tokio::sync::{Notify, mpsc};
use tokio::time::{sleep, sleep_until, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::network::Network;
use super::payload::Payload;
use super::protocol::{Call, MatchCall, RoomCall};
use super::proxy_backlog::ProxyBacklog;
use super::route::{CALL_TIMEOUT, Destination, Route};
use super::session::{OutgoingCall, Subscriber};
use crate::domain::{Command, MatchId, PlayerId, Result, Viewer};
use crate::rooms::{Envelope, MatchReply, NewMatch, Reply, RoomRequest, Sink, WatcherId};
use crate::support::TimeSource;

const IDLE: Duration = Duration::from_secs(10);
const STRANDED_AFTER: Duration = Duration::from_millis(400);
const WATCH_AGAIN_EVERY: Duration = Duration::from_millis(250);

pub type ProxyInbox = mpsc::UnboundedReceiver<Box<Envelope>>;

pub struct RoomProxy {
    id: MatchId,
    network: Arc<Network>,
    time: Arc<TimeSource>,
    route: Arc<Route>,
    watchers: HashMap<WatcherId, ProxiedWatcher>,
    polls: HashMap<WatcherId, AbortOnDropHandle<()>>,
    dismissed: Arc<Notify>,
    /// Watchers whom the room has dropped, with the signed-in ones last, to be served first.
    dropped: Vec<WatcherId>,
}

struct ProxiedWatcher {
    viewer: Viewer,
    sink: Arc<dyn Sink>,
    call: OutgoingCall,
}

impl RoomProxy {
    pub fn new(id: MatchId, network: Arc<Network>, time: Arc<TimeSource>) -> Self {
        Self {
            id,
            network,
            time,
            route: Arc::new(Route::new(Destination::Room(id))),
            watchers: HashMap::new(),
            polls: HashMap::new(),
            dismissed: Arc::default(),
            dropped: Vec::new(),
        }
    }

    /// Runs until the inbox closes, or until it has been idle and `try_remove` agrees.
    pub async fn run(mut self, mut inbox: ProxyInbox, try_remove: impl Fn(&ProxyInbox) -> bool) {
        let (mut retry_at, mut backlog) = (None, ProxyBacklog::default());
        loop {
            while let Ok(envelope) = inbox.try_recv() {
                backlog.push(*envelope);
            }
            let retry = async {
                if let Some(at) = retry_at {
                    sleep_until(at).await;
                }
            };
            tokio::select! {
                biased;
                () = self.dismissed.notified() => self.find_dropped(),
                () = retry, if !self.dropped.is_empty() && (backlog.is_empty() || self.is_player_dropped()) => {
                    let has_failed = Box::pin(self.watch_again()).await.is_err();
                    retry_at = has_failed.then(|| tokio::time::Instant::now() + WATCH_AGAIN_EVERY);
                }
                () = std::future::ready(()), if !backlog.is_empty() => {
                    if let Some(envelope) = backlog.pop() {
                        Box::pin(self.forward(envelope)).await;
                    }
                }
                envelope = inbox.recv() => {
                    let Some(envelope) = envelope else { return };
                    backlog.push(*envelope);
                }
                () = sleep(IDLE), if self.watchers.is_empty() && self.polls.is_empty() => {
                    if try_remove(&inbox) {
                        return;
                    }
                }
            }
        }
    }

    async fn forward(&mut self, Envelope { request, arrived, received_at }: Envelope) {
        self.report_lag(request.sender());
        let until = received_at + CALL_TIMEOUT;
        let timed = |request: MatchCall, wants_value| {
            let time = self.time.clone();
            move || {
                // This node's play time may have leapt to catch up with the others'.
                let waited_ms = (time.play() - arrived.play).clamp(0, received_at.elapsed().as_millis() as i64);
                RoomCall::Request { request: request.clone(), wants_value, waited_ms }
            }
        };
        match request {
            RoomRequest::View { viewer, reply } => {
                pass_on(self.call(timed(MatchCall::View(viewer), reply.wants_value()), until).await, reply);
            }
            RoomRequest::Pgn { viewer, reply } => {
                reply.send(self.call(timed(MatchCall::Pgn(viewer), true), until).await.and_then(Payload::into_text));
            }
            RoomRequest::Command { command, reply } => {
                let player = if let Command::Act(player, _) = command { Some(player) } else { None };
                let mut call = pin!(self.call(timed(MatchCall::Command(command), reply.wants_value()), until));
                let result = loop {
                    match timeout(STRANDED_AFTER, &mut call).await {
                        Ok(result) => break result,
                        Err(_) => player.into_iter().for_each(|player| self.network.local.lease.note_stranded(player)),
                    }
                };
                pass_on(result, reply);
            }
            RoomRequest::Chat { author, text, key, reply } => {
                pass_on(
                    self.call(timed(MatchCall::Chat { author, text, key }, reply.wants_value()), until).await,
                    reply,
                );
            }
            RoomRequest::RemoveChat { channel, n, reply } => {
                reply.send(self.call(timed(MatchCall::RemoveChat { channel, n }, false), until).await.map(drop));
            }
            RoomRequest::Create { new, reply } => {
                let NewMatch { state, roster, origin, is_retry, key } = *new;
                let call = RoomCall::Create {
                    record: Box::new(state.record),
                    roster,
                    is_retry,
                    origin,
                    key: key.map(Box::new),
                };
                pass_on(self.call(|| call.clone(), until).await, reply);
            }
            RoomRequest::Load { reply } => reply.send(self.call(|| RoomCall::Load, until).await.map(drop)),
            RoomRequest::Watch { id, viewer, sink, reply } => {
                // So that no frame comes twice. If this watch fails, the earlier one is taken up again.
                self.watchers.get(&id).inspect(|earlier| earlier.call.dismiss());
                reply.send(self.watch(id, viewer, sink, until).await);
            }
            RoomRequest::Poll { id, viewer, after, reply } => self.poll(id, RoomCall::Poll { viewer, after }, reply),
            RoomRequest::Leave { id, reply, .. } => {
                self.watchers.remove(&id);
                self.polls.remove(&id);
                reply.send(Ok(()));
            }
        }
    }

    async fn call(&self, call: impl Fn() -> RoomCall, until: Instant) -> Result<Payload> {
        Ok(self.route.call(&self.network, || Call::Room(self.id, call()), None, Some(until)).await?.0)
    }

    async fn watch(&mut self, id: WatcherId, viewer: Viewer, sink: Arc<dyn Sink>, until: Instant) -> Result<()> {
        let call =
            Call::Room(self.id, RoomCall::Watch { viewer, lag_ms: sink.lag_ms(), is_passive: sink.is_passive() });
        let subscriber = Subscriber { sink: sink.clone(), dismissed: self.dismissed.clone() };
        let (_, call) = self.route.call(&self.network, || call.clone(), Some(subscriber), Some(until)).await?;
        self.watchers.insert(id, ProxiedWatcher { viewer, sink, call });
        Ok(())
    }

    fn poll(&mut self, id: WatcherId, call: RoomCall, reply: MatchReply) {
        let (network, route, call) = (self.network.clone(), self.route.clone(), Call::Room(self.id, call));
        let polling = async move {
            pass_on(route.call(&network, || call.clone(), None, None).await.map(|(payload, _)| payload), reply);
        };
        self.polls.insert(id, AbortOnDropHandle::new(tokio::spawn(polling)));
    }

    fn find_dropped(&mut self) {
        self.dropped =
            self.watchers.iter().filter(|(_, watcher)| !watcher.call.is_watching()).map(|(&id, _)| id).collect();
        self.dropped.sort_by_key(|id| self.watchers[id].viewer.player().is_some());
    }

    /// Someone who may be about to move is shown the match first. Spectators wait behind commands.
    fn is_player_dropped(&self) -> bool {
        let next = self.dropped.last().and_then(|id| self.watchers.get(id));
        next.is_none_or(|watcher| watcher.viewer.player().is_some())
    }

    async fn watch_again(&mut self) -> Result<()> {
        let Some(&id) = self.dropped.last() else { return Ok(()) };
        if let Some(watcher) = self.watchers.get(&id).filter(|watcher| !watcher.call.is_watching()) {
            self.watch(id, watcher.viewer, watcher.sink.clone(), Instant::now() + WATCH_AGAIN_EVERY).await?;
        }
        self.dropped.pop();
        Ok(())
    }

    fn report_lag(&self, player: Option<PlayerId>) {
        let own = self.watchers.values().filter(|watcher| player.is_some() && watcher.viewer.player() == player);
        for (call, lag_ms) in own.filter_map(|watcher| Some((&watcher.call, watcher.sink.lag_ms()?))) {
            call.report_lag(lag_ms);
        }
    }
}

fn pass_on<T: DeserializeOwned + 'static>(result: Result<Payload>, reply: Reply<T>) {
    match reply {
        Reply::Outcome(callback) => callback(result.map(drop)),
        reply => reply.send(result.and_then(Payload::into_value)),
    }
}
