//! Renaming and deleting accounts, and the admin's list of them.

use serde_json::json;

use crate::harness::{FOOLS_MATE, Table, TestServer, UNKNOWN_ID, assert_has, each, text};
use crate::sessions::{NEW_PASSWORD, PASSWORD, holder, member, patch, sign_in};

#[tokio::test]
async fn a_new_name_shows_in_live_matches_and_frees_the_old_one() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    assert_eq!(patch(&table.alice, "/me", json!({"name": " Alicia "})).await.ok()["name"], "Alicia");

    assert_eq!(table.state().await["seats"][0]["player"]["name"], "Alicia");
    assert_eq!(server.get("/players/alicia").await.ok()["id"], table.alice.id);
    server.get("/players/alice").await.refused("not_found");
    server.player("alice").await;
}

#[tokio::test]
async fn a_taken_name_changes_nothing_but_ones_own_may_change_case() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    server.player("bob").await;

    patch(&alice, "/me", json!({"name": "B\u{41e}B", "password": PASSWORD})).await.refused("name_taken");

    assert_has(&alice.get("/me").await.ok(), json!({"name": "alice", "has_password": false}));
    assert_eq!(patch(&alice, "/me", json!({"name": "Alice"})).await.ok()["name"], "Alice");
}

#[tokio::test]
async fn renames_are_limited_but_sending_the_same_name_is_not_one() {
    let server = TestServer::unconfigured().await;
    let alice = server.player("alice").await;
    for name in ["ann", "bea", "cat", "dot", "eve", "eve"] {
        patch(&alice, "/me", json!({"name": name})).await.ok();
    }

    patch(&alice, "/me", json!({"name": "fay"})).await.refused("rate_limited");

    server.skip_seconds(60).await;
    patch(&alice, "/me", json!({"name": "fay"})).await.ok();
}

#[tokio::test]
async fn nobody_can_pose_as_another_player() {
    let server = TestServer::start().await;
    let poses = [
        ("Alice", "AIice"),
        ("Martin", "rnаrtin"),
        ("BOB", "\u{412}\u{41e}\u{412}"),
        ("Olga", "0lga"),
        ("Kim", "Ki\u{307}m"),
        ("Zo\u{eb}", "Zo\u{eb}\u{308}"),
        ("Ann Lee", "Ann \u{a0}Lee"),
        ("Sue", "\u{1d5b2}ue"),
    ];

    for (name, pose) in poses {
        server.player(name).await;
        server.post("/players", json!({"name": pose})).await.refused("name_taken");
    }
}

#[tokio::test]
async fn nobody_can_pose_as_a_deleted_player_or_the_computer() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let poses =
        ["Deleted player", "DELETED  PLAYER", "DeIeted pl\u{430}yer", "Computer (level 3)", "cornputer(Ievel 9"];

    for name in poses {
        server.post("/players", json!({"name": name})).await.refused("name_taken").naming("reserved");
        patch(&alice, "/me", json!({"name": name})).await.refused("name_taken");
        patch(&server.admin(), "/admin/players/alice", json!({"name": name})).await.refused("name_taken");
    }
    server.player("Computer club").await;
}

#[tokio::test]
async fn a_deleted_account_is_gone_and_its_name_is_free() {
    let server = TestServer::start().await;
    let alice = member(&server, "alice").await;
    let id = text(&alice.get("/me").await.ok()["id"]).to_owned();
    let mut socket = alice.socket().await;

    alice.delete("/me").await.expect_status(204);

    assert_eq!(socket.closed().await, Some(1008));
    alice.get("/me").await.refused("unauthorized");
    sign_in(&server, "alice", PASSWORD).await.refused("unauthorized");
    for key in [&id, "alice", "Deleted player"] {
        server.get(&format!("/players/{key}")).await.refused("not_found");
    }
    assert_eq!(server.admin().get("/admin/players").await.ok()["items"], json!([]));
    server.player("alice").await.delete("/me").await.expect_status(204);
    let database = server.stop().await;
    assert_eq!(database.count("tokens").await, 0);
    assert_eq!(database.count("players WHERE password_hash IS NOT NULL OR name = 'alice'").await, 0);
}

#[tokio::test]
async fn deleting_resigns_games_and_leaves_the_opponent_an_anonymous_history() {
    let server = TestServer::start().await;
    let rated = json!({"game": "chess", "rated": true});
    let finished = server.table_with(rated.clone()).await;
    finished.play(&FOOLS_MATE).await;
    let (alice, bob) = (&finished.alice, &finished.bob);
    let live = Table::seat(alice, bob, rated).await;
    live.play(&["e4", "e5"]).await;
    alice.say(&live.id, "goodbye").await.created();

    alice.delete("/me").await.expect_status(204);

    for (table, reason) in [(&finished, "checkmate"), (&live, "resignation")] {
        let state = bob.get(&table.path("")).await.ok();
        assert_has(&state["result"], json!({"winner": 1, "reason": reason}));
        assert_eq!(state["seats"][0]["player"]["name"], "Deleted player");
    }
    assert_eq!(bob.get(&live.path("/chat")).await.ok()["items"], json!([]));
    assert_eq!(bob.record("chess").await["wins"], 2);
    let board = server.get("/leaderboards/chess?provisional=true").await.ok();
    assert_has(&board["items"], json!([{"player": {"name": "bob"}}]));
}

#[tokio::test]
async fn the_admin_pages_through_players_by_the_start_of_their_names() {
    let server = TestServer::start().await;
    // "Mary" looks as if it started with "r".
    for name in ["Rita", "rob", "Mary", "Max", "Mia", "Ruth", "100%"] {
        server.player(name).await;
    }
    let names = async |query: &str| {
        let players = json!(server.admin().pages(&format!("/admin/players?limit=2&{query}")).await.concat());
        each(&players, "name").join(" ")
    };

    assert_eq!(names("").await, "100% Ruth Mia Max Mary rob Rita");
    assert_eq!(names("search=R").await, "Ruth rob Rita");
    assert_eq!(names("search=ma").await, "Max Mary");
    assert_eq!(names("search=%25").await, "");
}

#[tokio::test]
async fn a_password_set_by_the_admin_revokes_every_token() {
    let server = TestServer::start().await;
    let alice = member(&server, "alice").await;
    let mut socket = alice.socket().await;

    let changed = patch(&server.admin(), "/admin/players/alice", json!({"name": "Al", "password": NEW_PASSWORD})).await;

    assert_has(&changed.ok(), json!({"name": "Al", "has_password": true}));
    assert_eq!(socket.closed().await, Some(1008));
    alice.get("/me").await.refused("unauthorized");
    holder(&server, &sign_in(&server, "al", NEW_PASSWORD).await).get("/me").await.ok();
}

#[tokio::test]
async fn the_admin_erases_a_player_once() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let path = format!("/admin/players/{}", alice.id);

    server.admin().delete(&path).await.expect_status(204);

    alice.get("/me").await.refused("unauthorized");
    for path in [path, format!("/admin/players/{UNKNOWN_ID}")] {
        server.admin().delete(&path).await.refused("not_found");
        patch(&server.admin(), &path, json!({"name": "back"})).await.refused("not_found");
    }
}

#[tokio::test]
async fn a_player_renamed_while_queued_is_seated_under_the_new_name() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    alice.post("/queue", json!({"game": "chess"})).await.created();

    patch(&alice, "/me", json!({"name": "alicia"})).await.ok();

    bob.post("/queue", json!({"game": "chess"})).await.created();
    assert_eq!(bob.get("/me/matches").await.ok()["items"][0]["seats"][0]["player"]["name"], "alicia");
}
