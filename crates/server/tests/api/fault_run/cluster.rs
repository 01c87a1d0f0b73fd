//! Three nodes, which each match's requests and sockets take in turn, under every kind of fault.

use std::ffi::OsStr;
use std::time::Duration;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde_json::json;
use tokio::time::sleep;

use super::app::App;
use super::load::Load;
use super::nodes::Nodes;
use super::{base_urls, checker, report, setting};
use crate::harness::{Direction, Nats, OneWayProxy, PRIVATE_HOOKS, Postgres, Process, assert_has, eventually, url_at};

#[derive(Clone, Copy, Debug)]
enum Fault {
    Kill,
    FreezePastTheLease,
    Restart,
    RestartNats,
    CrashPostgres,
    FreezeBriefly,
    CrashLoop,
    CutFromNats(Direction),
    CutFromPostgres(Direction),
}

const FAULTS: [Fault; 11] = [
    Fault::Kill,
    Fault::FreezePastTheLease,
    Fault::Restart,
    Fault::RestartNats,
    Fault::CrashPostgres,
    Fault::FreezeBriefly,
    Fault::CrashLoop,
    Fault::CutFromNats(Direction::FromService),
    Fault::CutFromPostgres(Direction::ToService),
    Fault::CutFromNats(Direction::ToService),
    Fault::CutFromPostgres(Direction::FromService),
];
const CRASHES_IN_A_LOOP: u32 = 4;
/// How long a load balancer takes to notice a node that is cut off.
const HEALTH_CHECK: Duration = Duration::from_secs(1);

struct Site {
    servers: Vec<Process>,
    /// Each node's way to NATS, and to PostgreSQL.
    networks: Vec<[OneWayProxy; 2]>,
    nodes: Nodes,
    nats: Nats,
    postgres: Postgres,
}

impl Site {
    /// With `release`, its nodes begin as that binary.
    async fn start(release: Option<&OsStr>) -> Self {
        let (postgres, nats) = (Postgres::start().await, Nats::start().await);
        let networks =
            join_all((0..3).map(async |_| {
                [OneWayProxy::before(nats.address()).await, OneWayProxy::before(postgres.address()).await]
            }))
            .await;
        let servers = networks.iter().map(async |[to_nats, to_postgres]| {
            let (url, nats) = (url_at(to_postgres.address), format!("--nats-url=nats://{}", to_nats.address));
            match release {
                Some(program) => Process::of_release(program, &url, &[&nats, "--fold-seconds=1"]).await,
                None => Process::on(&url, &[&nats, "--fold-seconds=1", PRIVATE_HOOKS]).await,
            }
        });
        let site = Self { servers: join_all(servers).await, networks, nodes: Nodes::new(Vec::new()), nats, postgres };
        site.balance_without(None);
        site
    }

    /// Leaves a single server, so that the checker reads what is on disk, and not any node's memory.
    async fn replace_with_one_server(&mut self) -> Process {
        for server in &mut self.servers {
            server.kill().await;
        }
        let single = Process::on(&self.postgres.url(), &[PRIVATE_HOOKS]).await;
        self.nodes.replace(base_urls(&single));
        single
    }

    async fn cut(&self, victim: usize, service: usize, direction: Direction, lasting: Duration) {
        self.networks[victim][service].cut(direction);
        sleep(HEALTH_CHECK).await;
        self.balance_without(Some(victim));
        sleep(lasting).await;
        self.networks[victim][service].heal();
        eventually("it to be ready", async || self.servers[victim].fetch("/readyz").await.status == 200).await;
        self.balance_without(None);
    }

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
            Fault::CrashLoop => {
                for _ in 0..CRASHES_IN_A_LOOP {
                    Box::pin(self.suffer(Fault::Kill, victim, lasting / 10)).await;
                    sleep(lasting / 5).await;
                }
            }
            // Up to long enough for the node to yield, or to be retired.
            Fault::CutFromNats(direction) => self.cut(victim, 0, direction, lasting * 3).await,
            Fault::CutFromPostgres(direction) => self.cut(victim, 1, direction, lasting * 2).await,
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
    let mut site = Site::start(None).await;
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
    let _single = site.replace_with_one_server().await;
    let violations =
        [checker::violations(&site.nodes, &ledger).await, app.violations(&site.nodes, &ledger).await].concat();
    report(&format!("{faults} faults in a cluster, seed {seed}"), &ledger, &violations, &site.log());
}

#[tokio::test]
#[ignore = "needs PostgreSQL, NATS and the last release; run scripts/fault-run.sh"]
async fn nothing_is_lost_in_an_upgrade_from_the_last_release() {
    let (seed, release) =
        (setting("FAULT_RUN_SEED", 1), std::env::var_os("FAULT_RUN_RELEASE").expect("FAULT_RUN_RELEASE"));
    let mut site = Site::start(Some(&release)).await;
    let mut load = Load::of_games(&site.nodes, seed).await;
    let tournament = json!({"name": "Too early", "game": "chess", "format": "round_robin"});

    for node in 0..3 {
        for _ in 0..40 {
            load.progress_at_every_table().await;
        }
        if node > 0 {
            site.servers[0]
                .admin()
                .post("/tournaments", tournament.clone())
                .await
                .refused("unavailable")
                .naming("upgraded");
            let player = site.servers[0].player(&format!("careful {node}")).await;
            for key in ["a", "b", "c", "d"] {
                let create = async || {
                    player
                        .post_once("/matches", key, json!({"game": "chess", "wait_for_players": true}))
                        .await
                        .created()
                };
                assert_has(&create().await, json!({"id": create().await["id"], "wait_for_players": true}));
            }
        }
        site.servers[node].upgrade();
        // The last is killed, so that a new node has to fold an old one's journal.
        site.suffer(if node < 2 { Fault::Restart } else { Fault::Kill }, node, Duration::ZERO).await;
    }
    load.add_tournaments(seed).await;
    eventually("the new features", async || {
        site.servers[0].admin().post("/tournaments", tournament.clone()).await.status == 201
    })
    .await;
    load.progress_at_every_table().await;

    let ledger = load.finish().await;
    let _single = site.replace_with_one_server().await;
    let violations = checker::violations(&site.nodes, &ledger).await;
    report(&format!("a rolling upgrade, seed {seed}"), &ledger, &violations, &site.log());
}
