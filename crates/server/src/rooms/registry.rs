//! The rooms in this process. A room opens when a request needs it.

use std::collections::HashSet;
use std::num::NonZero;
use std::pin::pin;
use std::sync::Arc;

use futures_util::future::join_all;
use tokio::sync::mpsc;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep_until};

use super::context::RoomContext;
use super::loader::restore;
use super::presence::Seats;
use super::reply::Reply;
use super::request::{Envelope, RoomRequest, RoomRouter};
use super::room::{Input, Maintenance, Room};
use super::shard::{IfAbsent, Shard};
use super::sink::Sink;
use super::step::{ShardEvent, Step};
use crate::domain::{Error, MatchId, MatchRecord, MatchState, PlayerId, Profile, Result};
use crate::store::Receipt;

/// A pass over many rooms lets other tasks run after this many.
const ROOMS_PER_YIELD: usize = 128;
/// Writes to sockets cost less in a run than each between two rooms' work, as the processor's caches stay warm.
const SINKS_PER_FLUSH: usize = 64;

pub struct RoomRegistry {
    shards: Box<[Shard]>,
    context: Arc<RoomContext>,
}

impl RoomRegistry {
    /// Starts a task for each shard, and one that hands the store's receipts to them.
    pub fn start(
        context: RoomContext,
        shards: NonZero<usize>,
        receipts: mpsc::UnboundedReceiver<Vec<Receipt>>,
    ) -> Arc<Self> {
        let context = Arc::new(context);
        let channels = (0..shards.get()).map(|_| mpsc::unbounded_channel());
        let (shards, inboxes): (Vec<_>, Vec<_>) =
            channels.map(|(events, inbox)| (Shard::new(context.clone(), events), inbox)).unzip();
        let registry = Arc::new(Self { shards: shards.into(), context });
        for (index, inbox) in inboxes.into_iter().enumerate() {
            tokio::spawn(registry.clone().serve_shard(index, inbox));
        }
        tokio::spawn(registry.clone().distribute(receipts));
        registry
    }

    pub fn count(&self) -> usize {
        self.shards.iter().map(Shard::count).sum()
    }

    pub fn ids(&self) -> Vec<MatchId> {
        self.shards.iter().flat_map(Shard::ids).collect()
    }

    pub fn bot_games(&self) -> u32 {
        self.context.bot_games.total.held(())
    }

    pub fn is_closed(&self, id: MatchId) -> bool {
        self.shard(id).is_closed()
    }

    pub fn has_match(&self, id: MatchId) -> bool {
        self.shard(id).has_match(id)
    }

    /// Which seats have someone there, for those of these matches that have anyone.
    pub fn connected(&self, ids: &[MatchId]) -> Vec<(MatchId, Seats)> {
        let seats = ids.iter().filter_map(|&id| Some((id, self.shard(id).connected(id)?)));
        seats.filter(|&(_, seats)| seats != Seats::default()).collect()
    }

    /// Asks these rooms to save their journalled moves.
    pub async fn fold(&self, ids: Vec<MatchId>) {
        self.maintain_each(ids, || Maintenance::Fold).await;
    }

    /// Has every room notice now, rather than at its next request, that play time has stopped or gone on.
    pub async fn follow_play_time(&self) {
        self.maintain_each(self.ids(), || Maintenance::FollowPlayTime).await;
    }

    /// Has every room look again at who is cut off, and await the players whose node has gone.
    pub async fn follow_nodes(&self, lost: HashSet<PlayerId>) {
        let lost = Arc::new(lost);
        self.maintain_each(self.ids(), || Maintenance::NodesChanged(lost.clone())).await;
    }

    /// Lets the offers of a player who is banned or deleted lapse.
    pub async fn note_account_gone(&self, player: PlayerId) {
        self.maintain_each(self.ids(), || Maintenance::AccountGone(player)).await;
    }

    /// Rebuilds a new match that another node has sent.
    pub async fn restore(&self, record: MatchRecord) -> Result<MatchState> {
        restore(&self.context, record).await
    }

    /// Shows a player's new name in every room, from its next request on.
    pub async fn rename(&self, profile: &Profile) {
        self.maintain_each(self.ids(), || Maintenance::Rename(profile.clone())).await;
    }

    /// Has a room give its match up for another node. Returns whether it had one.
    pub async fn vacate(&self, id: MatchId) -> bool {
        let (reply, had_match) = Reply::channel();
        self.maintain(id, Maintenance::Vacate(reply));
        had_match.await.unwrap_or(false)
    }

    /// Lets every room finish its backlog and fold. Later requests are refused.
    pub async fn close(&self) {
        self.shards.iter().for_each(Shard::close);
        let closing = self.ids().into_iter().map(|id| {
            let (reply, closed) = Reply::channel();
            self.maintain(id, Maintenance::Close(reply));
            closed
        });
        join_all(closing).await;
    }

    async fn maintain_each(&self, ids: Vec<MatchId>, maintenance: impl Fn() -> Maintenance) {
        for some in ids.chunks(ROOMS_PER_YIELD) {
            some.iter().for_each(|&id| self.maintain(id, maintenance()));
            yield_now().await;
        }
    }

    fn maintain(&self, id: MatchId, maintenance: Maintenance) {
        self.run(id, IfAbsent::Skip, |room, step| room.receive(Input::Maintenance(maintenance), step));
    }

