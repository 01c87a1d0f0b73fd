//! Settings that cannot work.

use serde_json::{Value, json};

use crate::harness::TestServer;

#[tokio::test]
async fn an_impossible_setting_is_refused_with_its_reason() {
    let server = TestServer::start().await;
    server.player("alice").await;
    server.player("bob").await;
    let crowd: Vec<_> = (0..1_001).map(|number| format!("p{number}")).collect();
    for (given, code, cause) in [
        (json!({"format": "swiss"}), "invalid_request", "rounds"),
        (json!({"format": "swiss", "rounds": 0}), "invalid_request", "1 to 30"),
        (
            json!({"format": "swiss", "rounds": 2, "entry": "closed", "players": ["alice", "bob"]}),
            "invalid_request",
            "at most 1",
        ),
        (json!({"format": "swiss", "rounds": 9, "players": crowd}), "invalid_request", "1000"),
        (json!({"rounds": 3}), "invalid_request", "only a Swiss"),
        (json!({"format": "arena"}), "invalid_request", "duration_ms"),
        (json!({"format": "arena", "duration_ms": 60_000, "venue": "board"}), "invalid_request", "online"),
        (json!({"venue": "board", "rated": true}), "invalid_request", "never rated"),
        (json!({"name": " "}), "invalid_request", "name"),
        (json!({"name": "two\nlines"}), "invalid_request", "one line"),
        (json!({"players": ["alice", "ALICE"]}), "invalid_request", "twice"),
        (json!({"players": ["nobody"]}), "not_found", "nobody"),
        (json!({"game": "tic_tac_toe", "options": {"size": 5, "players": 3}}), "invalid_options", "two seats"),
    ] {
        let mut settings: Value = json!({"name": "Cup", "game": "chess", "format": "knockout"});
        settings.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());

        server.admin().post("/tournaments", settings).await.refused(code).naming(cause);
    }
    assert_eq!(server.database().count("tournaments").await, 0);
}

#[tokio::test]
async fn an_open_swiss_with_too_many_rounds_does_not_start_until_they_are_cut() {
    let server = TestServer::start().await;
    let cup = server.tournament(4, json!({"format": "swiss", "rounds": 5})).await;

    cup.order("/start").await.refused("not_allowed").naming("at most 3");

    cup.admin.patch(&cup.path(""), json!({"rounds": 3})).await.ok();
    cup.order("/start").await.ok();
}
