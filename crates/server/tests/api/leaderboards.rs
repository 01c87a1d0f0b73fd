//! Who is on a leaderboard, and in what order.

use serde_json::{Value, json};

use crate::harness::{Client, Player, Reply, Table, TestServer, array, assert_has, number, text};

const WEEK: u64 = 7 * 86_400;

async fn beat(winner: &Player, loser: &Player, options: Value) {
    let table = Table::seat(winner, loser, json!({"game": "chess", "options": options, "rated": true})).await;
    loser.resign(&table.id).await.ok();
}

async fn names(client: &Client, board: &str) -> Vec<String> {
    let page = client.get(&format!("/leaderboards/{board}")).await.ok();
    array(&page["items"]).iter().map(|item| text(&item["player"]["name"]).to_owned()).collect()
}

#[tokio::test]
async fn a_rating_is_listed_once_it_settles_and_until_it_goes_stale() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    beat(&alice, &bob, json!({})).await;
    assert!(names(&server, "chess").await.is_empty());

    for _ in 0..10 {
        beat(&bob, &alice, json!({})).await;
        beat(&alice, &bob, json!({})).await;
    }
    let record = alice.record("chess").await;
    assert_eq!(record["provisional"], false);
    assert_has(
        &server.get("/leaderboards/chess").await.ok(),
        json!({"next_cursor": null, "items": [
            {"rank": 1, "player": {"id": alice.id, "name": "alice", "bot": false}, "rating": record["rating"],
             "games": 21, "provisional": false},
            {"rank": 2, "player": {"name": "bob"}},
        ]}),
    );

    server.skip_seconds(80 * WEEK).await;

    assert!(names(&server, "chess").await.is_empty());
    assert_has(&alice.record("chess").await, json!({"rating": record["rating"], "provisional": true}));
    assert_has(
        &server.get("/leaderboards/chess?provisional=true").await.ok()["items"][0],
        json!({"provisional": true}),
    );
}

#[tokio::test]
async fn imported_ratings_are_provisional_and_ranks_run_on_across_pages_and_ties() {
    let server = TestServer::start().await;
    for (n, rating) in [1200, 1500, 1200, 0, 1200, 1200, 2000].into_iter().enumerate() {
        server.rated_player(&format!("pupil {n}"), rating).await;
    }
    server.player("unrated").await;

    let pages = server.pages("/leaderboards/chess?provisional=true&limit=2").await;

    assert_eq!(pages.len(), 4);
    let lines = pages.concat();
    let column = |field: &str| lines.iter().map(|line| number(&line[field])).collect::<Vec<_>>();
    assert_eq!(column("rank"), [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(column("rating"), [2000, 1500, 1200, 1200, 1200, 1200, 0]);
    assert_eq!(lines, server.pages("/leaderboards/chess?provisional=true").await.concat());
    assert_has(&lines[0], json!({"games": 0, "provisional": true}));
    assert!(names(&server, "chess").await.is_empty());
}

#[tokio::test]
async fn ratings_with_fractions_page_without_a_gap_or_a_repeat() {
    let server = TestServer::start().await;
    for pair in 0..3 {
        beat(
            &server.player(&format!("winner {pair}")).await,
            &server.player(&format!("loser {pair}")).await,
            json!({}),
        )
        .await;
    }

    let lines = server.pages("/leaderboards/chess?provisional=true&limit=1").await.concat();

    assert_eq!(lines.len(), 6);
    assert_eq!(lines, server.pages("/leaderboards/chess?provisional=true").await.concat());
}

#[tokio::test]
async fn each_variant_has_a_table_under_any_spelling() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    beat(&alice, &bob, json!({})).await;
    beat(&bob, &alice, json!({"variant": "king_of_the_hill"})).await;

    for board in ["chess?variant=King%20of-the_Hill&", "CHESS?variant=koth&", "chess%2Fking_of_the_hill?"] {
        assert_eq!(names(&server, &format!("{board}provisional=true")).await, ["bob", "alice"]);
    }
    assert_eq!(names(&server, "chess?variant=standard&provisional=true").await, ["alice", "bob"]);
    assert!(names(&server, "Connect-Four?provisional=true").await.is_empty());
}

#[tokio::test]
async fn bots_have_their_own_table_whether_they_played_or_were_imported() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let engine = server.post("/players", json!({"name": "engine", "bot": true})).await.created();
    server.post("/players", json!({"name": "imported", "bot": true})).await.created();
    server.admin().put("/admin/players/imported/ratings/chess", json!({"rating": 2500})).await.ok();
    let id = alice.create_match(json!({"game": "chess", "rated": true})).await;
    server.with_token(text(&engine["token"])).post(&format!("/matches/{id}/join"), json!({})).await.ok();
    alice.resign(&id).await.ok();

    assert_eq!(names(&server, "chess?provisional=true").await, ["alice"]);
    assert_has(
        &server.get("/leaderboards/chess?provisional=true&bots=true").await.ok()["items"],
        json!([{"rank": 1, "player": {"name": "imported", "bot": true}}, {"rank": 2, "player": {"name": "engine"}}]),
    );
}

#[tokio::test]
async fn banned_and_deleted_players_take_no_place() {
    let server = TestServer::start().await;
    let cheat = server.rated_player("cheat", 2900).await;
    let leaver = server.rated_player("leaver", 2000).await;
    server.rated_player("alice", 1500).await;
    let ban = async |banned: bool| {
        let request = server.admin().request(reqwest::Method::PATCH, &format!("/api/v1/admin/players/{}", cheat.id));
        Reply::to(request.json(&json!({"banned": banned}))).await.ok();
    };

    ban(true).await;
    leaver.delete("/me").await.expect_status(204);

    let page = server.get("/leaderboards/chess?provisional=true").await.ok();
    assert_has(&page["items"], json!([{"rank": 1, "player": {"name": "alice"}}]));
    ban(false).await;
    assert_eq!(names(&server, "chess?provisional=true").await, ["cheat", "alice"]);
}

#[tokio::test]
async fn a_bad_request_for_a_leaderboard_names_its_fault() {
    let server = TestServer::start().await;
    for (board, code, cause) in [
        ("backgammon", "invalid_options", "backgammon"),
        ("chess?variant=bughouse", "invalid_options", "bughouse"),
        ("connect_four?variant=chess960", "invalid_options", "variant"),
        ("chess%2Famazon?variant=chess960", "invalid_request", "variant"),
        ("chess?bots=maybe", "invalid_request", "bots"),
        ("chess?limit=0", "invalid_request", "limit"),
        ("chess?cursor=2", "invalid_request", "cursor"),
        ("chess?cursor=1_NaN_01900000000070008000000000000000", "invalid_request", "cursor"),
    ] {
        server.get(&format!("/leaderboards/{board}")).await.refused(code).naming(cause);
    }
}
