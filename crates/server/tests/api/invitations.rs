//! Keeping a seat for someone, and finding one's own matches again.

use serde_json::{Value, json};

use crate::harness::{Client, FOOLS_MATE, Process, Table, TestServer, assert_has, each, text};

const LOBBY: &str = "/matches?status=waiting";
const OWN: &str = "/me/matches";

async fn listed(client: &Client, path: &str) -> Vec<String> {
    each(&client.get(path).await.ok()["items"], "id").into_iter().map(str::to_owned).collect()
}

#[tokio::test]
async fn an_invitation_waits_for_a_player_who_is_offline() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "chess", "invite": " BOB ", "seat": 1})).await;
    let server = server.restart().await;
    let mut socket = alice.socket().await;
    socket.ping().await.ok();

    let seats = json!([{"player": null, "invited": {"id": bob.id, "name": "bob"}}, {"invited": null}]);
    assert_has(&bob.get(OWN).await.ok()["items"], json!([{"id": id, "status": "waiting", "seats": seats}]));
    assert!(listed(&server, "/matches?status=waiting&player=bob").await.is_empty());
    let started = bob.join(&id).await.ok();

    assert_has(&started, json!({"status": "in_progress", "seats": [{"player": {"id": bob.id}, "invited": null}, {}]}));
    assert_eq!(socket.expect("match_started").await["match_id"], id);
    assert_eq!(listed(&server, "/matches?status=in_progress&player=bob").await, [id]);
}

#[tokio::test]
async fn every_socket_of_the_invited_player_is_told() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut tabs = [bob.socket().await, server.socket().await];
    tabs[0].ping().await.ok();
    tabs[1].ask(json!({"type": "auth", "token": bob.token})).await.ok();

    let id = alice.create_match(json!({"game": "chess", "invite": bob.id})).await;

    for tab in &mut tabs {
        assert_eq!(tab.expect("invited").await["match_id"], id);
    }
}

#[tokio::test]
async fn a_kept_seat_is_out_of_the_lobby_and_closed_to_strangers() {
    let server = TestServer::start().await;
    let (alice, bob, carol) = (server.player("alice").await, server.player("bob").await, server.player("carol").await);
    let open = alice.create_match(json!({"game": "chess"})).await;
    let before = alice.post("/matches", json!({"game": "chess", "invite": "bob"})).await.created();
    let id = text(&before["id"]);

    carol.join(id).await.refused("forbidden").naming("kept");
    carol.abort(id).await.refused("forbidden");
    bob.resign(id).await.refused("forbidden");

    assert_eq!(server.get(&format!("/matches/{id}")).await.ok(), before);
    for path in [LOBBY, "/matches?status=waiting&game=chess"] {
        assert_eq!(listed(&carol, path).await, [open.as_str()]);
    }
    assert!(listed(&carol, OWN).await.is_empty());
}

#[tokio::test]
async fn an_invitation_is_declined_or_withdrawn_by_aborting() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);

    for (player, seat, reason) in [(&alice, 0, "player"), (&bob, 1, "declined")] {
        let id = alice.create_match(json!({"game": "chess", "invite": "bob"})).await;

        assert_has(&player.abort(&id).await.ok()["aborted"], json!({"reason": reason, "seat": seat}));

        bob.join(&id).await.refused("not_in_progress");
        bob.abort(&id).await.refused("not_allowed");
        assert!(listed(&alice, OWN).await.is_empty() && listed(&bob, OWN).await.is_empty());
    }
}

#[tokio::test]
async fn inviting_oneself_or_nobody_makes_no_match() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let invite = async |name| alice.post("/matches", json!({"game": "chess", "invite": name})).await;

    invite("Alice").await.refused("invalid_request").naming("yourself");
    invite("nobody").await.refused("not_found").naming("player");

    assert!(listed(&alice, OWN).await.is_empty());
}

#[tokio::test]
async fn with_three_seats_one_is_kept_and_the_other_is_open() {
    let server = TestServer::start().await;
    let (ann, ben) = (server.player("ann").await, server.player("ben").await);
    let (cat, dan) = (server.player("cat").await, server.player("dan").await);
    let settings = json!({"game": "tic_tac_toe", "options": {"size": 5, "players": 3}, "invite": "ben"});
    let (first, second) = (ann.create_match(settings.clone()).await, ann.create_match(settings).await);

    assert_eq!(cat.join(&first).await.ok()["seats"][2]["player"]["name"], "cat");
    dan.join(&first).await.refused("forbidden");
    assert_has(&ben.join(&first).await.ok(), json!({"status": "in_progress", "seats": [{}, {"invited": null}, {}]}));

    assert!(listed(&dan, LOBBY).await.is_empty());
    ben.join(&second).await.ok();
    assert_eq!(listed(&dan, LOBBY).await, [second]);
}

#[tokio::test]
async fn an_unlisted_invitation_is_shown_to_its_two_players_alone() {
    let server = TestServer::start().await;
    let (alice, bob, carol) = (server.player("alice").await, server.player("bob").await, server.player("carol").await);
    let id = alice.create_match(json!({"game": "chess", "invite": "bob", "visibility": "unlisted"})).await;
    assert_eq!(listed(&bob, OWN).await, [id.as_str()]);

    bob.join(&id).await.ok();

    for path in ["/matches", "/matches?player=bob", "/matches?status=in_progress&player=alice"] {
        assert_eq!(listed(&bob, path).await, [id.as_str()]);
        assert!(listed(&carol, path).await.is_empty() && listed(&server, path).await.is_empty(), "{path}");
    }
}

#[tokio::test]
async fn ones_own_matches_are_the_unfinished_ones_newest_first_in_pages() {
    let server = TestServer::start().await;
    let finished = server.table("chess").await;
    finished.play(&FOOLS_MATE).await;
    let (alice, bob) = (&finished.alice, &finished.bob);
    let playing = Table::seat(bob, alice, json!({"game": "connect_four"})).await.id;
    let waiting = alice.create_match(json!({"game": "chess"})).await;
    bob.create_match(json!({"game": "chess"})).await;
    let invited = bob.create_match(json!({"game": "chess", "invite": "alice"})).await;

    let pages = Value::from(alice.pages("/me/matches?limit=2").await);

    assert_has(&pages, json!([[{"id": invited}, {"id": waiting}], [{"id": playing}]]));
    server.get(OWN).await.refused("unauthorized");
    alice.get("/me/matches?cursor=yesterday").await.refused("invalid_request").naming("cursor");
}

#[tokio::test]
async fn ones_own_matches_are_whole_and_up_to_date_across_kills() {
    let mut server = Process::start().await;
    let table = server.table("chess").await;

    for played in &FOOLS_MATE[..3] {
        let latest = json!([table.play(&[played]).await]);
        assert_eq!(table.bob.get(OWN).await.ok()["items"], latest);
        server.kill().await;
        server.restart().await;
        assert_eq!(table.bob.get(OWN).await.ok()["items"], latest);
    }

    table.play(&FOOLS_MATE[3..]).await;
    assert!(listed(&table.bob, OWN).await.is_empty());
}
