use reqwest::Method;
use serde_json::json;

use super::{Stream, assert_error, post, post_form, post_json};
use crate::harness::{FOOLS_MATE, Player, Reply, Table, TestServer, assert_has, each, eventually, number};

async fn command(player: &Player, table: &Table, command: &str) -> Reply {
    post(player, &format!("/api/bot/game/{}/{command}", table.id)).await
}

/// Bob's stream, past its first line.
async fn follow(table: &Table) -> Stream {
    let mut stream = Stream::game(&table.bob, &table.id).await;
    assert_eq!(stream.next().await["type"], "gameFull");
    stream
}

#[tokio::test]
async fn a_game_stream_opens_whole_reports_each_move_and_closes_after_the_last() {
    let server = TestServer::start().await;
    let clock = json!({"initial_ms": 60_000, "increment_ms": 1_000});
    let table = server.table_with(json!({"game": "chess", "clock": clock})).await;
    let mut stream = Stream::game(&table.bob, &table.id).await;

    let full = serde_json::from_str(&stream.line().await.unwrap()).unwrap();
    let state = json!({
        "type": "gameState", "moves": "", "wtime": 60_000, "btime": 60_000, "winc": 1_000, "binc": 1_000,
        "status": "started",
    });
    let expected = json!({
        "type": "gameFull", "id": table.id, "variant": {"name": "Standard"}, "initialFen": "startpos", "state": state,
        "white": {"name": "alice"}, "black": {"name": "bob"}, "clock": {"initial": 60_000, "increment": 1_000},
    });
    assert_has(&full, expected);
    assert!(number(&full["createdAt"]) > 1_700_000_000_000);

    for (ply, played) in FOOLS_MATE.iter().enumerate() {
        command(table.player_in(ply as i64 % 2), &table, &format!("move/{played}?offeringDraw=false")).await.ok();
        let state = stream.next().await;
        assert_has(&state, json!({"type": "gameState", "moves": FOOLS_MATE[..=ply].join(" "), "binc": 1_000}));
        assert_has(
            &state,
            if ply < 3 { json!({"status": "started"}) } else { json!({"status": "mate", "winner": "black"}) },
        );
    }
    stream.assert_ends().await;
    follow(&table).await.assert_ends().await;

    let export = format!("/game/export/{}", table.id);
    let pgn = server.get(&table.path("/pgn")).await.body;
    assert!(pgn.contains("Qh4#"), "{pgn}");
    assert_eq!(server.fetch(&export).await.body, pgn);
    let as_json = Reply::to(server.request(Method::GET, &export).header("accept", "application/json")).await;
    assert_has(&as_json.ok(), json!({"moves": "f3 e5 g4 Qh4#", "status": "mate"}));
}

#[tokio::test]
async fn a_repeated_move_succeeds_and_changes_nothing_and_a_wrong_one_is_refused() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    for (ply, played) in FOOLS_MATE.iter().enumerate() {
        for repeated in [ply, ply, ply.saturating_sub(1)] {
            let path = format!("move/{}", FOOLS_MATE[repeated]);
            command(table.player_in(repeated as i64 % 2), &table, &path).await.ok();
        }
        assert_eq!(each(&table.state().await["moves"], "move").last(), Some(played));
        if ply == 1 {
            assert_error(command(&table.alice, &table, "move/e2e5").await, 400, "e5");
            assert_error(command(&table.bob, &table, "move/d7d5").await, 400, "white's turn");
        }
    }
    assert_eq!(table.state().await["ply"], 4);
}

#[tokio::test]
async fn castling_is_read_either_way_and_written_as_clients_expect() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let position = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

    for (variant, name, written) in [("standard", "From Position", "e1g1"), ("chess960", "Chess960", "e1h1")] {
        let options = json!({"variant": variant, "position": position});
        let table = Table::seat(&alice, &bob, json!({"game": "chess", "options": options})).await;
        command(&alice, &table, "move/e1h1").await.ok();

        let full = Stream::game(&bob, &table.id).await.next().await;
        assert_has(&full, json!({"variant": {"name": name}, "state": {"moves": written, "wtime": i32::MAX}}));
        assert_eq!(full["initialFen"], table.state().await["start_position"]);
    }
}

#[tokio::test]
async fn a_move_offers_a_draw_or_accepts_the_one_that_stands() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let mut stream = follow(&table).await;

    assert_error(command(&table.alice, &table, "move/e2e5?offeringDraw=true").await, 400, "e5");
    command(&table.alice, &table, "move/e2e4?offeringDraw=true").await.ok();
    assert_eq!(stream.next().await.get("wdraw"), None);
    assert_has(&stream.next().await, json!({"moves": "e2e4", "wdraw": true}));
    command(&table.bob, &table, "draw/no").await.ok();
    assert_eq!(stream.next().await.get("wdraw"), None);
    command(&table.alice, &table, "draw/yes").await.ok();
    assert_eq!(stream.next().await["wdraw"], true);

    for _ in 0..2 {
        command(&table.bob, &table, "move/e7e5?offeringDraw=true").await.ok();
    }
    assert_has(&stream.next().await, json!({"moves": "e2e4", "status": "draw"}));
    stream.assert_ends().await;
}

