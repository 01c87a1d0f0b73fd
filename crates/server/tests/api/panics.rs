//! A panic in a game's rules costs one room a reload, and no more.

mod faulty_game;

use boardhall_core::Catalogue;
use serde_json::{Value, json};

use self::faulty_game::{Fault, FaultSwitch, FaultyGame, PANICKING_MOVE};
use crate::harness::{Socket, Table, TestServer, each, number};

/// Enough that some share a thread, a lock or a batch with the match that panics.
const OTHER_MATCHES: usize = 24;

/// A match that can be made to panic, among others. Each has had the moves 1 and 2, and has a spectator.
struct Fixture {
    server: TestServer,
    faults: FaultSwitch,
    table: Table,
    spectator: Socket,
    others: OtherMatches,
}

impl Fixture {
    async fn new() -> Self {
        let server = TestServer::hosting(Catalogue::standard().with::<FaultyGame>()).await;
        let faults = FaultSwitch::new();
        let table = server.table_with(faults.match_settings()).await;
        table.play(&["1", "2"]).await;
        let mut spectator = server.socket().await;
        spectator.watch(&table.id).await;

        let mut others = OtherMatches { tables: Vec::new(), spectator: server.socket().await };
        for _ in 0..OTHER_MATCHES {
            let other = Table::seat(&table.alice, &table.bob, FaultSwitch::new().match_settings()).await;
            other.play(&["1", "2"]).await;
            others.spectator.watch(&other.id).await;
            others.tables.push(other);
        }
        Self { server, faults, table, spectator, others }
    }
}

struct OtherMatches {
    tables: Vec<Table>,
    spectator: Socket,
}

impl OtherMatches {
    /// Had one of them been reloaded, its spectator would get a snapshot before the next move.
    async fn assert_untouched(&mut self) {
        for table in &self.tables {
            assert_eq!(moves(&table.play(&["3"]).await), ["1", "2", "3"]);
            assert_eq!(self.spectator.expect("moved").await["match_id"], table.id);
        }
    }
}

fn moves(state: &Value) -> Vec<&str> {
    each(&state["moves"], "move")
}

/// Asserts that the spectator gets a snapshot with these moves, and then the next move in sequence.
async fn assert_resumes(table: &Table, spectator: &mut Socket, played: &[&str], next: &str) {
    let snapshot = spectator.expect("snapshot").await;
    assert_eq!(moves(&snapshot["match"]), played);

    assert_eq!(moves(&table.play(&[next]).await), [played, &[next]].concat());

    let moved = spectator.expect("moved").await;
    assert_eq!(moved["move"], next);
    assert_eq!(moved["seq"], number(&snapshot["seq"]) + 1);
}

#[tokio::test]
async fn a_panic_while_deciding_a_move_loses_only_that_move() {
    let Fixture { server, table, mut spectator, mut others, .. } = Fixture::new().await;

    table.alice.play(&table.id, PANICKING_MOVE).await.refused("unavailable");

    assert_resumes(&table, &mut spectator, &["1", "2"], "3").await;
    others.assert_untouched().await;
    drop((spectator, others));
    let _server = server.restart().await;
    assert_eq!(moves(&table.state().await), ["1", "2", "3"]);
}

#[tokio::test]
async fn a_socket_whose_move_panics_stays_open_and_keeps_watching() {
    let Fixture { server: _server, table, mut others, .. } = Fixture::new().await;
    let mut socket = table.alice.socket().await;
    socket.watch(&table.id).await;

    socket.play(&table.id, PANICKING_MOVE).await.refused("unavailable");

    assert_resumes(&table, &mut socket, &["1", "2"], "3").await;
    others.assert_untouched().await;
}

#[tokio::test]
async fn a_panic_while_describing_a_stored_move_keeps_the_move() {
    let Fixture { server, faults, table, mut spectator, mut others } = Fixture::new().await;
    faults.set(Fault::PositionAt(3));

    table.alice.play_at(&table.id, "3", 2).await.refused("unavailable");

    assert_resumes(&table, &mut spectator, &["1", "2", "3"], "4").await;
    // The caller cannot know that the move was stored, so repeating it must be harmless.
    assert_eq!(moves(&table.alice.play_at(&table.id, "3", 2).await.ok()), ["1", "2", "3", "4"]);
    others.assert_untouched().await;
    drop((spectator, others));
    let _server = server.restart().await;
    assert_eq!(moves(&table.state().await), ["1", "2", "3", "4"]);
}

#[tokio::test]
async fn a_match_that_panics_whenever_it_loads_is_unavailable_until_it_stops() {
    let Fixture { server, faults, table, mut spectator, mut others } = Fixture::new().await;
    faults.set(Fault::Start);

    // This panic is what makes the room load the match again.
    table.alice.play(&table.id, PANICKING_MOVE).await.refused("unavailable");

    table.alice.play(&table.id, "3").await.refused("unavailable");
    server.get(&table.path("")).await.refused("unavailable");
    server.socket().await.ask(json!({"type": "watch", "match_id": table.id})).await.refused("unavailable");
    server.fetch("/readyz").await.expect_status(200);
    others.assert_untouched().await;

    faults.clear();
    assert_eq!(moves(&table.state().await), ["1", "2"]);
    assert_resumes(&table, &mut spectator, &["1", "2"], "3").await;
}

#[tokio::test]
async fn a_server_stops_and_starts_with_a_match_that_panics_whenever_it_loads() {
    let Fixture { server, faults, table, spectator, others } = Fixture::new().await;
    drop((spectator, others.spectator));
    faults.set(Fault::Start);
    table.alice.play(&table.id, PANICKING_MOVE).await.refused("unavailable");

    let server = server.restart().await;

    server.get(&table.path("")).await.refused("unavailable");
    for other in &others.tables {
        assert_eq!(moves(&other.play(&["3"]).await), ["1", "2", "3"]);
    }
    faults.clear();
    assert_eq!(moves(&table.play(&["3"]).await), ["1", "2", "3"]);
}

#[tokio::test]
async fn a_clock_still_runs_out_after_two_panics_in_a_row() {
    let server = TestServer::hosting(Catalogue::standard().with::<FaultyGame>()).await;
    let mut settings = FaultSwitch::new().match_settings();
    settings["clock"] = json!({"initial_ms": 3_000, "increment_ms": 0});
    let table = server.table_with(settings).await;
    table.play(&["1", "2"]).await;
    for _ in 0..2 {
        table.alice.play(&table.id, PANICKING_MOVE).await.refused("unavailable");
    }

    // The list is read from the database, and so wakes no room.
    for _ in 0..200 {
        server.skip_seconds(1).await;
        if server.get("/matches").await.ok()["items"][0]["status"] == "completed" {
            return;
        }
    }
    panic!("the match never ended");
}

#[tokio::test]
async fn a_match_that_panics_as_soon_as_it_has_loaded_refuses_requests_rather_than_load_for_ever() {
    let server = TestServer::hosting(Catalogue::standard().with::<FaultyGame>()).await;
    let (alice, faults) = (server.player("alice").await, FaultSwitch::new());
    let mut settings = faults.match_settings();
    settings["bot_level"] = 1.into();
    let id = alice.create_match(settings).await;
    faults.set(Fault::Turn);

    alice.play(&id, "1").await.refused("unavailable");

    alice.get(&format!("/matches/{id}")).await.refused("unavailable");
    faults.clear();
    assert_eq!(alice.get(&format!("/matches/{id}")).await.ok()["status"], "in_progress");
}