    fn run(&self, id: MatchId, if_absent: IfAbsent, enter: impl FnOnce(&mut Room, &Step<'_>)) {
        self.run_without_flush(id, if_absent, enter).for_each(|sink| sink.flush());
    }

    /// Returns the sinks that must be flushed. Until they are, nothing wakes their sockets.
    fn run_without_flush(
        &self,
        id: MatchId,
        if_absent: IfAbsent,
        enter: impl FnOnce(&mut Room, &Step<'_>),
    ) -> impl Iterator<Item = Arc<dyn Sink>> {
        let output = self.shard(id).run(id, if_absent, enter).unwrap_or_default();
        if let Some(rematch) = output.rematch {
            let id = rematch.state.record.id;
            self.shard(id).run(id, IfAbsent::Adopt(rematch), |_, _| {});
        }
        output.unflushed.into_iter()
    }

    fn deliver(&self, receipts: Vec<Receipt>) {
        let mut unflushed = Vec::with_capacity(SINKS_PER_FLUSH);
        for Receipt { id, outcome } in receipts {
            unflushed
                .extend(self.run_without_flush(id, IfAbsent::Skip, |room, step| room.receive_receipt(outcome, step)));
            if unflushed.len() >= SINKS_PER_FLUSH {
                unflushed.drain(..).for_each(|sink| sink.flush());
            }
        }
        unflushed.into_iter().for_each(|sink| sink.flush());
    }

    fn shard(&self, id: MatchId) -> &Shard {
        &self.shards[self.shard_index(id)]
    }

    /// Ids end in random bits. Release 0.1.0 picks a node by the last 32, so this uses those before them.
    fn shard_index(&self, id: MatchId) -> usize {
        usize::from((id.as_u128() >> 32) as u16) % self.shards.len()
    }

    async fn distribute(self: Arc<Self>, mut commits: mpsc::UnboundedReceiver<Vec<Receipt>>) {
        while let Some(receipts) = commits.recv().await {
            let share = receipts.len() / self.shards.len();
            let mut by_shard: Vec<_> = self.shards.iter().map(|_| Vec::with_capacity(share)).collect();
            receipts.into_iter().for_each(|receipt| by_shard[self.shard_index(receipt.id)].push(receipt));
            for (shard, receipts) in self.shards.iter().zip(by_shard).filter(|(_, receipts)| !receipts.is_empty()) {
                shard.send(ShardEvent::Committed(receipts));
            }
        }
    }

    /// Runs a shard's rooms for everything but a direct request, until the last of them has closed.
    async fn serve_shard(self: Arc<Self>, index: usize, mut inbox: mpsc::UnboundedReceiver<ShardEvent>) {
        let shard = &self.shards[index];
        let mut timer = pin!(sleep_until(Instant::now()));
        let mut events = Vec::new();
        while !(shard.is_closed() && shard.count() == 0) {
            let next_timer = shard.next_timer();
            if let Some(at) = next_timer.filter(|&at| at != timer.deadline()) {
                timer.as_mut().reset(at);
            }
            tokio::select! {
                biased;
                _ = inbox.recv_many(&mut events, ROOMS_PER_YIELD) => {}
                () = &mut timer, if next_timer.is_some() => {}
            }
            // Events come before timers, since one may be a move that arrived in time.
            let mut has_more = events.iter().any(|event| matches!(event, ShardEvent::Continue(_)));
            let may_have_events = events.len() == ROOMS_PER_YIELD;
            events.drain(..).for_each(|event| self.handle(event));
            if may_have_events {
                yield_now().await;
                continue;
            }
            let now = Instant::now();
            let due = std::iter::from_fn(|| shard.pop_due(now)).take(ROOMS_PER_YIELD);
            has_more |= due.map(|id| self.run(id, IfAbsent::Skip, Room::tick)).count() == ROOMS_PER_YIELD;
            if has_more {
                yield_now().await;
            }
        }
    }

    fn handle(&self, event: ShardEvent) {
        match event {
            ShardEvent::Committed(receipts) => self.deliver(receipts),
            ShardEvent::Finished(id, result) => {
                self.run(id, IfAbsent::Skip, |room, step| room.receive_task_result(*result, step));
            }
            ShardEvent::Request(id, envelope) => self.send(id, *envelope),
            ShardEvent::Continue(id) => self.run(id, IfAbsent::Skip, Room::serve_crowd),
            ShardEvent::CheckTimers => {}
        }
    }
}

impl RoomRouter for RoomRegistry {
    /// The room runs on the caller's thread, so a move is decided and in the open batch when this returns.
    fn send(&self, id: MatchId, envelope: Envelope) {
        let is_leaving = matches!(envelope.request, RoomRequest::Leave { .. });
        let mut unsent = Some(envelope);
        self.run(id, if is_leaving { IfAbsent::Skip } else { IfAbsent::Open }, |room, step| {
            unsent.take().into_iter().for_each(|envelope| room.receive(Input::Request(envelope), step));
        });
        match unsent.map(|envelope| envelope.request) {
            Some(RoomRequest::Leave { reply, .. }) => reply.send(Ok(())),
            Some(request) => request.fail(Error::shutting_down()),
            None => {}
        }
    }

    fn send_later(&self, id: MatchId, envelope: Envelope) {
        self.shard(id).send(ShardEvent::Request(id, Box::new(envelope)));
    }
}

/// Runs each room on its shard's own task, for a caller whose thread must not be kept.
pub struct QueuedRouter(pub Arc<RoomRegistry>);

impl RoomRouter for QueuedRouter {
    fn send(&self, id: MatchId, envelope: Envelope) {
        self.0.send_later(id, envelope);
    }

    fn send_later(&self, id: MatchId, envelope: Envelope) {
        self.0.send_later(id, envelope);
    }
}
