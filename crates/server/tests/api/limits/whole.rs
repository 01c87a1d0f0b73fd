//! The server's own caps, and the limits taken together.

use futures_util::future::join_all;
use serde_json::json;

use super::StoppedClock;
use crate::harness::{FOOLS_MATE, Player, Socket, TestServer, assert_has, eventually, text};

const HOME_PAGE: [&str; 4] = ["/server", "/games", "/matches?status=waiting", "/matches?status=in_progress"];

#[tokio::test]
async fn a_full_server_refuses_new_matches_and_carries_on_with_the_old() {
    let server = TestServer::with_flags(&["--max-rooms=1"]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "chess"})).await;
    let mut socket = alice.socket().await;
    socket.watch(&id).await;

    for path in ["/matches", "/queue"] {
        bob.post(path, json!({"game": "chess"})).await.refused("unavailable").naming("as many matches");
    }

    bob.join(&id).await.ok();
    alice.play(&id, "e4").await.ok();
}

#[tokio::test]
async fn a_game_against_a_bot_waits_for_another_to_end() {
    let server = TestServer::with_flags(&["--max-bot-games=1"]).await;
    let alice = server.player("alice").await;
    let against_bot = json!({"game": "chess", "bot_level": 1});
    let id = alice.create_match(against_bot.clone()).await;

    alice.post("/matches", against_bot.clone()).await.refused("unavailable").naming("bots");
    alice.post("/matches", json!({"game": "chess"})).await.created();

    alice.abort(&id).await.ok();
    eventually("a free bot", async || alice.post("/matches", against_bot.clone()).await.status == 201).await;
}

#[tokio::test]
async fn a_cap_of_no_bot_games_turns_the_bots_off() {
    let server = TestServer::with_flags(&["--max-bot-games=0"]).await;
    let alice = server.player("alice").await;

    let reply = alice.post("/matches", json!({"game": "chess", "bot_level": 1})).await;

    reply.refused("not_allowed").naming("no built-in bots");
}

#[tokio::test]
async fn rate_limits_off_lifts_rates_and_limits_on_an_address_but_not_sizes() {
    let rates = ["--request-rate=1", "--command-rate=1", "--invitation-rate=1", "--sign-up-burst=1"];
    let counts = ["--sign-in-failures=1", "--max-waits-per-address=1", "--max-connections-per-address=1"];
    let server = TestServer::with_flags(&[&rates[..], &counts].concat()).await;
    let _clock = StoppedClock::new();
    let (alice, _bob) = (server.player("alice").await, server.player("bob").await);
    let _socket = server.socket().await;

    for _ in 0..2 {
        server.socket().await.ping().await.ok();
        alice.create_match(json!({"game": "chess", "invite": "bob"})).await;
        server.post("/sessions", json!({"name": "bob", "password": "a poor guess"})).await.refused("unauthorized");
    }

    server.post_bytes("/players", " ".repeat(64 * 1024 + 1)).await.refused("too_large");
    assert_eq!(server.get("/server").await.ok()["limits"]["rate_limits"], false);
}

#[tokio::test]
async fn the_server_reports_each_limit_by_default_and_as_set() {
    let limits = [
        ("max-matches", "matches_per_player", 100),
        ("max-tickets", "tickets_per_player", 10),
        ("max-sockets", "sockets_per_player", 20),
        ("max-watches", "watches_per_socket", 200),
        ("max-waits-per-address", "sockets_and_polls_per_address", 500),
        ("max-connections-per-address", "connections_per_address", 2_000),
        ("max-chat-messages", "chat_messages_per_channel", 2_000),
        ("max-rooms", "rooms", 100_000),
        ("max-bot-games", "bot_games", 1_000),
        ("request-rate", "requests_per_second", 200),
        ("command-rate", "commands_per_second", 50),
        ("chat-rate", "chat_messages_per_10_seconds", 10),
        ("invitation-rate", "invitations_per_minute", 20),
        ("sign-in-failures", "failed_sign_ins_per_minute", 10),
        ("sign-up-burst", "new_players_at_once", 200),
    ];
    let flags: Vec<_> = limits.iter().zip(21..).map(|((flag, ..), value)| format!("--{flag}={value}")).collect();
    let flags: Vec<_> = flags.iter().map(String::as_str).chain(["--max-connections=7"]).collect();

    let defaults = TestServer::unconfigured().await.get("/server").await.ok()["limits"].take();
    let set = TestServer::launch(&flags).await.get("/server").await.ok()["limits"].take();

    for ((_, field, default), value) in limits.into_iter().zip(21..) {
        assert_has(&defaults, json!({field: default}));
        assert_has(&set, json!({field: value}));
    }
    assert_has(&set, json!({"connections": 7, "rate_limits": true, "read_timeout_ms": 30_000}));
}

/// Opens the home page as a stranger, signs up, sees it again, and joins the queue.
async fn arrive(server: &TestServer, number: usize) -> (Player, Socket, String) {
    for path in HOME_PAGE {
        server.get(path).await.ok();
    }
    let _as_stranger = server.socket().await;
    let pupil = server.player(&format!("pupil {number}")).await;
    let mut socket = server.socket().await;
    socket.ask(json!({"type": "auth", "token": pupil.token})).await.ok();
    for path in HOME_PAGE.iter().chain(&["/me", "/me/matches"]) {
        pupil.get(path).await.ok();
    }
    let ticket = pupil.post("/queue", json!({"game": "chess"})).await.created();
    let ticket = pupil.get(&format!("/queue/{}?wait=50", text(&ticket["id"]))).await.ok();
    (pupil, socket, text(&ticket["match_id"]).to_owned())
}

#[tokio::test]
async fn thirty_pupils_behind_one_address_meet_no_limit_even_all_in_one_instant() {
    let server = &TestServer::launch_alone(&[]).await;
    let _clock = StoppedClock::new();

    join_all((0..30).map(async |number| {
        let (pupil, mut socket, id) = arrive(server, number).await;
        socket.ask(json!({"type": "watch", "match_id": id})).await.ok();
        socket.say(&id, "good luck").await.ok();
        let mut state = pupil.get(&format!("/matches/{id}")).await.ok();
        let seat = usize::from(state["seats"][1]["player"]["id"] == pupil.id);
        while state["result"].is_null() {
            if state["turn"] == seat {
                socket.play(&id, FOOLS_MATE[state["ply"].as_u64().unwrap() as usize]).await.ok();
            }
            state = pupil.get(&format!("/matches/{id}?after={}&wait=50", state["seq"])).await.ok();
        }
        socket.say(&id, "good game").await.ok();
        assert_eq!(state["result"]["reason"], "checkmate");
    }))
    .await;
}
