//! What the layers below need of the other nodes, apart from rooms and the queue.

use std::future::ready;
use std::sync::{Arc, Once};
use std::time::Instant;

use futures_util::future::{BoxFuture, join_all};
use serde::de::DeserializeOwned;
use tokio::time::{sleep, timeout};

use super::cache_lease::CACHE_LEASE;
use super::link::Link;
use super::network::Network;
use super::payload::Payload;
use super::peer_health::TICK;
use super::protocol::{Announcement, Call, NodeCall, NodeMessage};
use crate::domain::{Error, MatchId, PlayerId, Result};
use crate::rooms::{RemoteConnections, RemoteSeats, Seats};
use crate::services::{
    CacheLease, ClusterStatus, LichessNotice, NameChange, QueueLeadership, RemoteAccounts, RemoteChallenges,
    RemoteListeners, RemotePresence, RemoteSettings,
};
use crate::wire::SharedFrame;

pub struct Peers(pub(super) Arc<Network>);

impl Peers {
    /// Returns a reply from each other node.
    async fn call_all(&self, call: NodeCall) -> Vec<Result<Payload>> {
        join_all(self.0.member_links().iter().map(|link| call_node(link, call.clone()))).await
    }

    /// The items of every list that comes back.
    fn gather<T: DeserializeOwned + 'static>(&self, call: NodeCall) -> BoxFuture<'_, Vec<T>> {
        Box::pin(async move {
            let lists = self.call_all(call).await.into_iter().flat_map(|reply| reply?.into_value::<Vec<T>>());
            lists.flatten().collect()
        })
    }

    fn tell_all(&self, call: NodeCall) -> BoxFuture<'_, ()> {
        Box::pin(async move { drop(self.call_all(call).await) })
    }
}

/// Sends the call at once, and waits for its reply for as long as the node is heard.
fn call_node(link: &Link, call: NodeCall) -> impl Future<Output = Result<Payload>> {
    let sent = link.session().ok_or_else(Error::misdirected).and_then(|session| session.call(Call::Node(call), None));
    async {
        let mut sent = sent?;
        while !link.is_quiet() {
            if let Ok(reply) = timeout(TICK, sent.reply()).await {
                return reply.unwrap_or_else(|| Err(Error::interrupted()));
            }
        }
        Err(Error::interrupted())
    }
}

impl RemoteSeats for Peers {
    fn has_trouble(&self) -> bool {
        self.0.local.routes.has_trouble()
    }

    fn is_cut_off(&self, player: PlayerId, is_present: bool) -> bool {
        self.0.local.routes.is_cut_off(player, is_present)
    }
}

impl RemoteChallenges for Peers {
    fn answer(&self, token: String) -> BoxFuture<'_, Vec<String>> {
        self.gather(NodeCall::AcmeChallenge(token))
    }
}

impl RemoteConnections for Peers {
    fn send_to_player(&self, player: PlayerId, frame: &SharedFrame) {
        self.0.announce(Announcement::ToPlayer(player, frame.clone()));
    }
}

impl RemotePresence for Peers {
    fn online(&self, players: Vec<PlayerId>) -> BoxFuture<'_, Vec<PlayerId>> {
        self.gather(NodeCall::Online(players))
    }

    fn some_online(&self, most: usize) -> BoxFuture<'_, Vec<PlayerId>> {
        self.gather(NodeCall::SomeOnline(most))
    }

    fn connected(&self, ids: Vec<MatchId>) -> BoxFuture<'_, Vec<(MatchId, Seats)>> {
        self.gather(NodeCall::Connected(ids))
    }
}

impl RemoteListeners for Peers {
    fn everyone(&self) -> BoxFuture<'_, Vec<PlayerId>> {
        // Release 0.1.0 tells nobody of its streams unasked.
        if self.0.local.store.has_older_peers() {
            return self.gather(NodeCall::Listening);
        }
        let lists = self.0.sessions().filter_map(|session| session.with_listeners(|known| known.clone()));
        Box::pin(ready(lists.flatten().collect()))
    }

    fn is_listening(&self, player: PlayerId) -> BoxFuture<'_, bool> {
        if self.0.local.store.has_older_peers() {
            return Box::pin(async move { self.everyone().await.contains(&player) });
        }
        Box::pin(ready(
            self.0.sessions().any(|session| session.with_listeners(|known| known.contains(&player)) == Some(true)),
        ))
    }

    fn note_listening(&self, player: PlayerId, is_listening: bool) {
        self.0.sessions().for_each(|session| session.send(NodeMessage::Listeners(vec![player], is_listening)));
    }

    fn notify(&self, player: PlayerId, notice: LichessNotice) -> BoxFuture<'_, ()> {
        self.tell_all(NodeCall::Notify(player, notice))
    }

    fn disconnect(&self, player: PlayerId) -> BoxFuture<'_, ()> {
        self.tell_all(NodeCall::StopListening(player))
    }
}

impl CacheLease for Peers {
    fn term(&self) -> Option<u64> {
        self.0.local.cache_term.current()
    }
}

impl RemoteAccounts for Peers {
    fn invalidate(&self, player: PlayerId, name: NameChange) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            let (network, began, members) = (&self.0, Instant::now(), self.0.local.members());
            let mut links = network.links();
            // A node that has just joined again may not be listed yet.
            links.retain(|link| {
                link.heard_at().elapsed() < CACHE_LEASE || members.iter().any(|node| node.id == link.node)
            });
            let announced = Once::new();
            let tell = async |link: &Arc<Link>| {
                if call_node(link, NodeCall::Invalidate(player, name)).await.is_ok() {
                    return;
                }
                announced.call_once(|| network.announce(Announcement::Invalidate(player, name)));
                sleep((began.min(link.heard_at()) + CACHE_LEASE).saturating_duration_since(Instant::now())).await;
            };
            join_all(links.iter().map(tell)).await;
        })
    }
}

impl RemoteSettings for Peers {
    fn reload(&self) -> BoxFuture<'_, ()> {
        self.tell_all(NodeCall::ReloadSettings)
    }
}

impl QueueLeadership for Peers {
    fn runs_queue(&self) -> bool {
        self.0.runs_queue()
    }
}

impl ClusterStatus for Peers {
    fn peers(&self) -> Vec<(Arc<str>, bool)> {
        let is_heard = |link: &Link| self.0.responsive_session(link.node).is_some();
        self.0.member_links().iter().map(|link| (link.name.clone(), is_heard(link))).collect()
    }

    fn has_nats(&self) -> bool {
        self.0.local.has_nats()
    }

    fn is_cut_off(&self) -> bool {
        self.0.is_cut_off()
    }
}
