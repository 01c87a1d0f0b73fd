//! Meeting an opponent through the queue.

use std::pin::pin;

use serde_json::{Value, json};

use crate::harness::{Player, TestServer, UNKNOWN_ID, assert_has, assert_pending, text};

async fn enter(player: &Player, game: &str) -> Value {
    player.post("/queue", json!({"game": game})).await.created()
}

fn path(ticket: &Value) -> String {
    format!("/queue/{}", text(&ticket["id"]))
}

async fn status(player: &Player, ticket: &Value) -> Value {
    player.get(&path(ticket)).await.ok()["status"].take()
}

/// The names in the seats of the match that a ticket led to.
async fn pairing(server: &TestServer, ticket: &Value) -> [String; 2] {
    assert_eq!(ticket["status"], "matched");
    let state = server.get(&format!("/matches/{}", text(&ticket["match_id"]))).await.ok();
    [0, 1].map(|seat| text(&state["seats"][seat]["player"]["name"]).to_owned())
}

#[tokio::test]
async fn alice_plays_white_against_bob_and_charlie_waits() {
    let server = TestServer::start().await;
    let alice = server.rated_player("alice", 1000).await;
    let bob = server.rated_player("bob", 1050).await;
    let charlie = server.rated_player("charlie", 1500).await;

    let alices = enter(&alice, "chess").await;
    let charlies = enter(&charlie, "chess").await;
    assert_has(&alices, json!({"status": "waiting", "match_id": null}));
    let bobs = enter(&bob, "chess").await;

    assert_eq!(pairing(&server, &bobs).await, ["alice", "bob"]);
    assert_eq!(alice.get(&path(&alices)).await.ok()["match_id"], bobs["match_id"]);
    assert_eq!(status(&charlie, &charlies).await, "waiting");
    let state = alice.play(text(&bobs["match_id"]), "e4").await.ok();
    assert_has(&state, json!({"rated": true, "seats": [{"side": "white"}, {"side": "black"}]}));
}

#[tokio::test]
async fn the_closest_rating_is_chosen_and_the_longest_wait_breaks_a_tie() {
    for (rating, partner) in [(1110, "high"), (1090, "low"), (1100, "high")] {
        let server = TestServer::with_flags(&["--queue-widen", "0"]).await;
        enter(&server.rated_player("high", 1200).await, "chess").await;
        enter(&server.rated_player("low", 1000).await, "chess").await;

        let ticket = enter(&server.rated_player("newcomer", rating).await, "chess").await;

        assert_eq!(pairing(&server, &ticket).await, [partner, "newcomer"]);
    }
}

#[tokio::test]
async fn the_gap_allowed_at_once_is_150_unless_configured() {
    let wide: &[&str] = &["--queue-gap", "500"];
    for (flags, gap, outcome) in
        [(&[][..], 150, "matched"), (&[], 151, "waiting"), (wide, 500, "matched"), (wide, 501, "waiting")]
    {
        let server = TestServer::with_flags(&[&["--queue-widen", "0"], flags].concat()).await;
        enter(&server.player("alice").await, "chess").await;

        let ticket = enter(&server.rated_player("bob", 1000 + gap).await, "chess").await;

        assert_eq!(ticket["status"], outcome, "a gap of {gap} with {flags:?}");
    }
}

#[tokio::test]
async fn waiting_tickets_pair_as_their_windows_grow() {
    let server = TestServer::start().await;
    let (alice, charlie) = (server.player("alice").await, server.rated_player("charlie", 1500).await);
    let charlies = enter(&charlie, "chess").await;
    enter(&alice, "chess").await;

    // 150 points at once and 10 a second reach 500 after 35 seconds.
    server.skip_seconds(25).await;
    assert_eq!(status(&charlie, &charlies).await, "waiting");
    server.skip_seconds(10).await;

    let ticket = charlie.get(&format!("{}?wait=5", path(&charlies))).await.ok();
    assert_eq!(pairing(&server, &ticket).await, ["charlie", "alice"]);
}

