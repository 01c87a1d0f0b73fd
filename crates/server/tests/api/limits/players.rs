//! Limits that follow a player, wherever they are.

use serde_json::json;

use super::{StoppedClock, handshake};
use crate::harness::{FOOLS_MATE, TestServer, UNKNOWN_ID, eventually};

#[tokio::test]
async fn a_player_at_the_limit_of_matches_starts_no_more_until_one_ends() {
    let server = TestServer::with_flags(&["--max-matches=2"]).await;
    let table = server.table("chess").await;
    let (alice, chess) = (&table.alice, json!({"game": "chess"}));
    let waiting = alice.create_match(chess.clone()).await;
    let invitation = table.bob.create_match(json!({"game": "chess", "invite": "alice"})).await;

    alice.post("/matches", chess.clone()).await.refused("not_allowed").naming("2 unfinished matches");
    alice.post("/queue", chess).await.refused("not_allowed");
    alice.join(&invitation).await.refused("not_allowed");
    table.play(&["e4"]).await;

    alice.abort(&waiting).await.ok();
    alice.join(&invitation).await.ok();
}

#[tokio::test]
async fn invitations_from_others_do_not_use_up_a_players_matches() {
    let server = TestServer::with_flags(&["--max-matches=1"]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);

    bob.create_match(json!({"game": "chess", "invite": "alice"})).await;

    alice.post("/matches", json!({"game": "chess"})).await.created();
}

#[tokio::test]
async fn a_player_at_the_limit_of_sockets_signs_in_on_no_more_until_one_closes() {
    let server = TestServer::with_flags(&["--max-sockets=1"]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let auth = json!({"type": "auth", "token": alice.token});
    let (mut first, mut second) = (alice.socket().await, server.socket().await);

    assert_eq!(handshake(&server, Some(&alice.token)).await, 409);
    second.ask(auth.clone()).await.refused("not_allowed").naming("sockets");
    first.ask(auth).await.ok();
    assert_eq!(handshake(&server, Some(&bob.token)).await, 101);

    drop(first);
    eventually("the place to be free", async || handshake(&server, Some(&alice.token)).await == 101).await;
}

#[tokio::test]
async fn commands_share_one_rate_over_http_and_sockets() {
    let server = TestServer::launch_alone(&["--command-rate=2"]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut socket = alice.socket().await;
    let clock = StoppedClock::new();
    let id = alice.create_match(json!({"game": "chess"})).await;
    socket.ping().await.ok();

    let refused = alice.abort(&id).await;
    refused.refused("rate_limited").naming("commands");
    assert_eq!(refused.header("retry-after"), "1");
    socket.ping().await.refused("rate_limited");
    alice.get("/me").await.ok();
    bob.join(&id).await.ok();

    clock.skip_seconds(1).await;
    socket.ping().await.ok();
}

#[tokio::test]
async fn each_anonymous_socket_has_its_own_rate_in_which_a_watch_is_a_fifth() {
    let server = TestServer::launch_alone(&["--command-rate=1"]).await;
    let table = server.table("chess").await;
    let (mut eager, mut other) = (server.socket().await, server.socket().await);
    let watch = json!({"type": "watch", "match_id": table.id});
    let _clock = StoppedClock::new();

    for _ in 0..5 {
        eager.ask(watch.clone()).await.ok();
    }

    eager.ask(watch).await.refused("rate_limited");
    other.ping().await.ok();
}

#[tokio::test]
async fn wrong_moves_count_as_commands_but_a_legal_move_is_never_refused() {
    let server = TestServer::launch_alone(&["--command-rate=1"]).await;
    let table = server.table("chess").await;
    let (id, mut bob) = (&table.id, table.bob.socket().await);
    let clock = StoppedClock::new();
    clock.skip_seconds(1).await;
    table.alice.play(id, "e2e5").await.refused("illegal_move");
    bob.play(id, "e7e5").await.refused("not_your_turn");

    for turn in FOOLS_MATE.chunks(2) {
        table.alice.play(id, "e2e5").await.refused("rate_limited");
        table.alice.play(id, turn[0]).await.ok();
        bob.play(id, "e7e4").await.refused("rate_limited");
        bob.play(id, turn[1]).await.ok();
    }

    assert_eq!(table.state().await["result"]["reason"], "checkmate");
}

#[tokio::test]
async fn invitations_refill_over_a_minute_and_leave_open_matches_alone() {
    let server = TestServer::launch_alone(&["--invitation-rate=2"]).await;
    let (alice, _bob) = (server.player("alice").await, server.player("bob").await);
    let invite = async || alice.post("/matches", json!({"game": "chess", "invite": "bob"})).await;
    let clock = StoppedClock::new();
    invite().await.created();
    invite().await.created();

    let refused = invite().await;
    refused.refused("rate_limited").naming("invitations");
    assert_eq!(refused.header("retry-after"), "30");
    alice.post("/matches", json!({"game": "chess"})).await.created();

    clock.skip_seconds(30).await;
    invite().await.created();
}

#[tokio::test]
async fn reads_and_moves_in_no_match_are_counted_too() {
    let server = TestServer::launch_alone(&["--read-rate=1", "--command-rate=1"]).await;
    let alice = server.player("alice").await;
    let _clock = StoppedClock::new();

    alice.get("/me").await.ok();
    alice.get("/me").await.refused("rate_limited").naming("reads");
    alice.play(UNKNOWN_ID, "e4").await.refused("not_found");
    alice.play(UNKNOWN_ID, "e4").await.refused("rate_limited");
}
