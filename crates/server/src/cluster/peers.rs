//! What the layers below need of the other nodes, apart from rooms and the queue.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, join_all};
use serde::de::DeserializeOwned;

use super::network::Network;
use super::payload::Payload;
use super::protocol::{Announcement, Call, NodeCall};
use crate::domain::{Error, MatchId, PlayerId, Result};
use crate::rooms::{RemoteConnections, Seats};
use crate::services::{
    ClusterStatus, LichessNotice, NameChange, QueueLeadership, RemoteAccounts, RemoteListeners, RemotePresence,
    RemoteSettings,
};
use crate::store::Node;
use crate::wire::SharedFrame;

pub struct Peers(pub(super) Arc<Network>);

impl Peers {
    /// Returns a reply from each other node.
    async fn call_all(&self, call: NodeCall) -> Vec<Result<Payload>> {
        let (network, members) = (&self.0, self.0.local.members());
        let call_one = |node: &Node| {
            let session = network.responsive_session(node.id).ok_or_else(Error::misdirected);
            let sent = session.and_then(|session| session.call(Call::Node(call.clone()), None));
            async { sent?.reply().await.unwrap_or_else(|| Err(Error::interrupted())) }
        };
        join_all(members.iter().filter(|node| node.id != network.local.id()).map(call_one)).await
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
        self.gather(NodeCall::Listening)
    }

    fn notify(&self, player: PlayerId, notice: LichessNotice) -> BoxFuture<'_, ()> {
        self.tell_all(NodeCall::Notify(player, notice))
    }

    fn disconnect(&self, player: PlayerId) -> BoxFuture<'_, ()> {
        self.tell_all(NodeCall::StopListening(player))
    }
}

impl RemoteAccounts for Peers {
    fn invalidate(&self, player: PlayerId, name: NameChange) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            if self.call_all(NodeCall::Invalidate(player, name)).await.iter().any(Result::is_err) {
                self.0.announce(Announcement::Invalidate(player, name));
            }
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
    fn nodes(&self) -> usize {
        self.0.local.members().len()
    }

    fn unheard(&self) -> usize {
        self.0.local.members().iter().filter(|node| self.0.responsive_session(node.id).is_none()).count()
    }

    fn is_cut_off(&self) -> bool {
        self.0.is_cut_off()
    }

    fn longest_silence(&self) -> Duration {
        let members = self.0.local.members();
        let links = members.iter().filter(|node| !node.status.cut_off).filter_map(|node| self.0.link(node.id));
        links.map(|link| link.had_database_at().elapsed()).max().unwrap_or_default()
    }
}
