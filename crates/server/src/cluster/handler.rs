//! Hands each message from a node to this node's rooms, queue or sockets.
//! Nothing here waits, so messages take effect in the order that they came.

use std::sync::Arc;

use boardhall_core::Catalogue;
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio_util::task::AbortOnDropHandle;

use super::incoming_call::{IncomingCall, RemoteSink};
use super::network::Network;
use super::payload::Payload;
use super::protocol::{Announcement, Call, MatchCall, NodeCall, NodeMessage, QueueCall, RoomCall};
use super::session::{PeerSession, RemoteSubscription};
use crate::domain::{Error, IdempotencyKey, MatchId, MatchRecord, Result, Roster, Summary, Viewer};
use crate::rooms::{ConnectionRegistry, NewMatch, RoomRegistry, RoomRequest, Rooms, opponent_of_bots};
use crate::services::{
    AccountInvalidator, Capacity, Challenges, Club, LichessListeners, Matchmaker, Queue, TicketRequest,
};
use crate::support::ClientAddress;

/// The parts of this node that other nodes can reach.
pub struct MessageHandler {
    pub catalogue: Catalogue,

    /// Goes straight to this node's own rooms.
    pub rooms: Rooms,
    pub registry: Arc<RoomRegistry>,
    pub connections: Arc<ConnectionRegistry>,
    pub capacity: Arc<Capacity>,
    pub matchmaker: Arc<Matchmaker>,
    pub listeners: Arc<LichessListeners>,
    pub invalidator: Arc<AccountInvalidator>,
    pub club: Arc<Club>,
    pub challenges: Arc<Challenges>,
}

impl MessageHandler {
    pub(super) fn handle(&self, network: &Network, session: &Arc<PeerSession>, message: NodeMessage) {
        match message {
            NodeMessage::Call(id, call) => {
                let incoming = IncomingCall::new(session.clone(), id);
                match call {
                    Call::LoadedRoom(id, _) if !self.registry.has_match(id) => {
                        incoming.reply(Err(Error::misdirected()))
                    }
                    // Without a lease, even a read might show what another node has since changed.
                    Call::Room(id, call) | Call::LoadedRoom(id, call)
                        if network.local.store.holds_lease() && !self.registry.is_closed(id) =>
                    {
                        self.serve_room(network, id, call, incoming);
                    }
                    Call::Queue(call) if network.runs_queue() => self.serve_queue(call, incoming),
                    Call::Room(..) | Call::LoadedRoom(..) | Call::Queue(_) => incoming.reply(Err(Error::misdirected())),
                    Call::Node(call) => self.serve_node(call, incoming),
                }
            }
            NodeMessage::Reply(id, result) => session.receive_reply(id, result),
            NodeMessage::Cancel(id) => session.receive_cancel(id),
            NodeMessage::Stopping => session.receive_stopping(),
            NodeMessage::Frame(watches, frame) => session.receive_frame(&watches, &frame),
            NodeMessage::Dismissed(id) => session.receive_dismissal(id),
            NodeMessage::Lag(id, lag_ms) => session.receive_lag(id, lag_ms),
            NodeMessage::Announcement(_, Announcement::ToPlayer(player, frame)) => {
                self.connections.send_to_player_here(player, &frame);
            }
            NodeMessage::Listeners(players, true) => _ = session.with_listeners(|known| known.extend(players)),
            NodeMessage::Listeners(players, false) => {
                session.with_listeners(|known| players.iter().for_each(|player| _ = known.remove(player)));
            }
            NodeMessage::Announcement(_, Announcement::Invalidate(player, name)) => {
                self.invalidator.uncache(player);
                let invalidator = self.invalidator.clone();
                tokio::spawn(async move { invalidator.invalidate_here(player, name).await });
            }
            NodeMessage::MembersChanged => network.local.members_changed.notify_one(),
        }
    }

    /// Tells a node what it may have missed before this session.
    pub(super) fn greet(&self, session: &PeerSession) {
        self.listeners.share_list(|players| {
            if !players.is_empty() {
                session.send(NodeMessage::Listeners(players, true));
            }
        });
    }

    fn serve_room(&self, network: &Network, id: MatchId, call: RoomCall, mut incoming: IncomingCall) {
        let (session, call_id) = (incoming.session.clone(), incoming.id);
        let subscribe = |viewer: Viewer, lag_ms| {
            let subscription = self.rooms.subscribe(id);
            let watcher = subscription.watcher;
            session
                .add_subscription(call_id, RemoteSubscription::Room { subscription, player: viewer.player(), lag_ms });
            watcher
        };
        let mut waited = 0;
        let request = match call {
            RoomCall::Request { request, wants_value, waited_ms } => {
                waited = waited_ms;
                to_request(request, wants_value, incoming)
            }
            RoomCall::Create { record, roster, is_retry, origin, key } => {
                return self.create(*record, roster, origin, is_retry, key.map(|key| *key), incoming);
            }
            RoomCall::Watch { viewer, lag_ms, is_passive } => {
                let lag_ms = Arc::new(Mutex::new(lag_ms));
                let sink =
                    Arc::new(RemoteSink { session: session.clone(), id: call_id, lag_ms: lag_ms.clone(), is_passive });
                RoomRequest::Watch { id: subscribe(viewer, lag_ms), viewer, sink, reply: incoming.without_value() }
            }
            RoomCall::Poll { viewer, after } => {
                incoming.ends_subscription = true;
                RoomRequest::Poll {
                    id: subscribe(viewer, Arc::default()),
                    viewer,
                    after,
                    reply: incoming.with_value(Payload::of),
                }
            }
            RoomCall::Load => RoomRequest::Load { reply: incoming.without_value() },
        };
        request.sender().inspect(|&player| network.local.routes.note_request(player, session.node));
        self.rooms.send_delayed(id, request, waited);
    }

