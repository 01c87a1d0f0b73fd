//! Looks for nodes that have died, and frees their matches.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::network::Network;
use super::peer_health::{Suspects, TICK};
use crate::store::Connector;
use crate::support::{LogThrottle, Metrics};

/// Silence alone retires nobody, so the database can be asked about a node after one missed heartbeat.
const SILENT_AFTER: Duration = Duration::from_millis(250);
/// While every node is heard, only a whole lease can run out.
const TICKS_BETWEEN_CHECKS: u64 = 10;

pub async fn retire_dead_nodes(network: Arc<Network>, connector: Connector, metrics: Arc<Metrics>) {
    static FAILURES: LogThrottle = LogThrottle::new();
    let mut suspects = Suspects::default();
    for tick in 0.. {
        sleep(TICK).await;
        let silent =
            suspects.confirm(network.member_links().iter().filter(|link| link.heard_at().elapsed() > SILENT_AFTER));
        if silent.is_empty() && tick % TICKS_BETWEEN_CHECKS != 0 {
            continue;
        }
        match network.local.store.retire_dead_node(&connector, &silent).await {
            Ok(Some(name)) => {
                tracing::warn!(%name, "a node has died or its lease ran out, and its matches are free to move");
                metrics.retired_node();
                network.report_members_changed();
            }
            Err(error)
                if !error.is_closed()
                    && let Some(skipped) = FAILURES.admit() =>
            {
                tracing::warn!(%error, skipped, "cannot look for nodes that have died");
            }
            _ => {}
        }
    }
}
