//! The way to the one queue, which in a cluster may run on another node.

use std::sync::Arc;
use std::time::Duration;

use boardhall_core::Catalogue;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Matchmaker, TicketView, Wish};
use crate::error::{Error, Result};
use crate::peers::Others;
use crate::record::PlayerId;
use crate::room::{Entrant, Sketch};
use crate::wire::json;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum QueueCall {
    Join { entrant: Entrant, sketch: Sketch, settings: Arc<str> },
    Poll { id: Uuid, player: PlayerId, wait: Duration },
    Cancel { id: Uuid, player: PlayerId },
    IsWaiting(PlayerId),
    Attend(PlayerId),
}

pub struct Desk {
    /// This node's own matchmaker, which is empty unless it runs the queue.
    pub here: Arc<Matchmaker>,
}

impl Desk {
    pub async fn join(&self, wish: Wish) -> Result<TicketView> {
        let Some(others) = self.others() else { return self.here.join(wish).await };
        ask(others, QueueCall::Join { sketch: wish.setup.sketch(), entrant: wish.entrant, settings: wish.settings })
            .await
    }

    pub async fn poll(&self, id: Uuid, player: PlayerId, wait: Duration) -> Result<TicketView> {
        let Some(others) = self.others() else { return self.here.poll(id, player, wait).await };
        let poll = |wait| ask(others, QueueCall::Poll { id, player, wait });
        match self.here.stopping.run_until_cancelled(poll(wait)).await {
            Some(view) => view,
            None => poll(Duration::ZERO).await,
        }
    }

    pub async fn cancel(&self, id: Uuid, player: PlayerId) -> Result<()> {
        let Some(others) = self.others() else { return self.here.cancel(id, player) };
        ask(others, QueueCall::Cancel { id, player }).await
    }

    pub async fn is_waiting(&self, player: PlayerId) -> Result<bool> {
        let Some(others) = self.others() else { return Ok(self.here.is_waiting(player)) };
        ask(others, QueueCall::IsWaiting(player)).await
    }

    pub fn attend(self: &Arc<Self>, player: PlayerId) {
        if self.others().is_none() {
            return self.here.attend(player);
        }
        let desk = self.clone();
        tokio::spawn(async move { desk.others()?.ask_queue(QueueCall::Attend(player)).await.ok() });
    }

    /// The other end of each call above.
    pub async fn serve(&self, call: QueueCall, catalogue: &Catalogue) -> Result<String> {
        let queue = &self.here;
        if !queue.peers.runs_queue() {
            return Err(Error::misdirected());
        }
        Ok(match call {
            QueueCall::Join { entrant, sketch, settings } => {
                json(&queue.join(Wish { entrant, setup: sketch.to_setup(catalogue)?, settings }).await?)
            }
            QueueCall::Poll { id, player, wait } => json(&queue.poll(id, player, wait).await?),
            QueueCall::Cancel { id, player } => queue.cancel(id, player).map(|done| json(&done))?,
            QueueCall::IsWaiting(player) => json(&queue.is_waiting(player)),
            QueueCall::Attend(player) => {
                queue.attend(player);
                String::new()
            }
        })
    }

    fn others(&self) -> Option<&dyn Others> {
        self.here.peers.others()
    }
}

async fn ask<T: DeserializeOwned>(others: &dyn Others, call: QueueCall) -> Result<T> {
    serde_json::from_str(&others.ask_queue(call).await?).map_err(|_| Error::interrupted())
}