    /// Nothing else can be on its way to a new match, so its moves are replayed in a task of their own.
    fn create(
        &self,
        record: MatchRecord,
        roster: Roster,
        origin: Option<ClientAddress>,
        is_retry: bool,
        key: Option<IdempotencyKey>,
        incoming: IncomingCall,
    ) {
        if let (false, Err(full)) = (is_retry, self.check_capacity(&record.summary, origin)) {
            return incoming.reply(Err(full));
        }
        let (id, rooms, registry) = (record.id, self.rooms.clone(), self.registry.clone());
        tokio::spawn(async move {
            let reply = incoming.with_value(Payload::of);
            match registry.restore(record).await {
                Ok(state) => rooms.send(
                    id,
                    RoomRequest::Create { new: Box::new(NewMatch { state, roster, origin, is_retry, key }), reply },
                ),
                Err(error) => reply.fail(error),
            }
        });
    }

    /// The node that took the request has counted only its own rooms.
    fn check_capacity(&self, summary: &Summary, origin: Option<ClientAddress>) -> Result<()> {
        self.capacity.check_rooms()?;
        opponent_of_bots(summary).map_or(Ok(()), |player| self.capacity.check_bots(player, origin))
    }

    fn serve_queue(&self, call: QueueCall, mut incoming: IncomingCall) {
        if let (QueueCall::Join { .. }, Err(full)) = (&call, self.capacity.check_rooms()) {
            return incoming.reply(Err(full));
        }
        let (session, id) = (incoming.session.clone(), incoming.id);
        let is_poll = matches!(call, QueueCall::Poll { .. });
        incoming.ends_subscription = is_poll;
        let (queue, catalogue) = (self.matchmaker.clone(), self.catalogue.clone());
        let (listed, is_listed) = oneshot::channel::<()>();
        let task = tokio::spawn(async move {
            let _ = is_listed.await;
            incoming.reply(call_queue(&queue, call, &catalogue).await);
        });
        if is_poll {
            session.add_subscription(id, RemoteSubscription::Ticket { _poll: AbortOnDropHandle::new(task) });
        }
        // Only now may it reply, or its subscription could be removed before it had been added.
        drop(listed);
    }

    fn serve_node(&self, call: NodeCall, incoming: IncomingCall) {
        let payload = match call {
            NodeCall::Connected(ids) => Payload::of(self.registry.connected(&ids)),
            NodeCall::Online(players) => Payload::of(Vec::from_iter(self.connections.online(&players))),
            NodeCall::SomeOnline(most) => Payload::of(self.connections.some_online(most)),
            NodeCall::Listening => Payload::of(self.listeners.everyone_here()),
            NodeCall::Notify(player, notice) => {
                self.listeners.notify_here(player, notice);
                Payload::NOTHING
            }
            NodeCall::StopListening(player) => {
                self.listeners.disconnect_here(player);
                Payload::NOTHING
            }
            NodeCall::AcmeChallenge(token) => Payload::of(Vec::from_iter(self.challenges.answer_here(&token))),
            NodeCall::ReloadSettings => {
                let club = self.club.clone();
                return drop(tokio::spawn(
                    async move { incoming.reply(club.reload().await.map(|()| Payload::NOTHING)) },
                ));
            }
            NodeCall::Invalidate(player, name) => {
                self.invalidator.uncache(player);
                let invalidator = self.invalidator.clone();
                let invalidating =
                    async move { invalidator.invalidate_here(player, name).await.map(|_| Payload::NOTHING) };
                return drop(tokio::spawn(async move { incoming.reply(invalidating.await) }));
            }
        };
        incoming.reply(Ok(payload));
    }
}

fn to_request(call: MatchCall, wants_value: bool, incoming: IncomingCall) -> RoomRequest {
    match call {
        MatchCall::View(viewer) => RoomRequest::View { viewer, reply: incoming.with_value_if(wants_value) },
        MatchCall::Pgn(viewer) => RoomRequest::Pgn { viewer, reply: incoming.with_value(Payload::Text) },
        MatchCall::Command(command) => RoomRequest::Command { command, reply: incoming.with_value_if(wants_value) },
        MatchCall::Chat { author, text, key } => {
            RoomRequest::Chat { author, text, key, reply: incoming.with_value_if(wants_value) }
        }
        MatchCall::RemoveChat { channel, n } => RoomRequest::RemoveChat { channel, n, reply: incoming.without_value() },
    }
}

async fn call_queue(queue: &dyn Queue, call: QueueCall, catalogue: &Catalogue) -> Result<Payload> {
    match call {
        QueueCall::Join { entrant, spec, settings, avoided } => queue
            .join(TicketRequest { entrant, setup: spec.to_setup(catalogue)?, settings, avoided })
            .await
            .map(Payload::of),
        QueueCall::Poll { id, player, wait } => queue.poll(id, player, wait).await.map(Payload::of),
        // Not `NOTHING`: release 0.1.0 reads this reply as JSON.
        QueueCall::Cancel { id, player } => queue.cancel(id, player).await.map(Payload::of),
        QueueCall::CancelAll(player) => queue.leave(player).await.map(Payload::of),
        QueueCall::Summary => queue.summary().await.map(Payload::of),
        QueueCall::IsWaiting(player) => queue.is_waiting(player).await.map(Payload::of),
        QueueCall::KeepAlive(player) => {
            queue.keep_alive(player);
            Ok(Payload::NOTHING)
        }
    }
}
