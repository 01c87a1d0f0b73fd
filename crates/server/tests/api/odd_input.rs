//! Input that is nearly right.

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::harness::{TestServer, UNKNOWN_ID};

#[tokio::test]
async fn a_field_given_twice_is_refused() {
    let server = TestServer::start().await;
    let reply = server.post_bytes("/players", r#"{"name": "a", "name": "b"}"#).await;
    reply.refused("invalid_request").naming("duplicate field `name`");
}

#[tokio::test]
async fn a_frame_with_half_an_emoji_still_gets_its_answer() {
    let server = TestServer::start().await;
    let mut socket = server.socket().await;
    socket.send_message(Message::text(r#"{"type": "chat", "text": "\ud83d", "id": 7}"#)).await;
    assert_eq!(socket.expect("error").await["id"], json!(7));
}

#[tokio::test]
async fn chat_that_is_invisible_or_backwards_is_refused() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.alice.say(&table.id, "\u{200B}").await.refused("invalid_request").naming("invisible");
    table.alice.say(&table.id, "\u{202E}olleh").await.refused("invalid_request").naming("U+202E");
}

#[tokio::test]
async fn refused_chat_does_not_use_up_the_allowance() {
    let server = TestServer::unconfigured().await;
    let table = server.table("chess").await;
    for _ in 0..10 {
        table.alice.say(UNKNOWN_ID, "hello").await.refused("not_found");
    }
    table.alice.say(&table.id, "hello").await.created();
}
