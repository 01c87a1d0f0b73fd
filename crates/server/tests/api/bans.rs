//! Bans and mutes, and how soon they bite.

use serde_json::{Value, json};

use crate::harness::{Client, TestServer, assert_has, text};
use crate::sessions::{NEW_PASSWORD, PASSWORD, holder, member, patch, sign_in};

async fn set(server: &Client, name: &str, change: Value) {
    assert_has(&patch(&server.admin(), &format!("/admin/players/{name}"), change.clone()).await.ok(), change);
}

#[tokio::test]
async fn a_ban_closes_the_players_sockets_and_forfeits_their_games() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.play(&["e4", "e5"]).await;
    let (mut banned, mut opponent) = (table.alice.socket().await, table.bob.socket().await);
    opponent.watch(&table.id).await;

    set(&server, "alice", json!({"banned": true})).await;

    table.alice.get("/me").await.refused("unauthorized");
    let ending = json!({"winner": 1, "reason": "forfeit"});
    assert_has(&server.get(&table.path("")).await.ok()["result"], ending.clone());
    assert_eq!(banned.closed().await, Some(1008));
    assert_has(&opponent.expect("updated").await["match"]["result"], ending);
    opponent.expect_nothing().await;
}

#[tokio::test]
async fn a_banned_player_cannot_sign_in_until_the_ban_is_lifted() {
    let server = TestServer::start().await;
    let before = member(&server, "alice").await;
    set(&server, "alice", json!({"banned": true})).await;
    let server = server.restart().await;

    sign_in(&server, "alice", PASSWORD).await.refused("forbidden").naming("banned");
    sign_in(&server, "alice", NEW_PASSWORD).await.refused("unauthorized");
    server.post("/players", json!({"name": "alice"})).await.refused("name_taken");

    set(&server, "alice", json!({"banned": false})).await;
    holder(&server, &sign_in(&server, "alice", PASSWORD).await).get("/me").await.ok();
    before.get("/me").await.refused("unauthorized");
}

#[tokio::test]
async fn a_sign_in_that_races_a_ban_gains_no_token() {
    let server = TestServer::start().await;
    member(&server, "alice").await;

    let _ = tokio::join!(sign_in(&server, "alice", PASSWORD), set(&server, "alice", json!({"banned": true})));

    assert_eq!(server.stop().await.count("tokens").await, 0);
}

#[tokio::test]
async fn nobody_is_paired_with_a_banned_or_deleted_player() {
    let server = TestServer::start().await;
    let queue = async |name| {
        let player = server.player(name).await;
        assert_eq!(text(&player.post("/queue", json!({"game": "chess"})).await.created()["status"]), "waiting");
        player
    };

    queue("alice").await;
    set(&server, "alice", json!({"banned": true})).await;
    queue("bob").await.delete("/me").await.expect_status(204);
    queue("carol").await;
}

#[tokio::test]
async fn a_mute_reaches_an_open_socket_and_leaves_it_able_to_play() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let mut socket = table.alice.socket().await;
    socket.say(&table.id, "hello").await.ok();

    set(&server, "alice", json!({"muted": true})).await;

    socket.say(&table.id, "hello").await.refused("forbidden").naming("muted");
    table.alice.say(&table.id, "hello").await.refused("forbidden").naming("muted");
    assert_eq!(table.alice.get("/me").await.ok()["muted"], true);
    crate::harness::Reply::to(table.alice.request(reqwest::Method::PATCH, "/api/v1/me").json(&json!({"name": "rude"})))
        .await
        .refused("forbidden")
        .naming("muted");
    socket.play(&table.id, "e4").await.ok();
    set(&server, "alice", json!({"muted": false})).await;
    socket.say(&table.id, "hello").await.ok();
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_ban_whose_commit_was_cut_holds_everywhere_or_nowhere() {
    use crate::harness::{Cut, Postgres, Process, Proxy, eventually};

    for cut in Cut::ALL {
        let postgres = Postgres::start().await;
        let proxy = Proxy::before(&postgres).await;
        let server = Process::on(&proxy.url(), &[]).await;
        let alice = server.player("alice").await;
        let mut socket = alice.socket().await;

        let severed = proxy.cut(cut);
        patch(&server.admin(), "/admin/players/alice", json!({"banned": true})).await.refused("unavailable");
        // A read while the outcome is open must not be remembered.
        let _ = alice.get("/me").await;
        severed.await.deliver().await;
        eventually("the server to be ready", async || server.fetch("/readyz").await.status == 200).await;

        let is_banned = server.admin().get("/admin/players").await.ok()["items"][0]["banned"] == true;
        assert!(cut == Cut::Delayed || is_banned == (cut == Cut::AfterCommit), "{cut:?}");
        if is_banned {
            alice.get("/me").await.refused("unauthorized");
            assert_eq!(socket.closed().await, Some(1008));
        } else {
            alice.get("/me").await.ok();
            socket.expect_nothing().await;
        }
    }
}
