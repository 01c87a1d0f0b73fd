//! PostgreSQL out of reach: what players see meanwhile, and afterwards.

use futures_util::future::join_all;
use serde_json::json;
use sqlx::{Connection, PgConnection};

use crate::harness::{Cut, FOOLS_MATE, Postgres, Process, Proxy, Socket, Table, assert_has, each, eventually, in_time};

/// A rated game of chess with these moves played, and Bob's socket watching it.
async fn watched_game(server: &Process, moves: &[&str]) -> (Table, Socket) {
    let table = server.table_with(json!({"game": "chess", "rated": true})).await;
    table.play(moves).await;
    let mut socket = table.bob.socket().await;
    socket.watch(&table.id).await;
    (table, socket)
}

async fn until_ready(server: &Process) {
    eventually("the server to be ready", async || server.fetch("/readyz").await.status == 200).await;
}

/// Starts the outage after 1. e4, and ends it once everyone has been refused.
async fn play_through_outage(server: &Process, begin: impl AsyncFnOnce(), end: impl AsyncFnOnce()) {
    let (table, mut socket) = watched_game(server, &["e2e4"]).await;

    begin().await;

    let refusal = table.bob.play_at(&table.id, "e7e5", 1).await;
    refusal.refused("unavailable");
    assert!(refusal.header("retry-after").parse::<u32>().is_ok());
    server.fetch("/readyz").await.refused("unavailable");
    server.fetch("/healthz").await.expect_status(200);
    server.post("/players", json!({"name": "carol"})).await.refused("unavailable");
    socket.say(&table.id, "anyone there?").await.refused("unavailable");
    socket.expect_nothing().await;

    end().await;

    assert_has(&socket.expect("snapshot").await, json!({"match": {"ply": 1}, "chat": []}));
    until_ready(server).await;
    socket.play(&table.id, "e7e5").await.ok();
    assert_has(&socket.expect("moved").await, json!({"ply": 2, "move": "e7e5"}));
    server.player("carol").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn while_the_database_is_down_commands_are_refused_and_then_play_resumes() {
    let postgres = Postgres::start().await;
    let server = Process::on(&postgres.url(), &[]).await;

    play_through_outage(&server, async || postgres.crash().await, async || postgres.restart().await).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_silent_database_is_given_up_on_and_then_play_resumes() {
    let postgres = Postgres::start().await;
    let proxy = Proxy::before(&postgres).await;
    let server = Process::on(&proxy.url(), &[]).await;

    play_through_outage(&server, async || proxy.go_silent(), async || proxy.resume()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_idle_server_notices_that_the_database_is_down() {
    let postgres = Postgres::start().await;
    let server = Process::on(&postgres.url(), &[]).await;

    postgres.crash().await;
    server.fetch("/readyz").await.refused("unavailable");

    postgres.restart().await;
    until_ready(&server).await;
    server.player("alice").await;
}

/// Cuts the commit of the move after `ply` others in the fool's mate, and then finishes the game.
async fn finish_game_despite_cut(cut: Cut, ply: usize) {
    let postgres = Postgres::start().await;
    let proxy = Proxy::before(&postgres).await;
    let mut server = Process::on(&proxy.url(), &[]).await;
    let (table, mut socket) = watched_game(&server, &FOOLS_MATE[..ply]).await;
    let mover = [&table.alice, &table.bob][ply % 2];

    let severed = proxy.cut(cut);
    mover.play_at(&table.id, FOOLS_MATE[ply], ply).await.refused("unavailable");

    let stored = ply + usize::from(cut == Cut::AfterCommit);
    assert_eq!(socket.expect("snapshot").await["match"]["ply"], stored, "{cut:?}");
    severed.await.deliver().await;
    server.kill().await;
    server.restart().await;
    assert_eq!(table.state().await["ply"], stored, "{cut:?}: what the watcher was shown did not last");

    assert_eq!(mover.play_at(&table.id, FOOLS_MATE[ply], ply).await.ok()["ply"], ply + 1);
    assert_eq!(each(&table.play(&FOOLS_MATE[ply + 1..]).await["moves"], "move"), FOOLS_MATE);
    assert_has(&table.bob.record("chess").await, json!({"rating": 1162, "games": 1}));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_move_whose_commit_is_cut_is_played_once() {
    for cut in Cut::ALL {
        finish_game_despite_cut(cut, 1).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_checkmate_whose_commit_is_cut_is_rated_once() {
    for cut in Cut::ALL {
        finish_game_despite_cut(cut, 3).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_result_that_was_stored_but_never_confirmed_reaches_the_players_ratings() {
    let postgres = Postgres::start().await;
    let proxy = Proxy::before(&postgres).await;
    let server = Process::on(&proxy.url(), &[]).await;
    let (table, mut socket) = watched_game(&server, &["e2e4"]).await;
    assert_eq!(table.bob.record("chess").await["games"], 0);

    let severed = proxy.cut(Cut::AfterCommit);
    table.alice.resign(&table.id).await.refused("unavailable");
    severed.await;

    assert_has(&socket.expect("snapshot").await["match"]["result"], json!({"winner": 1, "reason": "resignation"}));
    assert_has(&table.bob.record("chess").await, json!({"rating": 1162, "games": 1}));
}

async fn url_trusting(postgres: &Postgres, authority: &str) -> String {
    let (port, certificate) = (postgres.address().port(), postgres.authority(authority).await);
    format!("postgres://boardhall@localhost:{port}/boardhall?sslmode=verify-full&sslrootcert={}", certificate.display())
}

#[tokio::test]
#[ignore = "needs PostgreSQL and openssl"]
async fn a_game_is_played_over_verified_tls() {
    let postgres = Postgres::with_tls().await;
    let server = Process::on(&url_trusting(&postgres, "trusted").await, &[]).await;

    assert_eq!(server.table("chess").await.play(&FOOLS_MATE).await["status"], "completed");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and openssl"]
async fn a_certificate_from_another_authority_or_for_another_name_is_refused() {
    let postgres = Postgres::with_tls().await;
    let other_authority = url_trusting(&postgres, "stranger").await;
    let other_name = url_trusting(&postgres, "trusted").await.replace("localhost", "127.0.0.1");

    for url in [other_authority, other_name] {
        let mut command = Process::command();
        command.args(["--listen", "127.0.0.1:0", "--database-url", &url]);
        let output = in_time("the server to refuse", command.output()).await.unwrap();

        let complaint = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{complaint}");
        assert!(complaint.contains("certificate"), "{complaint}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn queries_that_wait_on_a_lock_never_outnumber_the_pool() {
    const MOST_CONNECTIONS: i64 = 10;
    let postgres = Postgres::start().await;
    let server = Process::on(&postgres.url(), &[]).await;
    let mut other = PgConnection::connect(&postgres.url()).await.unwrap();
    sqlx::raw_sql("BEGIN; LOCK TABLE matches").execute(&mut other).await.unwrap();

    for _ in 0..3 {
        for reply in join_all((0..12).map(|_| server.get("/matches?status=waiting"))).await {
            reply.refused("unavailable");
        }
    }

    let mut counting = PgConnection::connect(&postgres.url()).await.unwrap();
    let sql = "SELECT count(*) - 2 FROM pg_stat_activity WHERE backend_type = 'client backend'";
    let connections: i64 = sqlx::query_scalar(sql).fetch_one(&mut counting).await.unwrap();
    assert!(connections <= MOST_CONNECTIONS, "{connections} connections");
    other.close().await.unwrap();
    eventually("the lobby to be read", async || server.get("/matches").await.status == 200).await;
}
