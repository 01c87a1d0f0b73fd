//! Costly work is charged to its caller by size, and what waits on a client is bounded.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use super::{BEHIND_PROXY, StoppedClock, from};
use crate::harness::{
    Client, Player, Reply, Table, TestServer, array, assert_pending, each, eventually, in_time, long_game, text,
    with_custom_piece,
};

/// Asks again and again on one connection, and reads nothing.
async fn leave_unread(player: &Player, path: &str, times: usize) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(4_096).unwrap();
    let mut connection = socket.connect(player.address()).await.unwrap();
    let request = format!("GET /api/v1{path} HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {}\r\n\r\n", player.token);
    connection.write_all(request.repeat(times).as_bytes()).await.unwrap();
    connection
}

async fn bot_game(player: &Client, address: &str) -> Reply {
    Reply::to(from(player, address, Method::POST, "/matches").json(&json!({"game": "tic_tac_toe", "bot_level": 1})))
        .await
}

#[tokio::test]
async fn a_repeat_counts_against_the_rate_however_it_is_spelt() {
    let server = TestServer::launch_alone(&["--command-rate", "10"]).await;
    let settings = long_game(with_custom_piece(), 400);
    let table = server.table_with(settings.clone()).await;
    let notation = text(&table.state().await["moves"][398]["notation"]).to_owned();
    let mut socket = table.alice.socket().await;
    let clock = StoppedClock::new();

    for spelling in [format!("{notation}!"), text(&settings["moves"][398]).to_owned()] {
        clock.skip_seconds(1).await;
        let repeat = json!({"type": "move", "match_id": table.id, "move": spelling, "ply": 398});
        for _ in 0..10 {
            socket.ask(repeat.clone()).await.ok();
        }
        socket.ask(repeat).await.refused("rate_limited");
    }
    socket.play(&table.id, text(&table.state().await["legal_moves"][0])).await.ok();
}

#[tokio::test]
async fn a_page_of_long_matches_ends_early_and_its_cursor_leads_to_the_rest() {
    let server = TestServer::start().await;
    let (alice, settings) = (server.player("alice").await, long_game(json!({"draws": "claim"}), 2_000));
    let mut ids = Vec::new();
    for _ in 0..7 {
        ids.insert(0, alice.create_match(settings.clone()).await);
    }

    let pages = alice.pages("/me/matches?limit=100").await;

    assert_eq!(pages.iter().map(Vec::len).collect::<Vec<_>>(), [3, 3, 1]);
    assert_eq!(each(&pages.concat().into(), "id"), ids);
}

#[tokio::test]
async fn an_export_of_long_games_has_every_one_of_them() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let settings = long_game(json!({"draws": "claim"}), 1_000);
    for _ in 0..5 {
        alice.resign(&Table::seat(&alice, &bob, settings.clone()).await.id).await.ok();
    }

    let export = server.get("/players/alice/pgn").await;

    assert_eq!((export.body.matches("[GameId ").count(), export.body.matches("500. ").count()), (5, 5));
}

#[tokio::test]
async fn a_reply_that_nobody_reads_is_given_up() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let id = alice.create_match(long_game(json!({"draws": "claim"}), 2_900)).await;
    let mut unread = leave_unread(&alice, &format!("/matches/{id}"), 100).await;

    eventually("the connection to be reset", async || {
        server.skip_seconds(10).await;
        unread.take_error().unwrap().is_some()
    })
    .await;

    let mut received = Vec::new();
    let _ = in_time("the end", unread.read_to_end(&mut received)).await;
    assert!(received.len() < 1 << 20);
}

#[tokio::test]
async fn bodies_that_never_finish_use_up_only_their_own_addresses_memory() {
    let server = TestServer::launch(&[BEHIND_PROXY, "--request-rate", "100000", "--address-rate", "1000000"]).await;
    let head =
        "POST /api/v1/sessions HTTP/1.1\r\nHost: test\r\nX-Forwarded-For: 10.0.0.1\r\nContent-Length: 65536\r\n\r\n";
    let mut unfinished = Vec::new();
    for _ in 0..512 {
        unfinished.push(super::send_raw(&server, &format!("{head}{}", " ".repeat(20_000))).await);
    }

    let reference = async |address| {
        Reply::to(server.request(Method::GET, "/openapi.yaml").header("x-forwarded-for", address)).await
    };
    eventually("the address's memory to run out", async || reference("10.0.0.1").await.status == 429).await;

    reference("10.0.0.2").await.expect_status(200);
    Reply::to(from(&server, "10.0.0.1", Method::GET, "/server")).await.ok();
    drop(unfinished);
    eventually("it to be given back", async || reference("10.0.0.1").await.status == 200).await;
}

