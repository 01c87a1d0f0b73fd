//! Carries a change of account to everything that holds a copy: the cache, sockets, queues and rooms.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::{BoxFuture, OptionFuture};
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, oneshot};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::cache::{CacheLease, CredentialCache};
use crate::domain::{Error, PlayerId, Result};
use crate::rooms::{Avoided, ConnectionRegistry, RoomRegistry};
use crate::services::queue::Matchmaker;
use crate::services::sweeper::Sweeper;
use crate::store::{Store, WriteError};

const LONGEST_PAUSE: Duration = Duration::from_secs(5);
const RETRY_EVERY: Duration = Duration::from_millis(25);

/// Whether a change can alter a name, which costs a visit to every room. It also travels between nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NameChange {
    Stays,
    MayChange,
}

/// The copies that a cluster's other nodes hold.
pub trait RemoteAccounts: CacheLease {
    /// Returns once every node has acted, or has stopped trusting its cache. The latter act when they are back.
    fn invalidate(&self, player: PlayerId, name: NameChange) -> BoxFuture<'_, ()>;
}

pub struct AccountInvalidator {
    pub(super) cache: Arc<CredentialCache>,
    store: Store,
    connections: Arc<ConnectionRegistry>,
    registry: Arc<RoomRegistry>,
    matchmaker: Arc<Matchmaker>,
    sweeper: Arc<Sweeper>,
    remote: Option<Arc<dyn RemoteAccounts>>,
    stopping: CancellationToken,
    /// Held from reading a name to announcing it, so that an older one never arrives last.
    announcing: Mutex<()>,
}

impl AccountInvalidator {
    pub fn new(
        store: Store,
        connections: Arc<ConnectionRegistry>,
        registry: Arc<RoomRegistry>,
        matchmaker: Arc<Matchmaker>,
        sweeper: Arc<Sweeper>,
        remote: Option<Arc<dyn RemoteAccounts>>,
        stopping: CancellationToken,
    ) -> Self {
        let cache = CredentialCache::new(remote.clone().map(|remote| remote as _));
        Self {
            cache,
            store,
            connections,
            registry,
            matchmaker,
            sweeper,
            remote,
            stopping,
            announcing: Mutex::default(),
        }
    }

    /// Makes a write, and returns once no copy contradicts it.
    pub(super) async fn after_write<T: Send + 'static>(
        self: &Arc<Self>,
        player: PlayerId,
        name: NameChange,
        write: impl Future<Output = Result<T, WriteError>> + Send + 'static,
    ) -> Result<T> {
        self.after_write_to(vec![player], name, write).await
    }

    /// As [`Self::after_write`], for several accounts. It has a task of its own, which outlives a client that hangs up,
    /// and a write in doubt.
    pub(in crate::services) async fn after_write_to<T: Send + 'static>(
        self: &Arc<Self>,
        players: Vec<PlayerId>,
        name: NameChange,
        write: impl Future<Output = Result<T, WriteError>> + Send + 'static,
    ) -> Result<T> {
        let (reply, replied) = oneshot::channel();
        let this = self.clone();
        tokio::spawn(async move {
            let _changes: Vec<_> = players.iter().map(|&player| this.cache.begin_change(player)).collect();
            let (outcome, is_done) = match write.await {
                Ok(value) => {
                    let invalidated = this.invalidate_all(&players, name).await;
                    let is_done = invalidated.is_ok();
                    (invalidated.map(|()| value), is_done)
                }
                Err(error) => (Err(error.into()), error == WriteError::Refused),
            };
            let _ = reply.send(outcome);
            for &player in players.iter().filter(|_| !is_done) {
                this.stopping.run_until_cancelled(this.invalidate_after_recovery(player, name)).await;
            }
        });
        replied.await.unwrap_or_else(|_| Err(Error::interrupted()))
    }

    async fn invalidate_all(&self, players: &[PlayerId], name: NameChange) -> Result<()> {
        for &player in players {
            self.invalidate(player, name).await?;
        }
        Ok(())
    }

    async fn invalidate_after_recovery(&self, player: PlayerId, name: NameChange) {
        let mut pause = RETRY_EVERY;
        loop {
            // Until the store is up again, the write may yet land.
            while !self.store.is_up() {
                sleep(RETRY_EVERY).await;
            }
            match self.invalidate(player, name).await {
                Ok(()) => return,
                Err(error) => tracing::warn!(%player, %error, "a change of account has not reached everything yet"),
            }
            sleep(pause).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }

    async fn invalidate(&self, player: PlayerId, name: NameChange) -> Result<()> {
        let elsewhere = OptionFuture::from(self.remote.as_ref().map(|remote| remote.invalidate(player, name)));
        let (is_gone, _) = tokio::join!(self.invalidate_here(player, name), elsewhere);
        if is_gone? { self.sweeper.withdraw(Some(player)).await } else { Ok(()) }
    }

    /// For a change that another node has made. It must come before any later word from that node is believed.
    pub fn uncache(&self, player: PlayerId) {
        drop(self.cache.begin_change(player));
    }

    /// Closes every socket whose token is no longer valid, in case word of that was lost.
    pub async fn check_every_connection(&self) -> Result<()> {
        let Self { store, connections, .. } = self;
        let sockets = connections.signed_in();
        let valid = store.valid_tokens(&sockets.iter().map(|&(_, token)| token).collect::<Vec<_>>()).await?;
        for (player, token) in sockets.into_iter().filter(|(_, token)| !valid.contains(token)) {
            connections.revoke(player, &[token]);
        }
        Ok(())
    }

    /// Acts on what is stored, not on what was asked for, so it is right whether or not the write landed.
    /// Returns whether the player is banned or deleted.
    pub async fn invalidate_here(&self, player: PlayerId, name: NameChange) -> Result<bool> {
        let Self { store, connections, matchmaker, registry, .. } = self;
        // Listed before the read, so a token issued after it is not taken for a revoked one.
        // A socket that signs in later checks its own token again.
        let mut revoked = connections.tokens_of(player);
        let read_at = Instant::now();
        let stored = store.credentials(player).await?;
        let has_blocks = stored.as_ref().is_some_and(|stored| stored.stored.account.has_blocks);
        let players = Arc::new(if has_blocks { store.avoided_by(player).await? } else { HashSet::new() });
        matchmaker.keep_apart(player, players.iter().copied());
        connections.avoid(player, &Avoided { players, read_at });
        revoked.retain(|token| stored.as_ref().is_none_or(|stored| stored.find(token).is_none()));
        connections.revoke(player, &revoked);
        let is_gone = stored.is_none_or(|stored| stored.stored.account.banned);
        if is_gone {
            matchmaker.cancel_all(player);
            registry.note_account_gone(player).await;
        }
        if name == NameChange::MayChange {
            let _in_order = self.announcing.lock().await;
            if let Some(profile) = store.roster(vec![player]).await?.get(player) {
                matchmaker.rename(profile);
                registry.rename(profile).await;
            }
        }
        Ok(is_gone)
    }
}
