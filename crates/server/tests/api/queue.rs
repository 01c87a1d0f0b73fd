//! Meeting an opponent through the queue.

use std::collections::HashMap;
use std::pin::pin;

use boardhall::Config;
use clap::Parser;
use futures_util::future::join_all;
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

#[tokio::test]
async fn a_lapsed_ticket_meets_nobody_and_asking_again_gives_a_new_one() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let lapsed = enter(&alice, "chess").await;
    server.skip_seconds(61).await;

    assert_eq!(enter(&bob, "chess").await["status"], "waiting");

    let fresh = enter(&alice, "chess").await;
    assert_ne!(fresh["id"], lapsed["id"]);
    assert_eq!(pairing(&server, &fresh).await, ["bob", "alice"]);
}

#[tokio::test]
async fn first_come_pairs_in_order_of_arrival_whatever_the_ratings() {
    let server = TestServer::with_flags(&["--matchmaking", "first-come"]).await;
    let alice = server.rated_player("alice", 1000).await;
    enter(&alice, "chess").await;
    assert_eq!(enter(&alice, "chess").await["status"], "waiting");
    assert_eq!(enter(&server.player("elsewhere").await, "connect_four").await["status"], "waiting");

    let bobs = enter(&server.rated_player("bob", 2500).await, "chess").await;
    let charlies = enter(&server.rated_player("charlie", 2400).await, "chess").await;
    let doras = enter(&server.rated_player("dora", 1000).await, "chess").await;

    assert_eq!(pairing(&server, &bobs).await, ["alice", "bob"]);
    assert_eq!(charlies["status"], "waiting");
    assert_eq!(pairing(&server, &doras).await, ["charlie", "dora"]);
}

#[test]
fn an_unknown_strategy_is_refused_with_the_known_ones() {
    let parse = |strategy| Config::try_parse_from(["boardhall", "--matchmaking", strategy]);

    let refusal = parse("random").unwrap_err().to_string();

    assert!(refusal.contains("score, first-come"), "{refusal}");
    for spelling in ["score", "First-Come", "first_come"] {
        parse(spelling).unwrap();
    }
}

#[tokio::test]
async fn a_player_holds_ten_tickets_and_leaving_one_makes_room() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let settings = |size: usize| json!({"game": "tic_tac_toe", "options": {"size": size}});
    let mut tickets = Vec::new();
    for size in 3..13 {
        tickets.push(alice.post("/queue", settings(size)).await.created());
    }

    alice.post("/queue", json!({"game": "chess"})).await.refused("not_allowed").naming("10");

    assert_eq!(alice.post("/queue", settings(3)).await.created()["id"], tickets[0]["id"]);
    alice.delete(&path(&tickets[0])).await.expect_status(204);
    assert_eq!(enter(&alice, "chess").await["status"], "waiting");
    assert_eq!(status(&alice, &tickets[1]).await, "waiting");
}

#[tokio::test]
async fn two_tickets_that_come_due_together_make_one_match() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let bob = server.rated_player("bob", 1300).await;
    let mut tickets = Vec::new();
    for player in [&alice, &bob] {
        for rated in [true, false] {
            tickets.push((player, player.post("/queue", json!({"game": "chess", "rated": rated})).await.created()));
        }
    }
    assert!(tickets.iter().all(|(_, ticket)| ticket["status"] == "waiting"));

    server.skip_seconds(20).await;

    let mut outcomes = Vec::new();
    for (player, ticket) in tickets {
        outcomes.push(player.get(&format!("{}?wait=5", path(&ticket))).await.ok()["status"].take());
    }
    assert_eq!(outcomes, ["matched", "cancelled", "matched", "cancelled"]);
}

#[tokio::test]
async fn a_crowd_arriving_at_once_is_paired_off_with_nobody_twice() {
    for strategy in ["score", "first-come"] {
        let server = TestServer::with_flags(&["--matchmaking", strategy]).await;
        let mut crowd = Vec::new();
        for number in 0..12 {
            crowd.push(server.player(&format!("player{number}")).await);
        }

        let tickets = join_all(crowd.iter().map(|player| enter(player, "chess"))).await;

        let mut tables = HashMap::<_, usize>::new();
        for (number, (player, ticket)) in crowd.iter().zip(&tickets).enumerate() {
            let ticket = player.get(&format!("{}?wait=5", path(ticket))).await.ok();
            let names = pairing(&server, &ticket).await;
            assert!(names.contains(&format!("player{number}")) && names[0] != names[1], "{names:?}");
            *tables.entry(names).or_default() += 1;
        }
        assert_eq!(tables.into_values().collect::<Vec<_>>(), [2; 6]);
        assert_eq!(server.pages("/matches").await.concat().len(), 6);
    }
}

#[tokio::test]
async fn a_cancel_that_races_a_pairing_has_one_outcome() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut matches = 0;
    for head_start in 0..20 {
        let alices = enter(&alice, "chess").await;
        let cancel = async {
            for _ in 0..head_start {
                tokio::task::yield_now().await;
            }
            alice.delete(&path(&alices)).await
        };

        let (cancel, bobs) = tokio::join!(cancel, enter(&bob, "chess"));

        let alices = alice.get(&format!("{}?wait=5", path(&alices))).await.ok();
        if alices["status"] == "matched" {
            cancel.refused("not_allowed");
            assert_eq!(bobs["match_id"], alices["match_id"]);
            matches += 1;
        } else {
            cancel.expect_status(204);
            assert_eq!([&alices["status"], &bobs["status"]], ["cancelled", "waiting"]);
            bob.delete(&path(&bobs)).await.expect_status(204);
        }
    }
    assert_eq!(server.pages("/matches").await.concat().len(), matches);
}
