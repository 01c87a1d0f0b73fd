//! A player's games, the links that clients print, and calls that this server lacks.

use reqwest::Method;
use serde_json::{Value, json};

use super::{assert_error, post};
use crate::harness::{FOOLS_MATE, Reply, Table, TestServer, X_WINS, text};

#[tokio::test]
async fn a_players_games_are_exported_newest_first_and_filtered() {
    let server = TestServer::start().await;
    let (alice, bob, cat) = (server.player("alice").await, server.player("bob").await, server.player("cat").await);
    let blitz = json!({"game": "chess", "rated": true, "clock": {"initial_ms": 300_000}});
    let older = Table::seat(&alice, &bob, blitz).await;
    older.play(&FOOLS_MATE).await;
    server.skip_seconds(5).await;
    let newer = Table::seat(&cat, &alice, json!({"game": "chess"})).await;
    newer.play(&FOOLS_MATE).await;
    Table::seat(&alice, &bob, json!({"game": "tic_tac_toe"})).await.play(&X_WINS).await;
    let export = async |query: &str| {
        let request = server.request(Method::GET, &format!("/api/games/user/ALICE?{query}"));
        Reply::to(request.header("accept", "application/x-ndjson")).await
    };
    let games = async |query: &str| -> Vec<Value> {
        export(query).await.expect_status(200).body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let made_at = games("").await[0]["createdAt"].as_i64().unwrap();

    for (query, expected) in [
        ("", vec![&newer, &older]),
        ("max=1", vec![&newer]),
        ("vs=bob", vec![&older]),
        ("rated=False", vec![&newer]),
        ("color=white&max=1", vec![&older]),
        ("perfType=bullet,blitz", vec![&older]),
        (&format!("since={made_at}"), vec![&newer]),
        (&format!("until={}", made_at - 1), vec![&older]),
    ] {
        let ids: Vec<_> = games(query).await.iter().map(|game| text(&game["id"]).to_owned()).collect();
        assert_eq!(ids, expected.iter().map(|table| table.id.as_str()).collect::<Vec<_>>(), "{query}");
    }
    assert!(text(&games("pgnInJson=true").await[0]["pgn"]).contains("Qh4#"));
    assert_eq!(server.fetch("/api/games/user/alice").await.body.matches("[Event ").count(), 2);
    for field in ["sort=dateAsc", "since=yesterday"] {
        assert_error(export(field).await, 400, field.split('=').next().unwrap());
    }
    assert_error(server.fetch("/api/games/user/nobody").await, 404, "");
}

#[tokio::test]
async fn printed_links_lead_to_the_match() {
    let server = TestServer::start().await;
    let id = server.table("chess").await.id;
    let http = reqwest::Client::builder().no_proxy().build().unwrap();

    for (link, page) in [
        (id.clone(), format!("/m/{id}")),
        (format!("{id}/white"), format!("/m/{id}")),
        ("@/bob".into(), "/p/bob".into()),
    ] {
        let response = http.get(format!("http://{}/{link}", server.address())).send().await.unwrap();
        assert_eq!((response.status().as_u16(), response.url().path()), (200, page.as_str()));
    }
    server.fetch(&format!("/{id}/green")).await.refused("not_found");
}

#[tokio::test]
async fn a_call_that_is_lacking_says_so() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    for path in ["/api/tournament/abc/join", "/api/bulk-pairing", &format!("/api/board/game/{}/berserk", table.id)] {
        assert_error(post(&table.alice, path).await, 404, "does not have the call");
    }
    assert_error(server.fetch("/api/user/alice/activity").await, 404, "does not have the call");
}
