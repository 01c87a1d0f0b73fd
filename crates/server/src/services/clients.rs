//! A client that stays connected: a WebSocket, or a Lichess stream.

use std::sync::Arc;
use std::time::Instant;

use tokio_util::task::AbortOnDropHandle;

use super::accounts::Accounts;
use super::meetings::Meetings;
use super::queue::Queue;
use crate::domain::{Result, SignedIn};
use crate::rooms::{Avoided, ClientSink, ConnectionEntry, ConnectionRegistry};
use crate::support::TimeSource;

pub struct Clients {
    registry: Arc<ConnectionRegistry>,
    accounts: Arc<Accounts>,
    queue: Arc<dyn Queue>,
    time: Arc<TimeSource>,
    meetings: Meetings,
}

/// Counts as connected until it is dropped.
pub struct ConnectedClient {
    clients: Arc<Clients>,
    entry: ConnectionEntry,
    /// Closes the connection when its token expires.
    expiry: Option<AbortOnDropHandle<()>>,
}

impl Clients {
    pub fn new(
        registry: Arc<ConnectionRegistry>,
        accounts: Arc<Accounts>,
        queue: Arc<dyn Queue>,
        time: Arc<TimeSource>,
        meetings: Meetings,
    ) -> Self {
        Self { registry, accounts, queue, time, meetings }
    }

    pub fn connect(self: &Arc<Self>, sink: Arc<dyn ClientSink>) -> ConnectedClient {
        ConnectedClient { clients: self.clone(), entry: self.registry.register(sink), expiry: None }
    }
}

impl ConnectedClient {
    /// From now on the client gets the player's frames, and is closed if the token is revoked or expires.
    pub async fn sign_in(&mut self, me: &SignedIn) -> Result<()> {
        self.entry.sign_in(me.id(), me.token);
        self.expiry = me.expires_at.map(|at| {
            let (clients, player, token) = (self.clients.clone(), me.id(), me.token);
            AbortOnDropHandle::new(tokio::spawn(async move {
                clients.time.sleep_until(at).await;
                clients.registry.revoke(player, &[token]);
            }))
        });
        // A revocation or a block since the token was checked may have looked for connections before this one was listed.
        let read_at = Instant::now();
        let account = self.clients.accounts.authenticate(me.token).await?.account;
        if account.has_blocks {
            let players = Arc::new(self.clients.meetings.avoided_by(&account).await?);
            self.clients.registry.avoid(me.id(), &Avoided { players, read_at });
        }
        Ok(())
    }
}

impl Drop for ConnectedClient {
    fn drop(&mut self) {
        // A ticket's minute of grace starts when its player's connection goes.
        if let Some(player) = self.entry.player() {
            self.clients.queue.keep_alive(player);
        }
    }
}
