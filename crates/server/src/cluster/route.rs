//! Finds the node in charge, and calls it. A call is sent again only if that cannot do it twice.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::time::sleep;

use super::network::Network;
use super::payload::Payload;
use super::protocol::{Call, RoomCall};
use super::session::{OutgoingCall, PeerSession, Subscriber};
use crate::domain::{Code, Error, MatchId, Result};
use crate::store::NodeId;

/// Long enough for a room to be handed over. A client hears `unavailable` rather than wait for a failover.
pub const CALL_TIMEOUT: Duration = Duration::from_secs(2);
const FIRST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);

pub enum Destination {
    Room(MatchId),
    Queue,
}

pub struct Route {
    to: Destination,
    /// Whoever last took a call. If that is out of date, they say so.
    known: Mutex<Option<NodeId>>,
}

impl Route {
    pub fn new(to: Destination) -> Self {
        Self { to, known: Mutex::default() }
    }

    /// Returns the reply, and the call, which keeps a watch going. With no `until`, it gives up only
    /// when this node is cut off.
    pub async fn call(
        &self,
        network: &Network,
        call: impl Fn() -> Call,
        subscriber: Option<Subscriber>,
        until: Option<Instant>,
    ) -> Result<(Payload, OutgoingCall)> {
        let mut pause = FIRST_PAUSE;
        loop {
            let outcome = self.try_call(network, call(), subscriber.clone()).await;
            let may_wait = !network.is_cut_off() && until.is_none_or(|until| Instant::now() + pause < until);
            match outcome {
                Err(error) if error.is_misdirected && may_wait => sleep(pause).await,
                outcome => return outcome,
            }
            pause = (2 * pause).min(LONGEST_PAUSE);
        }
    }

    async fn try_call(
        &self,
        network: &Network,
        call: Call,
        subscriber: Option<Subscriber>,
    ) -> Result<(Payload, OutgoingCall)> {
        let no_reply = if call.is_idempotent() { Error::misdirected } else { Error::interrupted };
        let (session, is_remembered) = self.session(network, &call).await?;
        let call = match call {
            Call::Room(id, call) if is_remembered && !network.local.store.has_older_peers() => {
                Call::LoadedRoom(id, call)
            }
            call => call,
        };
        let mut sent = session.call(call, subscriber)?;
        let reply = sent.reply().await.unwrap_or_else(|| Err(no_reply()));
        if reply.as_ref().is_err_and(|error| error.is_misdirected) {
            *self.known.lock() = None;
        }
        Ok((reply?, sent))
    }

    /// Also returns whether the node was remembered, rather than looked up. A silent owner is waited for until it is
    /// no longer a member, so an outage does not flood the database with queries.
    async fn session(&self, network: &Network, call: &Call) -> Result<(Arc<PeerSession>, bool)> {
        let is_new = matches!(call, Call::Room(_, RoomCall::Create { is_retry: false, .. }));
        // A node that is handing its rooms over may be gone before it can say so.
        let still_hosts =
            |&known: &NodeId| network.local.members().iter().any(|node| node.id == known && node.status.hosts);
        let known = self.known.lock().filter(|known| !is_new && still_hosts(known));
        let node = match (&self.to, known) {
            (Destination::Queue, _) => network.queue_node(),
            (Destination::Room(_), Some(known)) => Some(known),
            (&Destination::Room(id), None) => {
                let home = network
                    .home_among(id, |host| !(host.has_older_journal && call.needs_current_release()))
                    .ok_or_else(no_host)?;
                let owner = if is_new { None } else { network.local.store.owner(id).await? };
                owner.or(Some(home))
            }
        };
        *self.known.lock() = node;
        Ok((node.and_then(|node| network.responsive_session(node)).ok_or_else(Error::misdirected)?, known.is_some()))
    }
}

fn no_host() -> Error {
    Error { is_misdirected: true, ..Code::Unavailable.because("no node that holds matches can be reached") }
}
