//! The command, against a real server.
#![cfg(test)]

use std::net::TcpListener;
use std::process::{Output, Stdio};
use std::time::Duration;

use boardhall::{Config, Server};
use clap::Parser;
use serde_json::Value;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

struct TestServer {
    server: Server,
    _folder: TempDir,
}

impl TestServer {
    async fn start(rate_limits: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let database = format!("--database-url=sqlite://{}", folder.path().join("load.db").display());
        let config = Config::parse_from([
            "boardhall",
            "--listen=127.0.0.1:0",
            "--queue-gap=10000",
            "--rate-limits",
            rate_limits,
            &database,
        ]);
        Self { server: Server::start(config).await.unwrap(), _folder: folder }
    }

    fn url(&self) -> String {
        format!("http://{}", self.server.address())
    }

    async fn report(&self, flags: &str) -> Value {
        let output = run(&self.url(), &format!("--json {flags}")).await;
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    async fn get(&self, path: &str) -> Value {
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        client.get(format!("{}/api/v1{path}", self.url())).send().await.unwrap().json().await.unwrap()
    }

    async fn matches(&self, status: &str) -> Vec<Value> {
        self.get(&format!("/matches?status={status}&limit=200")).await["items"].as_array().unwrap().clone()
    }
}

fn command(url: &str, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardhall-loadgen"));
    command.args(["--url", url, "--warm-up=0", "--seconds=1.5"]).args(flags.split_whitespace());
    command
}

async fn run(url: &str, flags: &str) -> Output {
    command(url, flags).output().await.unwrap()
}

async fn assert_fails(url: &str, flags: &str, cause: &str) {
    let output = run(url, flags).await;
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && error.contains(cause), "expected {cause:?} in {error:?}");
}

fn count_players(matches: &[Value]) -> usize {
    let seats = matches.iter().flat_map(|played| played["seats"].as_array().unwrap());
    seats.map(|seat| seat["player"]["id"].to_string()).collect::<std::collections::HashSet<_>>().len()
}

#[tokio::test]
async fn the_same_players_go_on_to_new_games_in_each_way() {
    let ways =
        [("rematch", "socket"), ("create", "socket"), ("queue", "socket"), ("rematch", "lean"), ("rematch", "http")];
    for (restart, transport) in ways {
        let target = TestServer::start("off").await;
        let flags =
            format!("--matches 3 --game tic_tac_toe --rated --clock 300+2 --restart {restart} --transport {transport}");

        let report = target.report(&flags).await;

        let completed = target.matches("completed").await;
        assert!(completed.len() > 3 && report["moves"].as_u64() > Some(0), "{report}");
        assert!(report["latency_ms"]["p50"].as_f64() > Some(0.0), "{report}");
        assert_eq!(count_players(&completed), 6);
        assert_eq!((&completed[0]["rated"], &completed[0]["clock"]["increment_ms"]), (&true.into(), &2000.into()));
    }
}

#[tokio::test]
async fn churn_brings_new_players_to_every_game() {
    let target = TestServer::start("off").await;

    target.report("--matches 2 --game tic_tac_toe --churn").await;

    let completed = target.matches("completed").await;
    assert!(completed.len() > 2);
    assert_eq!(count_players(&completed), 2 * completed.len());
}

#[tokio::test]
async fn a_paced_run_keeps_to_its_rate_and_spectators_receive_it() {
    let target = TestServer::start("off").await;

    let report = target.report("--matches 1 --game chess --rate 10 --spectators 4").await;

    let allowed = 10.0 * report["seconds"].as_f64().unwrap() + 2.0;
    assert!((1.0..=allowed).contains(&report["moves"].as_f64().unwrap()), "{report}");
    assert!(report["spectator_events"].as_u64() >= report["moves"].as_u64().map(|moves| 4 * moves), "{report}");
    assert_eq!(report["sockets"], 6);
}

#[tokio::test]
async fn lean_spectators_follow_their_table_from_game_to_game() {
    let target = TestServer::start("off").await;

    let report = target.report("--matches 1 --game tic_tac_toe --transport lean --rate 50 --spectators 4").await;

    assert!(report["games"].as_u64() > Some(0), "{report}");
    assert!(report["spectator_events"].as_u64() >= report["moves"].as_u64().map(|moves| 4 * moves), "{report}");
}

#[tokio::test]
async fn a_server_that_stalls_past_the_end_is_charged_for_the_wait() {
    let target = TestServer::start("off").await;
    let mut command = command(&target.url(), "--json --matches 2 --rate 50 --head-start 2");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    while !progress.next_line().await.unwrap().unwrap().starts_with("measuring: 1") {}

    // The server shares this thread.
    std::thread::sleep(Duration::from_secs(2));

    let report: Value = serde_json::from_slice(&child.wait_with_output().await.unwrap().stdout).unwrap();
    assert!(report["latency_ms"]["max"].as_f64() > Some(1_500.0), "{report}");
}

#[tokio::test]
async fn a_game_lost_on_time_is_followed_by_another() {
    let target = TestServer::start("off").await;

    target.report("--matches 3 --game chess --clock 1+0 --rate 2 --head-start 2").await;

    assert!(target.matches("completed").await.iter().any(|played| played["result"]["reason"] == "timeout"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn holding_makes_one_move_a_seat_and_reads_the_process() {
    let target = TestServer::start("off").await;

    let report = target.report(&format!("--matches 5 --hold --pid {}", std::process::id())).await;

    assert_eq!(report["moves"], 0);
    assert!(report["processes"][0]["rss_after_kib"].as_u64() > Some(0), "{report}");
    let live = target.matches("in_progress").await;
    assert_eq!(live.len(), 5);
    assert_eq!(target.get(&format!("/matches/{}", live[0]["id"].as_str().unwrap())).await["ply"], 2);
}

#[tokio::test]
async fn refusals_fail_the_run_and_name_their_cause() {
    let target = TestServer::start("on").await;

    assert_fails(&target.url(), "--matches 1 --game draughts", "draughts").await;
    assert_fails(&target.url(), "--matches 1 --clock soon", "300+2").await;
    assert_fails(&target.url(), "--matches 300 --hold", "--rate-limits off").await;
}

#[tokio::test]
async fn a_missing_server_is_named() {
    let vacated = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();

    assert_fails(&format!("http://{vacated}"), "--matches 1", "is the server running").await;
}
