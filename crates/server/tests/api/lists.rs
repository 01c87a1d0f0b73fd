//! The lobby, live games and histories.

use serde_json::{Value, json};

use crate::harness::{Client, Table, TestServer, X_WINS, array, assert_has, each};

async fn listed(client: &Client, query: &str) -> Vec<String> {
    let page = client.get(&format!("/matches?{query}")).await.ok();
    each(&page["items"], "id").into_iter().map(str::to_owned).collect()
}

#[tokio::test]
async fn matches_are_listed_newest_first_by_status_game_and_player() {
    let server = TestServer::start().await;
    let table = server.table("tic_tac_toe").await;
    table.play(&X_WINS).await;
    let charlie = server.player("charlie").await;
    let finished = table.id.as_str();
    let live = &*Table::seat(&table.bob, &charlie, json!({"game": "chess"})).await.id;
    let open = &*charlie.create_match(json!({"game": "chess"})).await;

    assert_eq!(listed(&server, "").await, [open, live, finished]);
    assert_eq!(listed(&server, "status=waiting").await, [open]);
    assert_eq!(listed(&server, "status=in_progress").await, [live]);
    assert_eq!(listed(&server, "status=completed").await, [finished]);
    assert_eq!(listed(&server, "game=Tic-Tac-Toe").await, [finished]);
    assert_eq!(listed(&server, "player=BOB").await, [live, finished]);
    assert_eq!(listed(&server, &format!("player={}", charlie.id)).await, [open, live]);
    assert_eq!(listed(&server, "player=bob&game=chess&status=in_progress").await, [live]);
    assert!(listed(&server, "status=aborted").await.is_empty());
}

#[tokio::test]
async fn an_item_summarises_its_match() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "tic_tac_toe", "rated": true})).await;
    let end = table.play(&X_WINS).await;

    let page = server.get("/matches").await.ok();

    let seats = json!([{"player": {"name": "alice"}}, {"player": {"name": "bob"}}]);
    assert_has(&page, json!({"items": [{"seats": seats}], "next_cursor": null}));
    let fields = "id game options rated visibility tag status created_at started_at ended_at result aborted";
    for field in fields.split(' ') {
        assert_eq!(page["items"][0].get(field), Some(&end[field]), "{field}");
    }
}

#[tokio::test]
async fn pages_hold_every_match_once() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let mut ids = Vec::new();
    for _ in 0..53 {
        ids.insert(0, alice.create_match(json!({"game": "tic_tac_toe"})).await);
    }

    assert_eq!(listed(&server, "").await, ids[..50]);
    for query in ["limit=20", "limit=20&player=alice", "limit=20&status=waiting"] {
        let pages = server.pages(&format!("/matches?{query}")).await;
        assert_eq!(pages.iter().map(Vec::len).collect::<Vec<_>>(), [20, 20, 13]);
        assert_eq!(each(&Value::from(pages.concat()), "id"), ids);
    }
}

#[tokio::test]
async fn a_new_match_does_not_shift_the_next_page() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let oldest = alice.create_match(json!({"game": "chess"})).await;
    alice.create_match(json!({"game": "chess"})).await;
    let first = server.get("/matches?limit=1").await.ok();
    assert_eq!(array(&first["items"]).len(), 1);

    alice.create_match(json!({"game": "chess"})).await;

    let query = serde_urlencoded::to_string([("cursor", &first["next_cursor"])]).unwrap();
    assert_eq!(listed(&server, &query).await, [oldest]);
}

#[tokio::test]
async fn an_unlisted_match_is_listed_for_its_players_and_open_to_anyone_with_the_id() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "visibility": "unlisted"})).await;
    let charlie = server.player("charlie").await;

    for query in ["", "player=alice"] {
        assert!(listed(&server, query).await.is_empty());
        assert!(listed(&charlie, query).await.is_empty());
    }
    assert_eq!(listed(&table.bob, "player=bob").await, [table.id.as_str()]);
    assert_eq!(server.get(&table.path("")).await.ok()["visibility"], "unlisted");
}

#[tokio::test]
async fn a_bad_query_is_refused_by_name() {
    let server = TestServer::start().await;

    for (name, value) in
        [("status", "paused"), ("limit", "many"), ("limit", "-1"), ("cursor", "!"), ("staus", "waiting")]
    {
        let reply = server.get(&format!("/matches?{name}={value}")).await;
        reply.refused("invalid_request").naming(name);
    }
}