#[tokio::test]
async fn a_takeback_is_shown_and_then_shortens_the_moves() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.play(&["e4", "e5", "Nf3"]).await;
    let mut stream = follow(&table).await;

    for (answer, moves) in [("takeback/no", "e2e4 e7e5 g1f3"), ("takeback/yes", "e2e4 e7e5")] {
        command(&table.alice, &table, "takeback/yes").await.ok();
        assert_eq!(stream.next().await["wtakeback"], true);
        command(&table.bob, &table, answer).await.ok();
        let state = stream.next().await;
        assert_eq!((&state["moves"], state.get("wtakeback")), (&json!(moves), None));
    }
}

#[tokio::test]
async fn abort_resignation_and_the_flag_each_end_the_stream_with_their_status() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let settings = json!({"game": "chess", "clock": {"initial_ms": 10_000}});

    for (ending, status) in [(Some("abort"), "aborted"), (Some("resign"), "resign"), (None, "outoftime")] {
        let table = Table::seat(&alice, &bob, settings.clone()).await;
        table.play(if ending.is_some() { &[] } else { &["e4", "e5"] }).await;
        let mut stream = follow(&table).await;
        match ending {
            Some(ending) => drop(command(&alice, &table, ending).await.ok()),
            None => server.skip_seconds(12).await,
        }
        assert_has(&stream.next().await, json!({"status": status, "winc": 0, "binc": 0}));
        stream.assert_ends().await;
    }
}

#[tokio::test]
async fn only_a_game_stream_counts_as_being_connected() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "clock": {"initial_ms": 3_600_000}})).await;
    table.play(&["e4", "e5", "Nf3"]).await;
    let is_connected = async || table.state().await["seats"][1]["connected"] == true;
    let mut events = Stream::events(&table.bob).await;
    events.next().await;
    assert!(!is_connected().await);

    let stream = follow(&table).await;
    assert!(is_connected().await);
    server.skip_seconds(300).await;
    assert_error(command(&table.alice, &table, "claim-victory").await, 400, "not away");
    assert_error(command(&table.alice, &table, "claim-draw").await, 400, "repetition");

    drop(stream);
    eventually("the stream to be missed", async || !is_connected().await).await;
    server.skip_seconds(300).await;
    command(&table.alice, &table, "claim-victory").await.ok();
    assert_has(&events.next().await, json!({"type": "gameFinish", "game": {"status": {"name": "timeout"}}}));
}

#[tokio::test]
async fn chat_reaches_the_opponent_and_the_spectator_room_swallows_it() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let (mut stream, path) = (follow(&table).await, format!("/api/bot/game/{}/chat", table.id));

    post_form(&table.bob, &path, &[("room", "spectator"), ("text", "Hello, crowd")]).await.ok();
    post_form(&table.bob, &path, &[("room", "player"), ("text", "Hi & good luck")]).await.ok();
    post_json(&table.alice, &path, json!({"room": "player", "text": "!help"})).await.ok();

    for (name, said) in [("bob", "Hi & good luck"), ("alice", "!help")] {
        assert_eq!(stream.next().await, json!({"type": "chatLine", "room": "player", "username": name, "text": said}));
    }
    assert_eq!(each(&table.bob.fetch(&path).await.ok(), "user"), ["bob", "alice"]);
    assert_eq!(server.get(&table.path("/chat")).await.ok()["items"], json!([]));
    assert_error(post_form(&table.bob, &path, &[("text", " ")]).await, 400, "text");

    let stranger = server.player("carol").await;
    assert_error(post_form(&stranger, &path, &[("text", "hi")]).await, 404, "not in this game");
    assert_error(stranger.fetch(&path).await, 403, "seated");
    assert_error(stranger.fetch(&format!("/api/bot/game/stream/{}", table.id)).await, 404, "not in this game");
}

#[tokio::test]
async fn chat_that_is_off_muted_or_too_fast_is_dropped_without_an_error() {
    let mute = async |server: &TestServer, player: &Player| {
        let request = server.admin().request(Method::PATCH, &format!("/api/v1/admin/players/{}", player.id));
        Reply::to(request.json(&json!({"muted": true}))).await.ok();
    };
    for (server, is_muted, kept) in [
        (TestServer::with_flags(&["--chat", "off"]).await, false, 0..1),
        (TestServer::start().await, true, 0..1),
        (TestServer::unconfigured().await, false, 10..30),
    ] {
        let table = server.table("chess").await;
        if is_muted {
            mute(&server, &table.bob).await;
        }
        let mut stream = follow(&table).await;
        for _ in 0..30 {
            post_form(&table.bob, &format!("/api/bot/game/{}/chat", table.id), &[("text", "hi")]).await.ok();
        }
        table.play(&["e4"]).await;
        let mut heard = 0;
        while stream.next().await["type"] == "chatLine" {
            heard += 1;
        }
        assert!(kept.contains(&heard), "{heard} messages");
    }
}
