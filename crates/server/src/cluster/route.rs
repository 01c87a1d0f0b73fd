//! Finds the node in charge, and calls it. A call is sent again only if that cannot do it twice.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::time::sleep;

use super::network::Network;
use super::protocol::{Call, Errand};
use super::session::{Ear, Line, Session};
use crate::error::{Error, Result};
use crate::record::MatchId;
use crate::store::NodeId;

/// Long enough for a room to be handed over. A client hears `unavailable` rather than wait for a failover.
pub const PATIENCE: Duration = Duration::from_secs(2);
const FIRST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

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

    /// Answers the reply, and the line that keeps a watch going. With no `until`, it never gives up.
    pub async fn call(
        &self,
        network: &Network,
        call: Call,
        ear: Option<Ear>,
        until: Option<Instant>,
    ) -> Result<(String, Line)> {
        let mut pause = FIRST_PAUSE;
        loop {
            match self.try_call(network, &call, ear.clone()).await {
                Err(error) if error.is_misdirected && until.is_none_or(|until| Instant::now() + pause < until) => {}
                outcome => return outcome,
            }
            *self.known.lock() = None;
            sleep(pause).await;
            pause = (2 * pause).min(LONGEST_PAUSE);
        }
    }

    async fn try_call(&self, network: &Network, call: &Call, ear: Option<Ear>) -> Result<(String, Line)> {
        let is_new = matches!(call, Call::Room(_, Errand::Create { again: false, .. }));
        let mut line = self.session(network, is_new).await?.call(call.clone(), ear)?;
        match line.reply().await {
            Some(reply) => Ok((reply?, line)),
            None if call.is_repeatable() => Err(Error::misdirected()),
            None => Err(Error::interrupted()),
        }
    }

    async fn session(&self, network: &Network, is_new: bool) -> Result<Arc<Session>> {
        // A node that is handing its rooms over may be gone before it can say so.
        let known = self.known.lock().filter(|&known| network.roll().iter().any(|node| node.id == known && node.hosts));
        let node = match (&self.to, known) {
            (Destination::Queue, _) => network.queue_node(),
            (Destination::Room(_), Some(known)) => Some(known),
            (&Destination::Room(id), None) if is_new => home(network, id),
            (&Destination::Room(id), None) => network.store.owner(id).await?.or_else(|| home(network, id)),
        };
        *self.known.lock() = node;
        node.and_then(|node| network.lively_session(node)).ok_or_else(Error::misdirected)
    }
}

/// Where a match with no owner should open. Ids end in random bits, so this spreads them evenly.
fn home(network: &Network, id: MatchId) -> Option<NodeId> {
    let roll = network.roll();
    let hosts: Vec<_> = roll.iter().filter(|node| node.hosts && network.lively_session(node.id).is_some()).collect();
    Some(hosts[(id.as_u128() as u32 as usize).checked_rem(hosts.len())?].id)
}