#[tokio::test]
async fn an_address_past_its_share_waits_while_its_moves_and_other_addresses_do_not() {
    let server = TestServer::launch_alone(&[BEHIND_PROXY, "--address-rate", "50"]).await;
    let table = server.table("chess").await;
    let clock = StoppedClock::new();
    // The price is by size, so one large reply uses up two seconds' worth.
    server.fetch("/docs/swagger-ui-bundle.js").await.expect_status(200);

    let alice = table.alice.clone();
    let waiting = tokio::spawn(async move { alice.get("/me").await.ok() });
    for _ in 0..20 {
        Reply::to(from(&server, "10.0.0.2", Method::GET, "/games")).await.ok();
    }
    table.alice.play(&table.id, "e4").await.ok();

    assert!(!waiting.is_finished());
    clock.skip_seconds(20).await;
    assert_eq!(waiting.await.unwrap()["name"], "alice");
}

#[tokio::test]
async fn an_offer_writes_as_little_in_a_long_game_as_in_a_short_one() {
    let server = TestServer::alone().await;
    let table = server.table_with(long_game(json!({"draws": "claim"}), 2_000)).await;
    let stored = async || server.database().query("SELECT summary FROM matches").await;
    let before = stored().await;

    table.alice.post_bytes(&table.path("/offers/draw"), "").await.ok();
    table.bob.delete(&table.path("/offers/draw")).await.ok();
    table.alice.post_bytes(&table.path("/offers/draw"), "").await.ok();

    assert_eq!(stored().await, before, "the row was written again");
    assert!(server.database().query("SELECT entries FROM journal").await.concat().len() < 1_000);
    let _server = server.restart().await;
    assert_eq!(table.state().await["offers"]["draw"], json!([0]));
}

#[tokio::test]
async fn a_small_file_is_read_while_anothers_heavy_one_still_is() {
    let server = TestServer::launch(&[BEHIND_PROXY]).await;
    let table = server.table_with(long_game(with_custom_piece(), 2_000)).await;
    let game = server.get(&table.path("/pgn")).await.body;
    let upload = |address, file: String| Reply::to(from(&server, address, Method::POST, "/pgn").body(file));
    let mut heavy = Box::pin(upload("10.0.0.1", game.repeat((5 << 20) / game.len())));
    assert_pending(&mut heavy).await;

    tokio::select! {
        biased;
        _ = &mut heavy => panic!("the heavy file went first"),
        small = join_all((0..3).map(|_| upload("10.0.0.2", game.clone()))) => {
            small.iter().for_each(|reply| assert_eq!(array(&reply.ok()["games"][0]["moves"]).len(), 2_000));
        }
    }
}

#[tokio::test]
async fn each_player_and_address_has_a_share_of_the_bots_and_idle_games_do_not_count() {
    let flags = [BEHIND_PROXY, "--max-bot-games=5", "--max-bot-games-per-player=2", "--max-bot-games-per-address=3"];
    let server = TestServer::launch(&flags).await;
    let (alice, bob, carol) = (server.player("alice").await, server.player("bob").await, server.player("carol").await);

    for player in [&alice, &alice, &bob] {
        bot_game(player, "10.0.0.1").await.created();
    }

    bot_game(&alice, "10.0.0.3").await.refused("rate_limited").naming("for you");
    bot_game(&bob, "10.0.0.1").await.refused("rate_limited").naming("address");
    bot_game(&carol, "10.0.0.2").await.created();
    server.skip_seconds(11).await;
    eventually("idle games to stop counting", async || bot_game(&alice, "10.0.0.1").await.status == 201).await;
}
