//! What must cross between two nodes that both have clients.

use reqwest::Method;
use serde_json::{Value, json};

use super::{Cluster, watching};
use crate::harness::{Table, X_WINS, assert_has, text};

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn players_and_a_spectator_on_three_nodes_share_one_match() {
    let cluster = Cluster::of(3).await;
    let [alice, bob, carol] = [(0, "alice"), (1, "bob"), (2, "carol")].map(|(n, name)| cluster.nodes[n].player(name));
    let (alice, bob, carol) = tokio::join!(alice, bob, carol);
    let mut bobs = bob.socket().await;

    let id = alice.create_match(json!({"game": "tic_tac_toe", "rated": true, "invite": "bob"})).await;
    assert_eq!(bobs.expect("invited").await["match_id"], id);
    bob.join(&id).await.ok();
    bobs.watch(&id).await;
    let mut carols = watching(&carol, &id).await;
    alice.say(&id, "good luck").await.created();
    carol.say(&id, "go on, Bob").await.created();

    assert_eq!(bobs.expect("chat").await["text"], "good luck");
    assert_eq!(carols.expect("chat").await["text"], "go on, Bob");
    for node in &cluster.nodes {
        let listed = node.get("/matches").await.ok();
        assert_has(&listed["items"][0], json!({"seats": [{"connected": false}, {"connected": true}]}));
    }
    Table { id, alice, bob: bob.clone() }.play(&X_WINS).await;
    for played in X_WINS {
        assert_eq!(carols.expect("moved").await["move"], played);
    }
    assert_has(&bob.record("tic_tac_toe").await, json!({"wins": 0, "losses": 1}));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn there_is_one_queue() {
    let cluster = Cluster::of(3).await;
    let (alice, bob) = (cluster.nodes[1].player("alice").await, cluster.nodes[2].player("bob").await);
    let wish = json!({"game": "chess", "options": {"variant": "chess960"}, "clock": {"initial_ms": 60_000}});
    let mut socket = alice.socket().await;

    let ticket = alice.post("/queue", wish.clone()).await.created();
    let id = bob.post("/queue", wish).await.created()["match_id"].take();

    assert_eq!(socket.expect("match_started").await["match_id"], id);
    assert_eq!(alice.at(&cluster.nodes[0]).get(&format!("/queue/{}", text(&ticket["id"]))).await.ok()["match_id"], id);
    let state = bob.get(&format!("/matches/{}", text(&id))).await.ok();
    assert_has(&state, json!({"rated": true, "options": {"variant": "chess960"}, "clock": {"initial_ms": 60_000}}));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_ban_and_a_new_name_reach_every_node() {
    let cluster = Cluster::of(2).await;
    let (table, owner) = cluster.timed_game().await;
    let (admin, bob_elsewhere) = (cluster.nodes[1 - owner].admin(), table.bob.at(&cluster.nodes[owner]));
    let mut socket = bob_elsewhere.socket().await;
    let patch = async |player: &str, change: Value| {
        let request = admin.request(Method::PATCH, &format!("/api/v1/admin/players/{player}")).json(&change);
        assert_eq!(request.send().await.unwrap().status(), 200);
    };

    patch("alice", json!({"name": "alicia"})).await;
    patch("bob", json!({"banned": true})).await;

    assert_eq!(socket.closed().await, Some(1008));
    bob_elsewhere.get("/me").await.refused("unauthorized");
    assert_has(&table.state().await, json!({"result": {"winner": 0}, "seats": [{"player": {"name": "alicia"}}, {}]}));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_lichess_bot_on_one_node_is_seen_and_challenged_from_another() {
    let cluster = Cluster::of(2).await;
    let session = cluster.nodes[0].post("/players", json!({"name": "robot", "bot": true})).await.created();
    let stream_at = async |node: usize| {
        let bot = cluster.nodes[node].with_token(text(&session["token"]));
        bot.request(Method::GET, "/api/stream/event").send().await.unwrap()
    };
    let (older, mut events) = (stream_at(1).await, stream_at(0).await);
    let alice = cluster.nodes[1].player("alice").await;

    assert_eq!(older.text().await.unwrap().trim(), "");
    assert!(alice.fetch("/api/bot/online").await.body.contains("robot"));
    assert!(alice.fetch("/api/users/status?ids=robot").await.body.contains(r#""online":true"#));
    alice.post("/matches", json!({"game": "connect_four", "invite": "robot"})).await.problem(422);
    let id = alice.create_match(json!({"game": "chess", "invite": "robot"})).await;

    let event: Value = serde_json::from_slice(&events.chunk().await.unwrap().unwrap()).unwrap();
    assert_has(&event, json!({"type": "challenge", "challenge": {"id": id}}));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn roles_blocks_bans_and_settings_hold_on_every_node_at_once() {
    let cluster = Cluster::of(3).await;
    let [first, second, third] = &cluster.nodes[..] else { unreachable!() };
    let (tutor, alice, bob) =
        (first.staff("tutor", "organiser").await, second.player("alice").await, third.player("bob").await);
    let table = Table::seat(&alice, &bob, json!({"game": "chess"})).await;
    let (mut hers, mut his) = (watching(&alice, &table.id).await, bob.socket().await);

    alice.at(first).put("/me/blocks/bob", json!({})).await.expect_status(204);
    bob.say(&table.id, "unheard").await.created();
    table.play(&["e4"]).await;
    hers.expect("moved").await;
    for player in [&alice, &bob] {
        assert_eq!(player.post("/queue", json!({"game": "chess"})).await.created()["status"], "waiting");
    }

    tutor.at(second).patch("/admin/players/bob", json!({"banned": true})).await.ok();
    assert_eq!(his.closed().await, Some(1008));
    third.admin().patch("/admin/players/tutor", json!({"role": "player"})).await.ok();
    third.admin().patch("/admin/settings", json!({"private": true})).await.ok();
    for node in &cluster.nodes {
        tutor.at(node).get("/admin/players").await.refused("forbidden");
        node.get("/matches").await.refused("unauthorized");
    }
}
