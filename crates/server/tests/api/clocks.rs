//! Clocks: who is charged, and what happens when time runs out.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};

use crate::harness::{Table, TestServer, array, assert_has, eventually, number, text};

pub const DAY: u64 = 86_400;
const THREE_HOURS: u64 = 10_800;

/// Settings for chess with this clock, in seconds.
pub fn timed(initial: u64, increment: u64) -> Value {
    json!({"game": "chess", "clock": {"initial_ms": initial * 1000, "increment_ms": increment * 1000}})
}

/// A game of chess in which both have moved, so that White's clock is running.
pub async fn under_way(server: &TestServer, initial: u64, increment: u64) -> Table {
    let table = server.table_with(timed(initial, increment)).await;
    table.play(&["e4", "e5"]).await;
    table
}

pub fn remaining(state: &Value, seat: usize) -> i64 {
    number(&state["clock"]["remaining_ms"][seat])
}

/// Bounds a charge by the time that was skipped and the time that really passed, so a busy machine cannot fail it.
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed_ms(&self) -> i64 {
        self.0.elapsed().as_millis() as i64
    }

    /// Asserts a charge of `least_ms` or more, which leaves out `spared_ms` of the time since the start.
    #[track_caller]
    pub fn assert_charge(&self, charged_ms: i64, least_ms: i64, spared_ms: i64) {
        const ROUNDING_MS: i64 = 2;
        let most_ms = self.elapsed_ms() - spared_ms + ROUNDING_MS;
        assert!((least_ms..=most_ms).contains(&charged_ms), "charged {charged_ms} ms, not {least_ms} to {most_ms}");
    }
}

/// Waits for a match to end by itself. It looks in lists, since a request for the match would wake its room.
pub async fn ended_unasked(server: &TestServer, id: &str, status: &str) -> Value {
    let mut found = None;
    eventually("the match to end", async || {
        server.skip_seconds(1).await;
        let list = server.get(&format!("/matches?status={status}")).await.ok();
        found = array(&list["items"]).iter().find(|item| item["id"] == id).cloned();
        found.is_some()
    })
    .await;
    found.unwrap()
}

#[tokio::test]
async fn a_clock_out_of_range_is_refused_by_name_and_the_limits_themselves_are_taken() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let refused = [
        (json!({"initial_ms": 999}), "initial_ms"),
        (json!({"initial_ms": 30 * DAY * 1000 + 1}), "initial_ms"),
        (json!({"initial_ms": i64::MIN}), "initial_ms"),
        (json!({"initial_ms": "soon"}), "initial_ms"),
        (json!({"increment_ms": 1000}), "initial_ms"),
        (json!({"initial_ms": 1000, "increment_ms": -1}), "increment_ms"),
        (json!({"initial_ms": 1000, "increment_ms": DAY * 1000 + 1}), "increment_ms"),
        (json!({"initial_ms": 1000, "delay_ms": 5}), "delay_ms"),
    ];
    for (clock, field) in refused {
        for path in ["/matches", "/queue"] {
            alice.post(path, json!({"game": "chess", "clock": clock})).await.refused("invalid_request").naming(field);
        }
    }

    for settings in [timed(1, 0), timed(30 * DAY, DAY)] {
        let state = alice.post("/matches", settings.clone()).await.created();
        assert_has(&state, settings);
        assert_has(&state["clock"], json!({"running": null}));
    }
    assert_has(&alice.post("/matches", json!({"game": "chess"})).await.created(), json!({"clock": null}));
}

#[tokio::test]
async fn clocks_start_once_every_seat_has_moved() {
    let server = TestServer::start().await;
    let table = server.table_with(timed(600, 2)).await;

    server.skip_seconds(20).await;
    assert_has(&table.play(&["e4"]).await["clock"], json!({"remaining_ms": [600_000, 600_000], "running": null}));
    server.skip_seconds(20).await;
    let stopwatch = Stopwatch::start();
    let state = table.play(&["e5"]).await;

    assert_eq!(state["clock"]["running"], 0);
    assert_eq!(remaining(&state, 1), 600_000);
    stopwatch.assert_charge(600_000 - remaining(&state, 0), 0, 0);
}

#[tokio::test]
async fn a_move_costs_its_time_and_earns_the_increment_and_the_end_stops_the_clocks() {
    let server = TestServer::start().await;
    let stopwatch = Stopwatch::start();
    let table = under_way(&server, 600, 30).await;
    let mut spectator = server.socket().await;
    spectator.watch(&table.id).await;

    server.skip_seconds(10).await;
    stopwatch.assert_charge(600_000 - remaining(&table.state().await, 0), 10_000, 0);
    let state = table.play(&["Nf3"]).await;

    stopwatch.assert_charge(630_000 - remaining(&state, 0), 10_000, 0);
    let moved = spectator.expect("moved").await;
    assert_eq!((remaining(&moved, 0), &moved["clock"]["running"]), (remaining(&state, 0), &json!(1)));
    let last = table.bob.resign(&table.id).await.ok();
    server.skip_seconds(700).await;
    assert_has(&last["clock"], json!({"running": null}));
    assert_has(&table.state().await, json!({"clock": last["clock"], "result": {"reason": "resignation"}}));
}

