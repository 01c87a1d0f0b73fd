//! The one queue, which in a cluster may run on another node.

use std::time::Duration;

use futures_util::future::BoxFuture;
use uuid::Uuid;

use super::tickets::TicketRequest;
use crate::domain::{PlayerId, Result};
use crate::wire::{QueueView, TicketView};

pub trait Queue: Send + Sync {
    /// Joins the queue. If a partner is already waiting, the ticket comes back matched.
    fn join(&self, request: TicketRequest) -> BoxFuture<'_, Result<TicketView>>;

    /// The ticket, once it is no longer waiting or `wait` has run out.
    fn poll(&self, id: Uuid, player: PlayerId, wait: Duration) -> BoxFuture<'_, Result<TicketView>>;

    fn cancel(&self, id: Uuid, player: PlayerId) -> BoxFuture<'_, Result<()>>;

    /// Cancels all the player's tickets that are still waiting.
    fn leave(&self, player: PlayerId) -> BoxFuture<'_, Result<()>>;

    /// The settings for which most people are waiting.
    fn summary(&self) -> BoxFuture<'_, Result<Vec<QueueView>>>;

    fn is_waiting(&self, player: PlayerId) -> BoxFuture<'_, Result<bool>>;

    /// Restarts the time after which the player's tickets lapse.
    fn keep_alive(&self, player: PlayerId);
}

/// In a cluster, one node at a time runs the queue.
pub trait QueueLeadership: Send + Sync {
    fn runs_queue(&self) -> bool;
}
