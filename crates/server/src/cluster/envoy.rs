//! Stands in for one room on this node. It passes messages on one at a time, so they keep their
//! order, and when the room moves it has its watchers watch again, which brings each a snapshot.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::network::Network;
use super::protocol::{Call, Errand};
use super::route::{Destination, PATIENCE, Route};
use super::session::{Ear, Line};
use crate::error::Result;
use crate::record::{MatchId, PlayerId};
use crate::room::{Body, Hall, Inbox, Message, Responder, Viewer, WatcherId};
use crate::sockets::Sink;

const IDLE: Duration = Duration::from_secs(10);
const WATCH_AGAIN_EVERY: Duration = Duration::from_millis(250);

pub struct Envoy {
    id: MatchId,
    hall: Arc<Hall>,
    network: Arc<Network>,
    route: Arc<Route>,
    watchers: HashMap<WatcherId, Watcher>,
    polls: HashMap<WatcherId, AbortOnDropHandle<()>>,
    dismissed: Arc<Notify>,
    /// Watchers whom the room has let go, with the signed-in ones last, to be served first.
    stranded: Vec<WatcherId>,
}

struct Watcher {
    viewer: Viewer,
    sink: Arc<dyn Sink>,
    line: Line,
}

impl Envoy {
    pub fn new(id: MatchId, hall: Arc<Hall>, network: Arc<Network>) -> Self {
        Self {
            id,
            hall,
            network,
            route: Arc::new(Route::new(Destination::Room(id))),
            watchers: HashMap::new(),
            polls: HashMap::new(),
            dismissed: Arc::default(),
            stranded: Vec::new(),
        }
    }

    pub async fn run(mut self, mut inbox: Inbox) {
        let mut retry_at = None;
        loop {
            let retry = async {
                if let Some(at) = retry_at {
                    tokio::time::sleep_until(at).await;
                }
            };
            tokio::select! {
                biased;
                () = self.dismissed.notified() => self.find_stranded(),
                () = retry, if !self.stranded.is_empty() && (inbox.is_empty() || self.is_player_stranded()) => {
                    let has_failed = Box::pin(self.watch_again()).await.is_err();
                    retry_at = has_failed.then(|| tokio::time::Instant::now() + WATCH_AGAIN_EVERY);
                }
                message = inbox.recv() => {
                    let Some(message) = message else { return };
                    if Box::pin(self.forward(*message)).await.is_break() {
                        return;
                    }
                }
                () = sleep(IDLE), if self.watchers.is_empty() => {
                    if self.hall.release(self.id, &inbox) {
                        return;
                    }
                }
            }
        }
    }

    async fn forward(&mut self, Message { body, responder, posted, arrived }: Message) -> ControlFlow<()> {
        let until = posted + PATIENCE;
        match body {
            Body::Request(request) => {
                self.report_lag(request.sender());
                let wants_body = responder.wants_body();
                let errand = || {
                    // This node's play time may have leapt to catch up with the others'.
                    let waited_ms =
                        (self.hall.play_time() - arrived.play).clamp(0, posted.elapsed().as_millis() as i64);
                    Errand::Request { request: request.clone(), wants_body, waited_ms }
                };
                responder.answer(self.ask(errand, until).await);
            }
            Body::Create { state, roster, again } => {
                let errand = Errand::Create { record: Box::new(state.record), roster, again };
                responder.answer(self.ask(|| errand.clone(), until).await);
            }
            Body::Wake => responder.answer(self.ask(|| Errand::Wake, until).await),
            Body::Watch { id, viewer, outbox } => {
                // So that no frame comes twice. If this watch fails, the earlier one is taken up again.
                self.watchers.get(&id).inspect(|earlier| earlier.line.hang_up());
                responder.answer(self.watch(id, viewer, outbox, until).await.map(|()| String::new()));
            }
            Body::Poll { id, viewer, after } => self.poll(id, Errand::Poll { viewer, after }, responder),
            Body::Leave(id) => {
                self.watchers.remove(&id);
                self.polls.remove(&id);
                responder.succeed(String::new);
            }
            Body::Close => return ControlFlow::Break(()),
            // These go to the rooms on this node, and never through the front.
            Body::Fold | Body::Rename(_) | Body::Recovered | Body::Vacate => {}
        }
        ControlFlow::Continue(())
    }

    async fn ask(&self, errand: impl Fn() -> Errand, until: Instant) -> Result<String> {
        Ok(self.route.call(&self.network, || Call::Room(self.id, errand()), None, Some(until)).await?.0)
    }

    async fn watch(&mut self, id: WatcherId, viewer: Viewer, sink: Arc<dyn Sink>, until: Instant) -> Result<()> {
        let call = Call::Room(self.id, Errand::Watch { viewer, lag_ms: sink.lag_ms() });
        let ear = Ear { sink: sink.clone(), dismissed: self.dismissed.clone() };
        let (_, line) = self.route.call(&self.network, || call.clone(), Some(ear), Some(until)).await?;
        self.watchers.insert(id, Watcher { viewer, sink, line });
        Ok(())
    }

    fn poll(&mut self, id: WatcherId, errand: Errand, responder: Responder) {
        let (network, route, call) = (self.network.clone(), self.route.clone(), Call::Room(self.id, errand));
        let polling = async move {
            responder.answer(route.call(&network, || call.clone(), None, None).await.map(|(body, _)| body))
        };
        self.polls.insert(id, AbortOnDropHandle::new(tokio::spawn(polling)));
    }

    fn find_stranded(&mut self) {
        self.stranded =
            self.watchers.iter().filter(|(_, watcher)| !watcher.line.is_watching()).map(|(&id, _)| id).collect();
        self.stranded.sort_by_key(|id| self.watchers[id].viewer.player().is_some());
    }

    /// Someone who may be about to move is shown the match first. A crowd waits behind commands.
    fn is_player_stranded(&self) -> bool {
        let next = self.stranded.last().and_then(|id| self.watchers.get(id));
        next.is_none_or(|watcher| watcher.viewer.player().is_some())
    }

    async fn watch_again(&mut self) -> Result<()> {
        let Some(&id) = self.stranded.last() else { return Ok(()) };
        if let Some(watcher) = self.watchers.get(&id).filter(|watcher| !watcher.line.is_watching()) {
            self.watch(id, watcher.viewer, watcher.sink.clone(), Instant::now() + WATCH_AGAIN_EVERY).await?;
        }
        self.stranded.pop();
        Ok(())
    }

    fn report_lag(&self, player: Option<PlayerId>) {
        let own = self.watchers.values().filter(|watcher| player.is_some() && watcher.viewer.player() == player);
        for (line, lag_ms) in own.filter_map(|watcher| Some((&watcher.line, watcher.sink.lag_ms()?))) {
            line.report_lag(lag_ms);
        }
    }
}
