//! Ratings start at 1000 and change once, with the result, by the system that the database remembers.

use futures_util::future::join_all;
use serde_json::json;

use crate::harness::{FOOLS_MATE, Process, Table, TestServer, UNKNOWN_ID, assert_has, number};

#[tokio::test]
async fn a_win_between_newcomers_moves_162_points_in_that_game_only() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true})).await;

    let end = table.play(&FOOLS_MATE).await;
    table.bob.play_at(&table.id, FOOLS_MATE[3], 3).await.ok();

    assert_eq!(end["result"]["rating_changes"], json!([-162, 162]));
    assert_has(
        &table.alice.record("chess").await,
        json!({"rating": 838, "games": 1, "wins": 0, "losses": 1, "draws": 0}),
    );
    assert_has(
        &table.bob.record("chess").await,
        json!({"rating": 1162, "games": 1, "wins": 1, "losses": 0, "draws": 0}),
    );
    assert_has(&table.bob.record("connect_four").await, json!({"rating": 1000, "games": 0}));
}

#[tokio::test]
async fn resigning_is_a_rated_loss_and_watchers_see_the_change() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "connect_four", "rated": true})).await;
    let mut watcher = server.socket().await;
    watcher.watch(&table.id).await;

    table.bob.resign(&table.id).await.ok();

    let updated = watcher.expect("updated").await;
    assert_eq!(updated["match"]["result"]["rating_changes"], json!([162, -162]));
    assert_has(&table.bob.record("connect_four").await, json!({"rating": 838, "losses": 1}));
    let next = table.bob.post("/matches", json!({"game": "connect_four"})).await.created();
    assert_eq!(next["seats"][0]["player"]["rating"], 838);
}

#[tokio::test]
async fn a_draw_moves_ratings_towards_each_other() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.rated_player("alice", 1400).await, server.player("bob").await);
    let table = Table::seat(&alice, &bob, json!({"game": "chess", "rated": true})).await;

    let end = table.play(&["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2)).await;

    let [lost, gained] = [0, 1].map(|seat| number(&end["result"]["rating_changes"][seat]));
    assert!(lost < 0 && gained > 0, "{lost}, {gained}");
    assert_has(&alice.record("chess").await, json!({"rating": 1400 + lost, "draws": 1}));
    assert_has(&bob.record("chess").await, json!({"rating": 1000 + gained, "draws": 1}));
}

#[tokio::test]
async fn unrated_and_aborted_matches_leave_ratings_alone() {
    let server = TestServer::start().await;
    let casual = server.table("chess").await;
    let (alice, bob) = (&casual.alice, &casual.bob);
    let rated = Table::seat(alice, bob, json!({"game": "chess", "rated": true})).await;

    assert_has(&casual.play(&FOOLS_MATE).await["result"], json!({"rating_changes": null}));
    bob.abort(&rated.id).await.ok();

    for player in [alice, bob] {
        assert_has(&player.record("chess").await, json!({"rating": 1000, "games": 0}));
    }
}

#[tokio::test]
async fn only_the_admin_sets_a_rating() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let path = format!("/admin/players/{}/ratings/chess", alice.id);

    server.put(&path, json!({"rating": 2800})).await.refused("unauthorized");
    server.with_token("made-up").put(&path, json!({"rating": 2800})).await.refused("unauthorized");
    alice.put(&path, json!({"rating": 2800})).await.refused("forbidden");
    assert_eq!(alice.record("chess").await["rating"], 1000);

    let player = server.admin().put(&path, json!({"rating": 1850})).await.ok();
    assert_has(&player["ratings"], json!({"chess": {"rating": 1850}, "tic_tac_toe": {"rating": 1000}}));
    assert_eq!(alice.get("/me").await.ok(), player);
}

#[tokio::test]
async fn a_rating_needs_a_player_and_a_sane_number() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let set = async |player: &str, rating: serde_json::Value| {
        let path = format!("/admin/players/{player}/ratings/chess");
        server.admin().put(&path, json!({"rating": rating})).await
    };

    set(UNKNOWN_ID, json!(1500)).await.refused("not_found");
    for rating in [json!("high"), json!(1_000_000_000), json!(null)] {
        set(&alice.id, rating).await.refused("invalid_request").naming("rating");
    }
}

