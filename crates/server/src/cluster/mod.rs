//! Several nodes, one hall. PostgreSQL decides who owns each room, and NATS carries the messages.
//!
//! The rest of the server meets the cluster in two places: the hall in front of its rooms, whose
//! doors lead to an `envoy`, and `Peers`. An envoy finds the owner by its `route`, and calls it over a
//! `link`; there the `host` hands the call to an ordinary room.

mod envoy;
mod flags;
mod host;
mod link;
mod network;
mod pipe;
mod protocol;
mod pulse;
mod rank;
mod route;
mod session;

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::time::{sleep, timeout};

pub use flags::ClusterFlags;

use crate::app::App;
use crate::peers::Peers;
use crate::room::Hall;
use crate::store::Store;
use envoy::Envoy;
use flags::Applicant;
use network::Network;

/// Few enough that each room is soon open again, and enough to fill a commit.
const HANDED_OVER_AT_A_TIME: usize = 64;
/// How long a new node waits to hear from the others before it serves anyway.
const INTRODUCTIONS: Duration = Duration::from_secs(1);
const GOODBYE: Duration = Duration::from_millis(500);

pub struct Cluster(Arc<Network>);

impl Cluster {
    pub fn new(applicant: Applicant, store: Store) -> Self {
        Self(Network::new(applicant, store))
    }

    pub fn peers(&self) -> Peers {
        Peers::new(self.0.clone())
    }

    /// A hall that reaches every room in the cluster, given the hall of this node's own.
    pub fn front(&self, rooms: Arc<Hall>) -> Arc<Hall> {
        let network = self.0.clone();
        rooms.with_front(Box::new(move |id, hall, inbox| Box::pin(Envoy::new(id, hall, network.clone()).run(inbox))))
    }

    pub async fn start(&self, app: &Arc<App>) {
        let network = &self.0;
        network.spawn(network.clone().listen(app.clone()));
        let _ = network.read_roll().await;
        network.spawn(pulse::keep_time(network.clone(), app.clone()));
        network.spawn(pulse::keep_door(network.clone(), app.clone()));
        network.spawn(pulse::keep_roll(network.clone(), app.clone()));
        network.spawn(pulse::keep_repairing(network.clone(), app.clone()));
        let introduced = async {
            while !network.reaches_everyone() {
                sleep(Duration::from_millis(5)).await;
            }
        };
        let _ = timeout(INTRODUCTIONS, introduced).await;
        tracing::info!(node = %network.lease.node, nodes = network.roll().len(), "joined the cluster");
    }

    /// Moves this node's rooms to the others, if there are any.
    pub async fn hand_over(&self, app: &App) {
        let network = &self.0;
        if network.roll().iter().any(|node| node.standing.hosts && node.id != network.lease.node) {
            pulse::step_aside(network, app, network.lease.standing()).await;
        }
    }

    /// Once the database no longer lists this node, tells the others to look.
    pub async fn leave(&self) {
        let _ = timeout(GOODBYE, self.0.say_goodbye()).await;
        self.0.end();
    }
}

/// Empties this node's rooms, whose claims must be failing by now. With `reopen`, each opens elsewhere at once.
pub async fn vacate_all(hall: &Arc<Hall>, reopen: bool) {
    let vacate = |id| async move {
        let had_match = hall.here().vacate(id).await;
        if had_match && reopen {
            let _ = hall.wake(id).await;
        }
        had_match
    };
    // A room may have opened another for a rematch before it was reached.
    loop {
        let vacated = stream::iter(hall.here().open_doors()).map(vacate).buffer_unordered(HANDED_OVER_AT_A_TIME);
        if !vacated.collect::<Vec<_>>().await.contains(&true) {
            return;
        }
    }
}
