//! The two channels: who writes to each, who reads it, and what is kept.

use serde_json::{Value, json};

use crate::harness::{Client, Table, TestServer, array, assert_has, each};

async fn history(reader: &Client, table: &Table, query: &str) -> Vec<String> {
    let page = reader.get(&table.path(&format!("/chat?{query}"))).await.ok();
    each(&page["items"], "text").into_iter().map(str::to_owned).collect()
}

#[tokio::test]
async fn the_server_picks_the_channel_and_numbers_each_from_one() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let charlie = server.player("charlie").await;

    let first = table.alice.say(&table.id, "good luck").await.created();
    let aside = charlie.say(&table.id, "she needs none").await.created();
    let second = table.bob.say(&table.id, "you too").await.created();

    let alice = json!({"id": table.alice.id, "name": "alice"});
    assert_has(&first, json!({"n": 1, "channel": "players", "player": alice, "text": "good luck"}));
    assert!(first["at"].is_string());
    assert_has(&aside, json!({"n": 1, "channel": "spectators"}));
    assert_has(&second, json!({"n": 2, "channel": "players"}));
    assert_eq!(history(&table.bob, &table, "").await, ["good luck", "you too"]);
    assert_eq!(history(&table.bob, &table, "after=1").await, ["you too"]);
    assert_eq!(history(&charlie, &table, "").await, ["she needs none"]);
    assert_eq!(history(&server, &table, "").await, ["she needs none"]);
}

#[tokio::test]
async fn only_the_players_and_admins_read_the_players_channel_even_after_the_end() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let charlie = server.player("charlie").await;
    table.alice.say(&table.id, "between us").await.created();
    table.bob.resign(&table.id).await.ok();
    let path = table.path("/chat?channel=players");

    charlie.get(&path).await.refused("forbidden");
    server.get(&path).await.refused("unauthorized");
    assert_eq!(charlie.socket().await.watch(&table.id).await["chat"], json!([]));
    assert_eq!(history(&server.admin(), &table, "channel=players").await, ["between us"]);
}

#[tokio::test]
async fn players_read_the_spectators_only_once_the_game_is_over() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let charlie = server.player("charlie").await;
    charlie.say(&table.id, "mate in two").await.created();
    let mut socket = table.alice.socket().await;

    assert_eq!(socket.watch(&table.id).await["chat"], json!([]));
    table.alice.get(&table.path("/chat?channel=spectators")).await.refused("forbidden");

    table.bob.resign(&table.id).await.ok();
    socket.expect("updated").await;
    assert_eq!(each(&socket.expect("snapshot").await["chat"], "text"), ["mate in two"]);
    charlie.say(&table.id, "well played").await.created();

    assert_eq!(socket.expect("chat").await["text"], "well played");
    let read = history(&table.alice, &table, "channel=spectators").await;
    assert_eq!(read, ["mate in two", "well played"]);
}

#[tokio::test]
async fn a_message_reaches_its_own_channel_and_no_other_socket() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let charlie = server.player("charlie").await;
    let mut players = [table.alice.socket().await, table.bob.socket().await];
    let mut spectators = [charlie.socket().await, server.socket().await];
    for socket in players.iter_mut().chain(&mut spectators) {
        socket.watch(&table.id).await;
    }

    players[0].say(&table.id, "hello").await.ok();
    spectators[0].say(&table.id, "psst").await.ok();
    table.play(&["e4"]).await;

    for (sockets, channel, message) in [(players, "players", "hello"), (spectators, "spectators", "psst")] {
        for mut socket in sockets {
            let heard = socket.expect("chat").await;
            assert_has(&heard, json!({"match_id": table.id, "n": 1, "channel": channel, "text": message}));
            socket.expect("moved").await;
        }
    }
}

#[tokio::test]
async fn a_spectator_who_takes_a_seat_changes_channel() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "chess"})).await;
    let mut socket = bob.socket().await;
    socket.watch(&id).await;

    bob.join(&id).await.ok();
    server.player("charlie").await.say(&id, "try the Sicilian").await.created();
    alice.say(&id, "welcome").await.created();

    socket.expect("updated").await;
    assert_has(&socket.expect("chat").await, json!({"channel": "players", "text": "welcome"}));
}

#[tokio::test]
async fn players_talk_before_during_and_after_the_game() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "chess"})).await;

    alice.say(&id, "before").await.created();
    bob.join(&id).await.ok();
    bob.say(&id, "during").await.created();
    bob.resign(&id).await.ok();
    alice.say(&id, "after").await.created();

    let snapshot = bob.socket().await.watch(&id).await;
    assert_eq!(each(&snapshot["chat"], "text"), ["before", "during", "after"]);
}

#[tokio::test]
async fn a_snapshot_holds_the_last_100_messages_and_the_history_holds_all() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let sent: Vec<String> = (1..=120).map(|n| format!("message {n}")).collect();
    for message in &sent {
        table.alice.say(&table.id, message).await.created();
    }

    let snapshot = table.bob.socket().await.watch(&table.id).await;
    let pages = table.bob.pages(&table.path("/chat?after=0")).await;

    assert_eq!(each(&snapshot["chat"], "text"), sent[20..]);
    assert_eq!(pages.iter().map(Vec::len).collect::<Vec<_>>(), [50, 50, 20]);
    assert_eq!(each(&Value::from(pages.concat()), "text"), sent);
}

#[tokio::test]
async fn text_is_1_to_500_characters_and_kept_as_written() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let good = ["!", &"♞".repeat(500), "<b>\"it's\"</b> \\ 👨‍👩‍👧"];

    for message in ["", "   ", "a\0b", &"x".repeat(501)] {
        table.alice.say(&table.id, message).await.refused("invalid_request");
    }
    for message in good {
        table.alice.say(&table.id, message).await.created();
    }

    assert_eq!(history(&table.bob, &table, "").await, good);
}

#[tokio::test]
async fn a_flood_is_slowed_without_silencing_anyone_else_or_stopping_play() {
    let server = TestServer::unconfigured().await;
    let table = server.table("chess").await;
    let flood = (0..20).map(|_| table.alice.say(&table.id, "spam"));

    let replies = futures_util::future::join_all(flood).await;

    let (kept, slowed): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 201);
    // A slow machine earns a little allowance back during the flood itself.
    assert!((10..15).contains(&kept.len()), "{} were kept", kept.len());
    for reply in slowed {
        reply.refused("rate_limited");
        assert!((1..=10).contains(&reply.header("retry-after").parse::<u64>().unwrap()));
    }
    let stored = table.bob.get(&table.path("/chat")).await.ok();
    assert_eq!(array(&stored["items"]).len(), kept.len());
    table.bob.say(&table.id, "please stop").await.created();
    table.play(&["e4"]).await;
    server.skip_seconds(10).await;
    table.alice.say(&table.id, "sorry").await.created();
}