#[tokio::test]
async fn the_wider_of_two_windows_decides() {
    let server = TestServer::start().await;
    enter(&server.rated_player("charlie", 1500).await, "chess").await;
    server.skip_seconds(40).await;

    let ticket = enter(&server.player("alice").await, "chess").await;

    assert_eq!(pairing(&server, &ticket).await, ["charlie", "alice"]);
}

#[tokio::test]
async fn only_equal_settings_meet() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    enter(&alice, "chess").await;

    for settings in [json!({"game": "connect_four"}), json!({"game": "chess", "rated": false})] {
        assert_eq!(bob.post("/queue", settings).await.created()["status"], "waiting");
    }

    let spelt_out = json!({"game": "Chess", "rated": true, "options": {"variant": "standard"}});
    assert_eq!(bob.post("/queue", spelt_out).await.created()["status"], "matched");
}

#[tokio::test]
async fn asking_again_returns_the_same_ticket_and_never_a_game_against_oneself() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    let first = enter(&alice, "chess").await;

    assert_has(&enter(&alice, "chess").await, json!({"id": first["id"], "status": "waiting"}));
}

#[tokio::test]
async fn the_first_match_cancels_a_players_other_tickets() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let chess = enter(&alice, "chess").await;
    enter(&alice, "tic_tac_toe").await;

    assert_eq!(enter(&bob, "tic_tac_toe").await["status"], "matched");

    assert_eq!(status(&alice, &chess).await, "cancelled");
    assert_eq!(enter(&bob, "chess").await["status"], "waiting");
}

#[tokio::test]
async fn a_player_may_leave_until_matched() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let left = enter(&alice, "chess").await;

    alice.delete(&path(&left)).await.expect_status(204);

    assert_eq!(status(&alice, &left).await, "cancelled");
    let bobs = enter(&bob, "chess").await;
    assert_eq!(bobs["status"], "waiting");
    enter(&alice, "chess").await;
    bob.delete(&path(&bobs)).await.refused("not_allowed");
}

#[tokio::test]
async fn a_ticket_is_its_owners_alone() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let ticket = enter(&alice, "chess").await;

    bob.delete(&path(&ticket)).await.refused("forbidden");

    assert_eq!(status(&alice, &ticket).await, "waiting");
    alice.get(&format!("/queue/{UNKNOWN_ID}")).await.refused("not_found");
}

#[tokio::test]
async fn a_pairing_wakes_the_poll_and_reaches_every_socket_of_both_players() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut sockets = [alice.socket().await, alice.socket().await, bob.socket().await];
    for socket in &mut sockets {
        socket.ping().await.ok();
    }
    let waiting = format!("{}?wait=50", path(&enter(&alice, "chess").await));
    let mut poll = pin!(alice.get(&waiting));
    assert_pending(&mut poll).await;

    let id = enter(&bob, "chess").await["match_id"].take();

    assert_has(&poll.await.ok(), json!({"status": "matched", "match_id": id}));
    for socket in &mut sockets {
        assert_eq!(socket.expect("match_started").await["match_id"], id);
    }
}

#[tokio::test]
async fn a_ticket_lapses_after_a_minute_with_no_poll_and_no_socket() {
    let server = TestServer::start().await;
    let gone = server.player("gone").await;
    let polling = server.player("polling").await;
    let connected = server.player("connected").await;
    let mut socket = connected.socket().await;
    socket.ping().await.ok();
    let forgotten = enter(&gone, "chess").await;
    let polled = enter(&polling, "connect_four").await;
    let attended = enter(&connected, "tic_tac_toe").await;

    for _ in 0..5 {
        server.skip_seconds(15).await;
        socket.ping().await.ok();
        assert_eq!(status(&polling, &polled).await, "waiting");
    }

    assert_eq!(status(&gone, &forgotten).await, "cancelled");
    assert_eq!(status(&connected, &attended).await, "waiting");
    assert_eq!(enter(&polling, "chess").await["status"], "waiting");
}
