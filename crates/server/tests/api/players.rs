//! Signing up, tokens and names.

use serde_json::json;

use crate::harness::{TestServer, UNKNOWN_ID, assert_has, text};

#[tokio::test]
async fn a_name_is_enough_and_every_rating_starts_at_1000() {
    let server = TestServer::start().await;

    let session = server.post("/players", json!({"name": "alice"})).await.created();

    let new = json!({
        "rating": 1000, "games": 0, "wins": 0, "losses": 0, "draws": 0, "provisional": true,
    });
    let ratings = json!({"chess": new, "connect_four": new, "tic_tac_toe": new});
    assert_has(&session["player"], json!({"name": "alice", "bot": false, "ratings": ratings}));
    let me = server.with_token(text(&session["token"])).get("/me").await.ok();
    assert_eq!(me, session["player"]);
}

#[tokio::test]
async fn a_missing_name_is_made_up() {
    let server = TestServer::start().await;

    let first = server.post("/players", json!({})).await.created();
    let second = server.post("/players", json!({"name": null})).await.created();

    assert!(!text(&first["player"]["name"]).is_empty());
    assert_ne!(first["player"]["name"], second["player"]["name"]);
    assert_ne!(first["token"], second["token"]);
}

#[tokio::test]
async fn anyone_finds_a_player_by_id_or_name_and_sees_no_token() {
    let server = TestServer::start().await;
    let zoe = server.player(" Zoë Li ").await;

    for key in [&zoe.id, "Zoë Li", "ZOË LI", "%20zoë li%20"] {
        let reply = server.get(&format!("/players/{key}")).await;
        assert_has(&reply.ok(), json!({"id": zoe.id, "name": "Zoë Li"}));
        assert!(!reply.body.contains(&zoe.token));
    }
    server.get("/players/nobody").await.refused("not_found");
    server.get(&format!("/players/{UNKNOWN_ID}")).await.refused("not_found");
}

#[tokio::test]
async fn a_name_is_taken_in_every_case_form_and_look_alike() {
    let server = TestServer::start().await;
    server.player("alice").await;
    server.player("zo\u{eb}").await;

    for name in ["alice", "ALICE", " Alice ", "\u{430}lice", "\u{ff41}lice", "zoe\u{308}"] {
        server.post("/players", json!({"name": name})).await.refused("name_taken");
    }
}

#[tokio::test]
async fn names_may_be_in_any_script_and_count_characters() {
    let server = TestServer::start().await;

    for name in ["x", "Михаил", "侯逸凡", "विश्वनाथन", "O'Kelly", &"é".repeat(32)] {
        let player = server.player(name).await;
        assert_eq!(player.get("/me").await.ok()["name"], name);
    }
}

#[tokio::test]
async fn unusable_names_are_refused() {
    let server = TestServer::start().await;

    for name in ["", "  ", &"x".repeat(33), "a/b", "..", "a\nb", "a\0b", "a\u{200b}b", UNKNOWN_ID] {
        let reply = server.post("/players", json!({"name": name})).await;
        reply.refused("invalid_request").naming("name");
    }
}

#[tokio::test]
async fn commands_need_a_real_token_in_the_header() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let commands = [
        ("/matches".to_owned(), json!({"game": "chess"})),
        ("/queue".to_owned(), json!({"game": "chess"})),
        (table.path("/join"), json!({})),
        (table.path("/moves"), json!({"move": "e4"})),
        (table.path("/resign"), json!({})),
        (table.path("/abort"), json!({})),
        (table.path("/chat"), json!({"text": "hi"})),
    ];

    for stranger in [&server, &server.with_token("made-up")] {
        stranger.get("/me").await.refused("unauthorized");
        for (path, body) in &commands {
            stranger.post(path, body.clone()).await.refused("unauthorized");
        }
    }
}

#[tokio::test]
async fn tokens_are_not_stored() {
    let server = TestServer::start().await;
    let player = server.player("findable-name").await;
    player.get("/me").await.ok();

    let database = server.stop().await;

    assert!(database.holds(b"findable-name").await, "the search must see what is stored");
    let secret = &player.token[player.token.len() - 24..];
    assert!(!database.holds(secret.as_bytes()).await);
    if let Ok(decoded) = hex::decode(secret) {
        assert!(!database.holds(&decoded).await);
    }
}
