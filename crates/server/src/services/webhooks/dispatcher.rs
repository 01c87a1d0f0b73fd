//! Turns new events into deliveries, and tries those that are due. Every node runs it.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use reqwest::StatusCode;
use tokio::task::JoinSet;
use tokio::time::sleep;
use uuid::Uuid;

use super::sender::TIMEOUT;
use super::service::{IN_FLIGHT_PER_HOOK, Webhooks};
use crate::domain::{Result, Timestamp};
use crate::store::{Delivery, Webhook};
use crate::support::Permit;
use crate::wire::EventView;

const ENQUEUED_AT_A_TIME: i64 = 500;
/// If a node dies during a try, another repeats it after this long.
const LEASE_MS: i64 = TIMEOUT.as_millis() as i64 + 5_000;
/// The waits between tries, which come to just over three days.
const RETRY_SECONDS: [i64; 9] = [5, 300, 1_800, 7_200, 18_000, 36_000, 50_400, 72_000, 86_400];
/// How soon a hook made on another node is noticed, and a failed pass is repeated.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

impl Webhooks {
    /// Dropping this cancels the tries under way, whose leases then run out.
    pub async fn dispatch(self: Arc<Self>) {
        let (mut changes, mut tries) = (self.store.feed_changes(), JoinSet::new());
        loop {
            while tries.try_join_next().is_some() {}
            match self.pass(&mut tries).await {
                Ok(Some(next_due)) => tokio::select! {
                    () = changes.next() => {}
                    () = self.wake.notified() => {}
                    () = self.time.sleep_until(next_due) => {}
                },
                Ok(None) if self.store.lease().is_none() => self.wake.notified().await,
                Ok(None) | Err(_) => tokio::select! {
                    () = self.wake.notified() => {}
                    () = sleep(LOOK_AGAIN) => {}
                },
            }
        }
    }

    /// Returns when there is next work to do, or nothing if there are no hooks.
    async fn pass(self: &Arc<Self>, tries: &mut JoinSet<()>) -> Result<Option<Timestamp>> {
        let mut hooks = self.store.webhooks().await?;
        hooks.retain(|hook| !hook.disabled);
        if hooks.is_empty() {
            return Ok(None);
        }
        let (end, now) = (self.store.feed_end().await?, self.time.now().wall);
        let mut next_due = Timestamp(i64::MAX);
        for hook in hooks {
            if hook.position < end {
                self.store.enqueue_deliveries(&hook, end.min(hook.position + ENQUEUED_AT_A_TIME), now).await?;
                next_due = now;
            }
            let free = IN_FLIGHT_PER_HOOK - self.in_flight.held(hook.id);
            let Some(due_at) = hook.due_at.filter(|_| free > 0) else { continue };
            next_due = next_due.min(due_at);
            if due_at <= now {
                let leased = self.store.lease_deliveries(hook.id, free, now, Timestamp(now.0 + LEASE_MS)).await?;
                let admitted =
                    leased.into_iter().filter_map(|it| Some((it, self.in_flight.take(hook.id, 1)?))).collect();
                tries.spawn(self.clone().try_all(hook, admitted));
            }
        }
        // Passes are spaced, so that a busy hook's deliveries share their statements.
        Ok(Some(next_due.max(Timestamp(now.0 + 10))))
    }

    /// If the database fails, the leases run out and the deliveries are tried again.
    async fn try_all(self: Arc<Self>, hook: Webhook, deliveries: Vec<(Delivery, Permit<Uuid>)>) {
        let events: Vec<_> = deliveries.iter().map(|(delivery, _)| delivery.event).collect();
        let Ok(views) = self.feed.describe(&events).await else { return };
        let try_one = async |((delivery, permit), view)| {
            let _ = self.try_one(&hook, delivery, &view).await;
            drop(permit);
            self.wake.notify_one();
        };
        join_all(deliveries.into_iter().zip(views).map(try_one)).await;
    }

    async fn try_one(&self, hook: &Webhook, delivery: Delivery, view: &EventView) -> Result<()> {
        let tried_at = self.time.now().wall;
        let outcome = self.sender.post(hook, view, tried_at).await;
        let status = outcome.as_ref().ok().copied();
        let last_error = match outcome {
            Ok(status) if status.is_success() => None,
            Ok(status) if status.is_redirection() => {
                Some(format!("the receiver replied {status}, and redirects are not followed"))
            }
            Ok(status) => Some(format!("the receiver replied {status}")),
            Err(cause) => Some(cause),
        };
        let is_gone = status == Some(StatusCode::GONE);
        if is_gone {
            tracing::warn!(webhook = %hook.id, "a webhook's receiver replied 410, so it is disabled");
            self.store.disable_webhook(hook.id).await?;
        }
        let wait_seconds = RETRY_SECONDS.get(delivery.attempts as usize).filter(|_| last_error.is_some() && !is_gone);
        // Jitter keeps a receiver that has come back from getting every retry at once.
        let due_at =
            wait_seconds.map(|seconds| Timestamp(self.time.now().wall.0 + seconds * rand::random_range(950..=1_050)));
        let (attempts, last_status) = (delivery.attempts + 1, status.map(|status| status.as_u16().into()));
        let tried = Delivery { due_at, attempts, tried_at: Some(tried_at), last_status, last_error, ..delivery };
        self.store.record_attempt(hook.id, tried).await
    }
}