#[tokio::test]
async fn moves_given_at_creation_do_not_start_the_clocks() {
    let server = TestServer::start().await;
    let mut settings = timed(600, 2);
    settings["moves"] = json!(["e4", "e5", "Nf3"]);
    let table = server.table_with(settings).await;

    server.skip_seconds(10).await;

    assert_has(&table.play(&["Nc6"]).await["clock"], json!({"remaining_ms": [600_000, 600_000], "running": null}));
    assert_eq!(table.play(&["Bb5"]).await["clock"]["running"], 1);
}

#[tokio::test]
async fn a_flag_is_announced_unasked_and_rated_and_a_late_move_is_refused() {
    let server = TestServer::start().await;
    let mut settings = timed(60, 5);
    settings["rated"] = true.into();
    let table = server.table_with(settings).await;
    table.play(&["e4", "e5"]).await;
    let mut socket = table.bob.socket().await;
    let seq = number(&socket.watch(&table.id).await["seq"]);

    server.skip_seconds(30).await;
    socket.expect_nothing().await;
    server.skip_seconds(30).await;

    let result = json!({"winner": 1, "reason": "timeout", "rating_changes": [-162, 162]});
    let ended = json!({"result": result, "clock": {"remaining_ms": [0, 60_000], "running": null}});
    assert_has(&socket.expect("updated").await, json!({"seq": seq + 1, "cause": "timeout", "match": ended}));
    table.alice.play(&table.id, "Nf3").await.refused("not_in_progress");
}

#[tokio::test]
async fn a_flag_falls_with_nobody_watching() {
    let server = TestServer::start().await;
    let table = under_way(&server, 600, 0).await;

    server.skip_seconds(300).await;
    server.skip_seconds(300).await;

    let ended = ended_unasked(&server, &table.id, "completed").await;
    assert_has(&ended["result"], json!({"winner": 1, "reason": "timeout"}));
}

#[tokio::test]
async fn a_flag_falls_after_a_restart_though_nobody_comes_back() {
    let server = TestServer::start().await;
    let table = under_way(&server, 60, 0).await;

    let server = server.restart().await;
    server.skip_seconds(60).await;

    let ended = ended_unasked(&server, &table.id, "completed").await;
    assert_has(&ended["result"], json!({"winner": 1, "reason": "timeout"}));
}

#[tokio::test]
async fn a_seat_that_misses_its_first_move_aborts_the_match() {
    for (seat, moves) in [(0, &[][..]), (1, &["e4"])] {
        let server = TestServer::with_flags(&["--first-move-seconds", "100"]).await;
        let table = server.table_with(timed(THREE_HOURS, 0)).await;
        for played in moves {
            server.skip_seconds(70).await;
            table.play(&[played]).await;
        }

        server.skip_seconds(70).await;
        assert_eq!(table.state().await["status"], "in_progress");
        let mut socket = server.socket().await;
        socket.watch(&table.id).await;
        server.skip_seconds(30).await;

        let aborted = json!({"result": null, "aborted": {"reason": "no_first_move", "seat": seat}});
        assert_has(&socket.expect("updated").await["match"], aborted);
    }
}

#[tokio::test]
async fn a_flag_is_a_draw_when_the_opponent_could_never_mate() {
    let knight_against_rook = ("r3k3/8/8/8/8/8/8/1N2K3", json!(0));
    let knight_against_queen = ("q3k3/8/8/8/8/8/8/1N2K3", json!(null));
    let bishop_against_rook = ("r3k3/8/8/8/8/8/8/2B1K3", json!(null));
    let bare_king = ("r3k3/8/8/8/8/8/8/4K3", json!(null));
    for (pieces, winner) in [knight_against_rook, knight_against_queen, bishop_against_rook, bare_king] {
        let server = TestServer::start().await;
        let mut settings = timed(60, 0);
        settings["options"] = json!({"position": format!("{pieces} b - - 0 1")});
        let table = server.table_with(settings).await;
        table.play(&["Ke7", "Ke2"]).await;

        server.skip_seconds(60).await;

        assert_has(&table.state().await["result"], json!({"winner": winner, "reason": "timeout"}));
    }
}

#[tokio::test]
async fn of_three_seats_one_that_flags_is_out_and_the_last_one_left_wins() {
    let server = TestServer::start().await;
    let mut settings = timed(60, 0);
    settings["game"] = "tic_tac_toe".into();
    settings["options"] = json!({"size": 5, "players": 3});
    let table = server.table_with(settings).await;
    let carol = server.player("carol").await;
    carol.join(&table.id).await.ok();
    assert_has(&table.play(&["0,0", "1,0"]).await["clock"], json!({"running": null}));
    carol.play(&table.id, "2,0").await.ok();

    server.skip_seconds(60).await;
    let seats = json!([{"out": true}, {"out": false}, {"out": false}]);
    assert_has(&table.state().await, json!({"seats": seats, "turn": 1, "clock": {"running": 1}, "result": null}));
    table.alice.play(&table.id, "0,1").await.refused("not_your_turn");
    table.play(&["1,1"]).await;
    let server = server.restart().await;
    carol.get(&table.path("")).await.ok();
    server.skip_seconds(60).await;

    assert_has(&table.state().await["result"], json!({"winner": 1, "reason": "timeout", "scores": [-1, 1, -1]}));
}

