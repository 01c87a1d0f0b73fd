//! Faults at random moments under load. `scripts/fault-run.sh` runs these tests for longer.
//!
//! [`load`] and [`checker`] know only a list of base URLs; the faults are in this file and [`cluster`].

mod app;
mod checker;
mod cluster;
mod ledger;
mod load;
mod nodes;
mod tournaments;

use std::time::Duration;

use ledger::Ledger;
use load::Load;
use nodes::Nodes;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use tempfile::TempDir;
use tokio::time::sleep;

use self::app::App;
use crate::harness::{Cut, PRIVATE_HOOKS, Postgres, Process, Proxy};

/// One server under load.
struct Run {
    server: Process,
    nodes: Nodes,
    app: App,
    load: Load,
    random: StdRng,
    seed: u64,
}

impl Run {
    async fn on(database_url: &str) -> Self {
        let seed = setting("FAULT_RUN_SEED", 1);
        let server = Process::on(database_url, &["--fold-seconds", "0", PRIVATE_HOOKS]).await;
        let nodes = Nodes::new(base_urls(&server));
        let app = App::start(&nodes).await;
        let load = Load::start(&nodes, seed).await;
        Self { server, nodes, app, load, random: StdRng::seed_from_u64(seed), seed }
    }

    /// Waits until play is under way, and then some more. The server folds and trims once a
    /// second, so half of the waits end around its first or second time of doing so.
    async fn random_moment(&mut self) {
        let milliseconds = match self.random.random_range(0..4) {
            0 => self.random.random_range(950..1100),
            1 => self.random.random_range(1950..2100),
            _ => self.random.random_range(0..800),
        };
        tokio::join!(self.load.progress(), sleep(Duration::from_millis(milliseconds)));
    }

    async fn short_while(&mut self) {
        sleep(Duration::from_millis(self.random.random_range(0..400))).await;
    }

    async fn kill_repeatedly(mut self, engine: &str) {
        let kills = setting("FAULT_RUN_KILLS", 4);
        for _ in 0..kills {
            self.random_moment().await;
            kill_and_restart(&mut self.server, &self.nodes).await;
        }
        self.check(&format!("{kills} kills on {engine}")).await;
    }

    async fn check(mut self, faults: &str) {
        self.load.progress().await;
        let ledger = self.load.finish().await;
        // So that the checker reads what is on disk, and not the server's memory.
        kill_and_restart(&mut self.server, &self.nodes).await;
        let violations =
            [checker::violations(&self.nodes, &ledger).await, self.app.violations(&self.nodes, &ledger).await].concat();
        report(&format!("{faults}, seed {}", self.seed), &ledger, &violations, &self.server.log());
    }
}

fn report(run: &str, ledger: &Ledger, violations: &[String], log: &str) {
    println!(
        "{run}: {} tournaments, {} matches, {} moves and {} messages acknowledged, {} events shown, {} unknown outcomes, \
         at most {} ms charged, {} violations",
        ledger.tournaments.len(),
        ledger.matches.len(),
        ledger.acknowledged_moves,
        ledger.acknowledged_messages,
        ledger.events_shown,
        ledger.unknown_outcomes,
        ledger.matches.values().map(|notes| notes.worst_charge.0).max().unwrap_or(0),
        violations.len()
    );
    assert!(violations.is_empty(), "{}\n\nThe log:\n{log}", violations.join("\n"));
    assert!(ledger.unknown_outcomes > 0, "no fault met a command");
}

async fn kill_and_restart(server: &mut Process, nodes: &Nodes) {
    // Its port is about to be free for anyone to take. Requests under way still meet the kill.
    nodes.replace(Vec::new());
    server.kill().await;
    server.restart().await;
    nodes.replace(base_urls(server));
}

fn base_urls(server: &Process) -> Vec<String> {
    vec![format!("http://{}", server.address())]
}

fn setting(variable: &str, default: u64) -> u64 {
    let Ok(value) = std::env::var(variable) else { return default };
    value.trim().parse().unwrap_or_else(|_| panic!("{variable} must be a whole number, not {value:?}"))
}

#[tokio::test]
async fn nothing_is_lost_when_the_server_is_killed_on_sqlite() {
    let directory = TempDir::new().unwrap();
    let url = format!("sqlite://{}", directory.path().join("boardhall.db").display());
    Run::on(&url).await.kill_repeatedly("SQLite").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nothing_is_lost_when_the_server_is_killed_on_postgres() {
    let postgres = Postgres::start().await;
    Run::on(&postgres.url()).await.kill_repeatedly("PostgreSQL").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nothing_is_lost_when_postgres_crashes() {
    let postgres = Postgres::start().await;
    let mut run = Run::on(&postgres.url()).await;
    let crashes = setting("FAULT_RUN_CRASHES", 2);
    for _ in 0..crashes {
        run.random_moment().await;
        postgres.crash().await;
        run.short_while().await;
        postgres.restart().await;
    }
    run.check(&format!("{crashes} crashes of PostgreSQL")).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nothing_is_lost_when_commits_are_cut() {
    let postgres = Postgres::start().await;
    let proxy = Proxy::before(&postgres).await;
    let mut run = Run::on(&proxy.url()).await;
    let cuts = setting("FAULT_RUN_CUTS", 3);
    for (_, cut) in (0..cuts).zip(Cut::ALL.into_iter().cycle()) {
        run.random_moment().await;
        let severed = proxy.cut(cut).await;
        run.short_while().await;
        severed.deliver().await;
    }
    run.check(&format!("{cuts} cut commits")).await;
}
