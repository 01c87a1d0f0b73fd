//! Chat modes, and an admin reading and removing messages.

use serde_json::json;

use crate::harness::{Table, TestServer, assert_has, each, text};

#[tokio::test]
async fn a_removed_message_leaves_open_pages_and_its_number_is_never_used_again() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let (mut player, mut spectator) = (table.bob.socket().await, server.socket().await);
    table.alice.say(&table.id, "hello").await.created();
    table.alice.say(&table.id, "something rude").await.created();
    player.watch(&table.id).await;
    spectator.watch(&table.id).await;
    let path = format!("/admin{}", table.path("/chat/players/2"));

    server.admin().delete(&path).await.expect_status(204);

    assert_has(&player.expect("chat_removed").await, json!({"match_id": table.id, "channel": "players", "n": 2}));
    spectator.expect_nothing().await;
    assert_eq!(each(&player.watch(&table.id).await["chat"], "text"), ["hello"]);
    server.admin().delete(&path).await.refused("not_found");
    drop((player, spectator));
    let server = server.restart().await;
    assert_eq!(table.alice.say(&table.id, "sorry").await.created()["n"], 3);
    assert_eq!(each(&table.bob.get(&table.path("/chat")).await.ok()["items"], "text"), ["hello", "sorry"]);
    assert_eq!(server.database().count("chat WHERE body LIKE '%rude%'").await, 0);
}

#[tokio::test]
async fn an_admin_pages_through_messages_by_player_or_by_match() {
    let server = TestServer::start().await;
    let first = server.table("chess").await;
    let second = Table::seat(&first.alice, &first.bob, json!({"game": "connect_four"})).await;
    let carol = server.player("carol").await;
    for (author, id, message) in
        [(&first.alice, &first.id, "1"), (&carol, &first.id, "2"), (&first.alice, &second.id, "3")]
    {
        author.say(id, message).await.created();
        server.skip_seconds(1).await;
    }
    let found = async |query: &str| {
        let pages = server.admin().pages(&format!("/admin/chat?limit=1&{query}")).await;
        pages.concat().iter().map(|message| text(&message["text"])).collect::<String>()
    };

    assert_eq!(found("player=").await, "321");
    assert_eq!(found("player=Alice").await, "31");
    assert_eq!(found(&format!("match_id={}", first.id)).await, "21");
    assert_eq!(found(&format!("match_id={}&player={}", first.id, carol.id)).await, "2");
}

#[tokio::test]
async fn with_chat_for_players_alone_spectators_neither_write_nor_read() {
    let server = TestServer::with_flags(&["--chat", "players"]).await;
    let table = server.table("chess").await;
    let carol = server.player("carol").await;

    table.alice.say(&table.id, "good luck").await.created();

    carol.say(&table.id, "hello").await.refused("forbidden").naming("seated");
    carol.get(&table.path("/chat")).await.refused("forbidden");
}

#[tokio::test]
async fn with_chat_off_nobody_writes() {
    let server = TestServer::with_flags(&["--chat", "off"]).await;
    let table = server.table("chess").await;

    table.alice.say(&table.id, "hello").await.refused("forbidden").naming("turned off");
    table.bob.socket().await.say(&table.id, "hello").await.refused("forbidden");

    assert_eq!(server.database().count("chat").await, 0);
}
