//! Three nodes, which each match's requests and sockets take in turn, under every kind of fault.

use std::time::Duration;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use tokio::time::sleep;

use super::app::App;
use super::load::Load;
use super::nodes::Nodes;
use super::{base_urls, checker, report, setting};
use crate::harness::{Nats, PRIVATE_HOOKS, Postgres, Process, eventually};

#[derive(Clone, Copy, Debug)]
enum Fault {
    Kill,
    FreezePastTheLease,
    Restart,
    RestartNats,
    CrashPostgres,
    FreezeBriefly,
}

const FAULTS: [Fault; 6] = [
    Fault::Kill,
    Fault::FreezePastTheLease,
    Fault::Restart,
    Fault::RestartNats,
    Fault::CrashPostgres,
    Fault::FreezeBriefly,
];

struct Site {
    servers: Vec<Process>,
    nodes: Nodes,
    nats: Nats,
    postgres: Postgres,
}

impl Site {
    /// As a load balancer would, stops sending new requests to one node, or to none.
    fn balance_without(&self, absent: Option<usize>) {
        let present = self.servers.iter().enumerate().filter(|&(index, _)| Some(index) != absent);
        self.nodes.replace(present.flat_map(|(_, server)| base_urls(server)).collect());
    }

    async fn suffer(&mut self, fault: Fault, victim: usize, lasting: Duration) {
        match fault {
            Fault::Kill | Fault::Restart => {
                self.balance_without(Some(victim));
                let server = &mut self.servers[victim];
                if let Fault::Kill = fault {
                    server.kill().await;
                } else {
                    server.signal("TERM").await;
                    assert!(server.exited().await.success());
                }
                sleep(lasting).await;
                server.restart().await;
                self.balance_without(None);
            }
            Fault::FreezePastTheLease => {
                let retirements = self.retirements();
                self.servers[victim].freeze().await;
                // Some requests are left waiting for it to thaw, while the rest play on elsewhere.
                sleep(Duration::from_millis(5)).await;
                self.balance_without(Some(victim));
                eventually("its lease to run out", async || self.retirements() > retirements).await;
                sleep(lasting).await;
                self.servers[victim].signal("CONT").await;
                self.balance_without(None);
            }
            Fault::FreezeBriefly => {
                self.servers[victim].freeze().await;
                sleep(lasting).await;
                self.servers[victim].signal("CONT").await;
            }
            Fault::RestartNats => {
                self.nats.kill().await;
                sleep(lasting).await;
                self.nats.restart().await;
            }
            Fault::CrashPostgres => {
                self.postgres.crash().await;
                sleep(lasting).await;
                self.postgres.restart().await;
            }
        }
    }

    fn retirements(&self) -> usize {
        self.log().matches("lease ran out").count()
    }

    fn log(&self) -> String {
        self.servers.iter().map(Process::log).collect::<Vec<_>>().join("\n")
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn nothing_is_lost_in_a_cluster() {
    let (seed, faults) = (setting("FAULT_RUN_SEED", 1), setting("FAULT_RUN_CLUSTER", FAULTS.len() as u64));
    let mut random = StdRng::seed_from_u64(seed);
    let (postgres, nats) = (Postgres::start().await, Nats::start().await);
    let (url, flags) = (postgres.url(), ["--nats-url", &nats.url(), "--fold-seconds", "1", PRIVATE_HOOKS]);
    let servers = join_all((0..3).map(|_| Process::on(&url, &flags))).await;
    let mut site = Site { servers, nodes: Nodes::new(Vec::new()), nats, postgres };
    site.balance_without(None);
    let app = App::start(&site.nodes).await;
    let load = Load::start(&site.nodes, seed).await;

    for (_, fault) in (0..faults).zip(FAULTS.into_iter().cycle()) {
        load.progress_at_every_table().await;
        sleep(Duration::from_millis(random.random_range(0..1_200))).await;
        let lasting = Duration::from_millis(random.random_range(100..3_000));
        site.suffer(fault, random.random_range(0..3), lasting).await;
    }

    load.progress_at_every_table().await;
    let ledger = load.finish().await;
    // So that the checker reads what is on disk, and not any node's memory.
    for server in &mut site.servers {
        server.kill().await;
    }
    let single = Process::on(&url, &[PRIVATE_HOOKS]).await;
    site.nodes.replace(base_urls(&single));
    let violations =
        [checker::violations(&site.nodes, &ledger).await, app.violations(&site.nodes, &ledger).await].concat();
    report(&format!("{faults} faults in a cluster, seed {seed}"), &ledger, &violations, &site.log());
}
