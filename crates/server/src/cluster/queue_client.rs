//! The queue, on whichever node runs it, which may be this one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::network::Network;
use super::payload::Payload;
use super::protocol::{Call, QueueCall};
use super::route::{CALL_TIMEOUT, Destination, Route};
use crate::domain::{PlayerId, Result};
use crate::services::{Queue, TicketRequest};
use crate::wire::{QueueView, TicketView};

#[derive(Clone)]
pub struct QueueClient {
    pub(super) network: Arc<Network>,
    pub(super) stopping: CancellationToken,
}

impl QueueClient {
    /// `call` is made afresh for each try, and is given how much of `wait` is left.
    async fn call(&self, wait: Duration, call: impl Fn(Duration) -> QueueCall) -> Result<Payload> {
        let ends = Instant::now() + wait;
        let call = || Call::Queue(call(ends.saturating_duration_since(Instant::now())));
        Ok(Route::new(Destination::Queue).call(&self.network, call, None, Some(ends + CALL_TIMEOUT)).await?.0)
    }

    async fn call_now(&self, call: QueueCall) -> Result<Payload> {
        self.call(Duration::ZERO, |_| call.clone()).await
    }
}

impl Queue for QueueClient {
    fn join(
        &self,
        TicketRequest { entrant, setup, settings, avoided }: TicketRequest,
    ) -> BoxFuture<'_, Result<TicketView>> {
        Box::pin(async move {
            self.call_now(QueueCall::Join { entrant, spec: setup.spec().into(), settings, avoided }).await?.into_value()
        })
    }

    /// A poll outlasts a change of node, and then learns that its ticket is gone.
    fn poll(&self, id: Uuid, player: PlayerId, wait: Duration) -> BoxFuture<'_, Result<TicketView>> {
        let poll = move |wait| self.call(wait, move |wait| QueueCall::Poll { id, player, wait });
        Box::pin(async move {
            match self.stopping.run_until_cancelled(poll(wait)).await {
                Some(reply) => reply?.into_value(),
                None => poll(Duration::ZERO).await?.into_value(),
            }
        })
    }

    fn cancel(&self, id: Uuid, player: PlayerId) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move { self.call_now(QueueCall::Cancel { id, player }).await.map(drop) })
    }

    fn leave(&self, player: PlayerId) -> BoxFuture<'_, Result<()>> {
        Box::pin(async move { self.call_now(QueueCall::CancelAll(player)).await.map(drop) })
    }

    fn summary(&self) -> BoxFuture<'_, Result<Vec<QueueView>>> {
        Box::pin(async move { self.call_now(QueueCall::Summary).await?.into_value() })
    }

    fn is_waiting(&self, player: PlayerId) -> BoxFuture<'_, Result<bool>> {
        Box::pin(async move { self.call_now(QueueCall::IsWaiting(player)).await?.into_value() })
    }

    fn keep_alive(&self, player: PlayerId) {
        let client = self.clone();
        tokio::spawn(async move { client.call_now(QueueCall::KeepAlive(player)).await.is_ok() });
    }
}