#[tokio::test]
async fn a_rating_in_an_unknown_game_is_refused() {
    let server = TestServer::start().await;
    let path = format!("/admin/players/{}/ratings/backgammon", server.player("alice").await.id);

    let reply = server.admin().put(&path, json!({"rating": 1500})).await;

    reply.refused("invalid_options").naming("backgammon");
}

#[tokio::test]
async fn without_an_admin_token_there_are_no_admin_routes() {
    let server = TestServer::unconfigured().await;
    let alice = server.player("alice").await;
    let path = format!("/admin/players/{}/ratings/chess", alice.id);

    for caller in [&server, &*alice, &server.admin()] {
        caller.put(&path, json!({"rating": 2800})).await.refused("not_found");
    }
}

#[tokio::test]
async fn the_admin_sets_a_variants_rating_by_query_or_by_key() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let set = async |pool: &str, rating: i64| {
        server.admin().put(&format!("/admin/players/alice/ratings/{pool}"), json!({"rating": rating})).await
    };

    set("chess?variant=Three-Check", 1300).await.ok();
    set("chess%2Fchess960", 1700).await.ok();
    set("chess?variant=bughouse", 1900).await.refused("invalid_options").naming("bughouse");

    assert_has(
        &alice.get("/me").await.ok()["ratings"],
        json!({"chess": {"rating": 1000}, "chess/three_check": {"rating": 1300}, "chess/chess960": {"rating": 1700}}),
    );
}

#[tokio::test]
async fn an_upset_between_the_lowest_and_highest_ratings_is_rated_like_any_other() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.rated_player("alice", 10_000).await, server.rated_player("bob", 0).await);

    let end = Table::seat(&alice, &bob, json!({"game": "chess", "rated": true})).await.play(&FOOLS_MATE).await;

    let [lost, gained] = [0, 1].map(|seat| number(&end["result"]["rating_changes"][seat]));
    assert!((162..700).contains(&gained) && lost == -gained, "{lost}, {gained}");
}

#[tokio::test]
async fn the_history_has_a_line_for_each_rated_result_in_that_pool() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true, "options": {"variant": "amazon"}})).await;
    let end = table.bob.resign(&table.id).await.ok();
    let casual = Table::seat(&table.alice, &table.bob, json!({"game": "chess"})).await;
    casual.play(&FOOLS_MATE).await;

    assert_eq!(
        server.get("/players/ALICE/ratings/chess?variant=Amazon").await.ok(),
        json!({"items": [{"match_id": table.id, "rating": 1162, "at": end["ended_at"]}], "next_cursor": null})
    );
    assert_eq!(server.get("/players/alice/ratings/chess").await.ok()["items"], json!([]));
    server.get("/players/nobody/ratings/chess").await.refused("not_found");
    server.get("/players/alice/ratings/chess?cursor=x").await.refused("invalid_request").naming("cursor");
}

#[tokio::test]
async fn games_that_end_together_each_start_from_the_rating_that_the_last_one_left() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let mut tables = Vec::new();
    for n in 0..24 {
        let rival = server.player(&format!("rival {n}")).await;
        tables.push(Table::seat(&alice, &rival, json!({"game": "chess", "rated": true})).await);
    }

    let losers = [0, 1, 1].into_iter().cycle();
    let replies =
        join_all(tables.iter().zip(losers).map(|(table, seat)| table.player_in(seat).resign(&table.id))).await;

    let mut ends: Vec<_> = replies.iter().map(|reply| reply.ok()).collect();
    let mut rating = 1000;
    for line in server.pages("/players/alice/ratings/chess?limit=5").await.concat().iter().rev() {
        let end = ends.swap_remove(ends.iter().position(|end| end["id"] == line["match_id"]).unwrap());
        assert_eq!(end["seats"][0]["player"]["rating"], rating);
        rating += number(&end["result"]["rating_changes"][0]);
        assert_eq!(line["rating"], rating);
    }
    assert!(ends.is_empty(), "not in the history: {ends:?}");
    assert_has(&alice.record("chess").await, json!({"rating": rating, "games": 24, "wins": 16, "losses": 8}));
}

