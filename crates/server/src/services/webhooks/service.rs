//! Making, listing and deleting webhooks.

use std::sync::Arc;

use tokio::sync::Notify;
use uuid::Uuid;

use super::sender::{Sender, generate_secret};
use crate::domain::{Admin, Code, Error, EventType, IdempotencyKey, Made, Result};
use crate::services::events::EventFeed;
use crate::services::idempotency::once;
use crate::store::{Delivery, Store, Webhook};
use crate::support::{Quota, TimeSource};

/// Each hook has its own, so that a slow receiver holds up no other.
pub(super) const IN_FLIGHT_PER_HOOK: u32 = 16;
const MOST_WEBHOOKS: usize = 20;

pub struct Webhooks {
    pub(super) store: Store,
    pub(super) time: Arc<TimeSource>,
    pub(super) feed: Arc<EventFeed>,
    pub(super) sender: Sender,
    /// This node's tries that are under way, by hook.
    pub(super) in_flight: Quota<Uuid>,
    /// Tells the dispatcher of a new hook, or of a try that has ended.
    pub(super) wake: Notify,
}

impl Webhooks {
    pub fn new(store: Store, time: Arc<TimeSource>, feed: Arc<EventFeed>, allows_private_addresses: bool) -> Self {
        let sender = Sender::new(allows_private_addresses);
        Self { store, time, feed, sender, in_flight: Quota::new(IN_FLIGHT_PER_HOOK), wake: Notify::new() }
    }

    /// The hook is sent the events from now on. No `types` means all.
    pub async fn create(
        &self,
        admin: Admin,
        url: &str,
        types: Vec<EventType>,
        key: Option<IdempotencyKey>,
    ) -> Result<Made<Webhook>> {
        let now = self.time.now().wall;
        let make = async {
            self.store.require_current_peers("webhooks")?;
            let url = self.sender.check_url(url).await?.into();
            let types = EventType::ALL.iter().copied().filter(|kind| types.contains(kind)).collect();
            let position = self.store.feed_end().await?;
            let hook = Webhook {
                id: Uuid::now_v7(),
                url,
                types,
                secret: generate_secret(),
                position,
                disabled: false,
                due_at: None,
            };
            self.store.add_webhook(hook.clone(), MOST_WEBHOOKS, key, now).await?;
            self.wake.notify_one();
            Ok(hook)
        };
        once(&self.store, key, now, make, |id| self.find(admin, id)).await
    }

    pub async fn list(&self, _: Admin) -> Result<Vec<Webhook>> {
        self.store.webhooks().await
    }

    pub async fn find(&self, admin: Admin, id: Uuid) -> Result<Webhook> {
        self.list(admin).await?.into_iter().find(|hook| hook.id == id).ok_or_else(no_such_webhook)
    }

    pub async fn delete(&self, _: Admin, id: Uuid) -> Result<()> {
        if self.store.remove_webhook(id).await? { Ok(()) } else { Err(no_such_webhook()) }
    }

    /// Newest first.
    pub async fn deliveries(&self, admin: Admin, id: Uuid, before: Option<i64>, limit: u32) -> Result<Vec<Delivery>> {
        let hook = self.find(admin, id).await?;
        let mut deliveries = self.store.deliveries(id, before, limit).await?;
        if hook.disabled {
            deliveries.iter_mut().for_each(|delivery| delivery.due_at = None);
        }
        Ok(deliveries)
    }
}

fn no_such_webhook() -> Error {
    Code::NotFound.because("there is no webhook with this id")
}
