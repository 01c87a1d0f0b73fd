//! Deletes what is kept only for a time: events, deliveries, idempotency keys, closed reports and the audit log.
//! It also fills in the results that an upgrade left out.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::meetings::DECLINED_WAIT_MS;
use crate::domain::{DAY_MS, Result, Timestamp};
use crate::store::Store;
use crate::support::TimeSource;

const SWEEP_EVERY: Duration = Duration::from_secs(60);
/// A delivery's last try comes after about three days.
const LEAST_DELIVERY_DAYS: u32 = 5;

const CLOSED_REPORT_DAYS: u32 = 90;
const AUDIT_DAYS: u32 = 365;

pub struct Retention {
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub event_days: u32,
}

impl Retention {
    pub async fn run(self) {
        loop {
            sleep(SWEEP_EVERY).await;
            // The store has logged any failure, and the next sweep finds what is left.
            let _ = self.sweep().await;
        }
    }

    async fn sweep(&self) -> Result<()> {
        let now = self.time.now().wall;
        let days_ago = |days| Timestamp(now.0 - i64::from(days) * DAY_MS);
        self.store.trim_feed(days_ago(self.event_days)).await?;
        self.store.forget_deliveries_before(days_ago(self.event_days.max(LEAST_DELIVERY_DAYS))).await?;
        self.store.forget_reports_closed_before(days_ago(CLOSED_REPORT_DAYS)).await?;
        self.store.forget_audit_before(days_ago(AUDIT_DAYS)).await?;
        self.store.forget_declines_before(Timestamp(now.0 - DECLINED_WAIT_MS)).await?;
        self.store.forget_expired_keys(now).await?;
        self.store.catch_up_results().await
    }
}
