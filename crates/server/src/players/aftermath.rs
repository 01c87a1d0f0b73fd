//! Carries a change of account to everything that holds a copy: memory, sockets, queues and rooms.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, oneshot};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::memory::Memory;
use crate::error::{Error, Result};
use crate::matchmaking::Desk;
use crate::peers::{News, Peers, Question};
use crate::record::PlayerId;
use crate::room::Hall;
use crate::sockets::Switchboard;
use crate::store::{Store, WriteError};

const LONGEST_PAUSE: Duration = Duration::from_secs(5);
const RETRY_EVERY: Duration = Duration::from_millis(25);

/// The parts of the server that a change of account reaches.
pub struct Reach {
    pub store: Store,
    pub switchboard: Arc<Switchboard>,
    pub matchmaker: Arc<Desk>,
    pub peers: Peers,
    pub hall: Arc<Hall>,
    pub stopping: CancellationToken,
}

/// Whether a change can alter a name, which costs a message to every room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Name {
    Stays,
    MayChange,
}

pub struct Aftermath {
    reach: Reach,
    memory: Arc<Memory>,
    /// Held from reading a name to announcing it, so that an older one never arrives last.
    announcing: Mutex<()>,
}

impl Aftermath {
    pub fn new(reach: Reach, memory: Arc<Memory>) -> Arc<Self> {
        Arc::new(Self { reach, memory, announcing: Mutex::default() })
    }

    /// Makes a write, and answers once the server agrees with it. It has a task of its own, which outlives
    /// a client that hangs up, and a write in doubt.
    pub async fn follow<T: Send + 'static>(
        self: &Arc<Self>,
        player: PlayerId,
        name: Name,
        write: impl Future<Output = Result<T, WriteError>> + Send + 'static,
    ) -> Result<T> {
        let (reply, replied) = oneshot::channel();
        let this = self.clone();
        tokio::spawn(async move {
            let _changing = this.memory.begin_change(player);
            let (outcome, is_settled) = match write.await {
                Ok(value) => {
                    let settled = this.settle(player, name).await;
                    let is_settled = settled.is_ok();
                    (settled.map(|()| value), is_settled)
                }
                Err(error) => (Err(error.into()), error == WriteError::Refused),
            };
            let _ = reply.send(outcome);
            if !is_settled {
                this.reach.stopping.run_until_cancelled(this.settle_after_recovery(player, name)).await;
            }
        });
        replied.await.unwrap_or_else(|_| Err(Error::interrupted()))
    }

    async fn settle_after_recovery(&self, player: PlayerId, name: Name) {
        let mut pause = RETRY_EVERY;
        loop {
            // Until the store is up again, the write may yet land.
            while !self.reach.store.is_up() {
                sleep(RETRY_EVERY).await;
            }
            match self.settle(player, name).await {
                Ok(()) => return,
                Err(error) => tracing::warn!(%player, %error, "a change of account has not reached everything yet"),
            }
            sleep(pause).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }

    async fn settle(&self, player: PlayerId, name: Name) -> Result<()> {
        let Reach { peers, hall, .. } = &self.reach;
        let is_gone = self.settle_here(player, name).await?;
        if !peers.tell_all(Question::Settle(player, name)).await {
            peers.announce(|| News::Settle(player, name));
        }
        if is_gone { hall.withdraw(Some(player)).await } else { Ok(()) }
    }

    /// Closes every socket whose token is no longer valid, in case news of that was lost.
    pub async fn check_every_socket(&self) -> Result<()> {
        let Reach { store, switchboard, .. } = &self.reach;
        let sockets = switchboard.signed_in();
        let valid = store.valid_tokens(&sockets.iter().map(|&(_, token)| token).collect::<Vec<_>>()).await?;
        for (player, token) in sockets.into_iter().filter(|(_, token)| !valid.contains(token)) {
            switchboard.revoke(player, &[token]);
        }
        Ok(())
    }

    /// Acts on what is stored, not on what was asked for, so it is right whether or not the write landed.
    /// Answers whether the player is banned or deleted.
    pub async fn settle_here(&self, player: PlayerId, name: Name) -> Result<bool> {
        let Reach { store, switchboard, matchmaker, hall, .. } = &self.reach;
        // Listed before the read, so a token issued after it is not taken for a revoked one.
        // A socket that signs in later checks its own token again.
        let mut revoked = switchboard.tokens_of(player);
        let stored = store.credentials(player).await?;
        revoked.retain(|token| stored.as_ref().is_none_or(|stored| !stored.tokens.contains(token)));
        switchboard.revoke(player, &revoked);
        let is_gone = stored.is_none_or(|stored| stored.member.account.banned);
        if is_gone {
            matchmaker.here.cancel_all(player);
        }
        if name == Name::MayChange {
            let _turn = self.announcing.lock().await;
            if let Some(persona) = store.roster(vec![player]).await?.get(player) {
                matchmaker.here.rename(persona);
                hall.rename(persona).await;
            }
        }
        Ok(is_gone)
    }
}