#[tokio::test]
async fn a_clock_over_three_hours_runs_from_the_start_with_no_first_move_limit() {
    let server = TestServer::start().await;
    let id = server.player("alice").await.create_match(timed(THREE_HOURS + 1, 0)).await;
    server.skip_seconds(DAY).await;

    let stopwatch = Stopwatch::start();
    server.player("bob").await.join(&id).await.ok();
    server.skip_seconds(3600).await;

    let state = server.get(&format!("/matches/{id}")).await.ok();
    assert_has(&state, json!({"status": "in_progress", "clock": {"running": 0}}));
    stopwatch.assert_charge(10_801_000 - remaining(&state, 0), 3_600_000, 0);
}

#[tokio::test]
async fn a_clock_of_days_runs_and_flags_while_its_match_is_out_of_memory() {
    let server = TestServer::with_flags(&["--fold-seconds", "86400"]).await;
    let table = server.table_with(timed(3 * DAY, 0)).await;
    let stopwatch = Stopwatch::start();
    table.play(&["e4"]).await;
    server.skip_seconds(31).await;
    eventually("the room to fold as it leaves", async || server.database().count("journal").await == 0).await;

    server.skip_seconds(2 * DAY).await;
    stopwatch.assert_charge(259_200_000 - remaining(&table.state().await, 1), 172_831_000, 0);
    let server = server.restart().await;
    server.skip_seconds(DAY).await;

    let ended = ended_unasked(&server, &table.id, "completed").await;
    assert_has(&ended["result"], json!({"winner": 0, "reason": "timeout"}));
}

#[tokio::test]
async fn a_move_that_races_the_flag_has_one_outcome() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut races = Vec::new();
    for index in 0..20 {
        let table = Table::seat(&alice, &bob, timed(600, 600)).await;
        let left = remaining(&table.play(&["e4", "e5"]).await, 0).unsigned_abs();
        races.push((table, Instant::now() + Duration::from_millis(left + 5 - index)));
    }

    server.skip_seconds(races[0].1.duration_since(Instant::now()).as_secs()).await;
    let replies = join_all(races.iter().map(async |(table, moment)| {
        sleep_until(*moment).await;
        alice.play(&table.id, "Nf3").await
    }))
    .await;

    let _server = server.restart().await;
    for ((table, _), reply) in races.iter().zip(replies) {
        let outcome = if reply.status == 200 {
            json!({"seq": reply.ok()["seq"], "ply": 3, "result": null})
        } else {
            reply.refused("not_in_progress");
            json!({"ply": 2, "result": {"winner": 1, "reason": "timeout"}})
        };
        assert_has(&table.state().await, outcome);
    }
}

#[tokio::test]
async fn pgn_has_the_time_control_and_the_clock_after_each_move() {
    let server = TestServer::start().await;
    let table = under_way(&server, 3600, 30).await;
    server.skip_seconds(100).await;
    let seconds = remaining(&table.play(&["Nf3"]).await, 0) / 1000;
    server.skip_seconds(3600).await;

    let pgn = server.get(&table.path("/pgn")).await.body.replace('\n', " ");

    let third = format!("2. Nf3 {{ [%clk 0:{}:{:02}", seconds / 60, seconds % 60);
    let tags = [r#"[TimeControl "3600+30"]"#, r#"[Termination "time forfeit"]"#, r#"[Result "1-0"]"#];
    for part in tags.into_iter().chain(["1. e4 { [%clk 1:00:00] }", "e5 { [%clk 1:00:00] }", &third]) {
        assert!(pgn.to_lowercase().contains(&part.to_lowercase()), "no {part} in {pgn}");
    }
}

#[tokio::test]
async fn the_queue_pairs_only_equal_clocks_and_the_match_keeps_time() {
    let server = TestServer::start().await;
    let mut ticket = Value::Null;
    for (name, settings, status) in [
        ("alice", timed(180, 2), "waiting"),
        ("bob", timed(180, 0), "waiting"),
        ("carol", json!({"game": "chess"}), "waiting"),
        ("dave", timed(180, 2), "matched"),
    ] {
        ticket = server.player(name).await.post("/queue", settings).await.created();
        assert_eq!(ticket["status"], status, "{name}");
    }

    server.skip_seconds(60).await;

    let ended = ended_unasked(&server, text(&ticket["match_id"]), "aborted").await;
    assert_has(&ended, timed(180, 2));
    assert_has(&ended["seats"], json!([{"player": {"name": "alice"}}, {"player": {"name": "dave"}}]));
    assert_has(&ended["aborted"], json!({"reason": "no_first_move", "seat": 0}));
}