#[tokio::test]
async fn points_are_fifty_for_a_win_minus_thirty_for_a_loss_and_none_for_a_draw() {
    let server = TestServer::with_flags(&["--rating-system", "points"]).await;
    let (alice, bob) = (server.rated_player("alice", 10).await, server.player("bob").await);
    let rated = json!({"game": "chess", "rated": true});
    assert_eq!(alice.record("chess").await["provisional"], true);

    let won = Table::seat(&alice, &bob, rated.clone()).await.play(&FOOLS_MATE).await;
    let drawn = Table::seat(&alice, &bob, rated).await.play(&["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2)).await;
    server.skip_seconds(600 * 86_400).await;

    assert_eq!(won["result"]["rating_changes"], json!([-30, 50]));
    assert_eq!(drawn["result"]["rating_changes"], json!([0, 0]));
    assert_has(&bob.record("chess").await, json!({"rating": 1050, "wins": 1, "draws": 1, "provisional": false}));
    assert_has(&server.get("/leaderboards/chess").await.ok()["items"], json!([{"rating": 1050}, {"rating": -20}]));
}

#[tokio::test]
async fn the_system_changes_freely_until_a_game_is_rated() {
    let server = TestServer::start().await;
    server.rated_player("alice", 1400).await;
    let database = server.stop().await;

    let server = Process::on(&database.url(), &["--rating-system", "points"]).await;

    assert_eq!(server.get("/players/alice").await.ok()["ratings"]["chess"]["rating"], 1400);
}

#[tokio::test]
async fn after_a_rated_game_a_new_system_needs_the_flag_and_ratings_carry_over() {
    let server = TestServer::start().await;
    server.table_with(json!({"game": "chess", "rated": true})).await.play(&FOOLS_MATE).await;
    let database = server.stop().await;
    let url = database.url();
    let refuses = async |system: &str, cause: &str| {
        Process::refuses(&["--listen", "127.0.0.1:0", "--database-url", &url, "--rating-system", system], cause).await
    };
    let expect_after_starting = async |flags: &[&str], provisional: bool| {
        let mut server = Process::on(&url, flags).await;
        let expected = json!({"rating": 1162, "games": 1, "provisional": provisional});
        assert_has(&server.get("/players/bob").await.ok()["ratings"]["chess"], expected.clone());
        assert_has(&server.get("/leaderboards/chess?provisional=true").await.ok()["items"][0], expected);
        assert_has(&server.get("/players/bob/ratings/chess").await.ok()["items"], json!([{"rating": 1162}]));
        server.kill().await;
    };

    assert!(refuses("points", "rated by glicko2").await.contains("--change-rating-system"));
    expect_after_starting(&["--rating-system", "points", "--change-rating-system"], false).await;
    expect_after_starting(&["--rating-system", "points"], false).await;
    refuses("glicko2", "rated by points").await;
    expect_after_starting(&["--change-rating-system"], true).await;
}

#[tokio::test]
async fn a_history_spans_its_start_and_set_ratings_and_marks_unlisted_games() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.rated_player("alice", 1_500).await, server.player("bob").await);
    for (visibility, set) in [("public", 2_400), ("unlisted", 1_700)] {
        let table = Table::seat(&alice, &bob, json!({"game": "chess", "rated": true, "visibility": visibility})).await;
        alice.resign(&table.id).await.ok();
        server.admin().put("/admin/players/alice/ratings/chess", json!({"rating": set})).await.ok();
    }

    let history = server.get("/players/alice/ratings/chess").await.ok();

    assert_eq!([&history["items"][0]["unlisted"], &history["items"][1]["unlisted"]], [&json!(true), &json!(null)]);
    assert_eq!(
        server.get("/players/alice/ratings/chess/span").await.ok(),
        json!({"start": 1_500, "lowest": history["items"][1]["rating"], "highest": 2_400})
    );
}
