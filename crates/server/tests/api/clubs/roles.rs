//! What organisers and admins may do beyond the access table, and the log of it.

use serde_json::json;

use crate::harness::{TestServer, assert_has, each, text};

#[tokio::test]
async fn an_organiser_gains_nothing_through_an_account_that_they_made() {
    let server = TestServer::start().await;
    let organiser = server.staff("tutor", "organiser").await;
    let enrol = || organiser.post_once("/admin/players", "once", json!({"name": "ada"}));
    let kept = server.with_token(text(&enrol().await.created()["token"]));
    let slip = organiser.post_bytes("/admin/players/import", "name\nben").await.ok()["players"][0]["password"].take();
    server.admin().patch("/admin/players/ben", json!({"role": "organiser"})).await.ok();
    server.admin().patch("/admin/players/ada", json!({"role": "admin", "group": "7B"})).await.ok();

    enrol().await.refused("forbidden");
    kept.get("/admin/settings").await.refused("unauthorized");
    server.post("/sessions", json!({"name": "ben", "password": slip})).await.refused("unauthorized");
    organiser.patch("/admin/players/tutor", json!({"role": "admin"})).await.refused("forbidden");
    organiser.patch("/admin/players/ada", json!({"banned": true})).await.refused("forbidden");
    organiser.post("/admin/passwords", json!({"group": "7B"})).await.refused("not_found");
}

#[tokio::test]
async fn a_role_that_is_taken_away_is_gone_at_once() {
    let server = TestServer::start().await;
    let organiser = server.staff("tutor", "organiser").await;
    let cup =
        organiser.post("/tournaments", json!({"name": "Cup", "game": "chess", "format": "knockout"})).await.created();

    server.admin().patch("/admin/players/tutor", json!({"role": "player"})).await.ok();

    organiser.get("/admin/players").await.refused("forbidden");
    organiser.post(&format!("/tournaments/{}/cancel", text(&cup["id"])), json!({})).await.refused("forbidden");
}

#[tokio::test]
async fn an_organiser_is_a_player_like_any_other_in_their_own_game() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    server.admin().patch(&format!("/admin/players/{}", table.alice.id), json!({"role": "organiser"})).await.ok();

    table.alice.get(&table.path("/chat?channel=spectators")).await.refused("forbidden");
    table.alice.say(&table.id, "something rude").await.created();
    table.alice.delete(&format!("/admin{}", table.path("/chat/players/1"))).await.refused("forbidden");
    table.alice.post(&format!("/admin{}", table.path("/abort")), json!({})).await.refused("forbidden");
    table.alice.resign(&table.id).await.ok();
    table.alice.post(&format!("/admin{}", table.path("/void")), json!({})).await.refused("forbidden");
}

#[tokio::test]
async fn a_real_name_is_for_organisers_and_a_managed_account_stays_as_it_is() {
    let server = TestServer::start().await;
    let (organiser, ada) = (server.staff("tutor", "organiser").await, server.player("ada").await);
    let change = json!({"managed": true, "group": "7B", "real_name": "Ada Lovelace"});

    assert_has(&organiser.patch("/admin/players/ada", change.clone()).await.ok(), change);

    for path in ["/me", "/players/ada", "/me/export"] {
        assert!(!ada.get(path).await.expect_status(200).body.contains("Lovelace"), "{path}");
    }
    ada.patch("/me", json!({"name": "Head teacher"})).await.refused("forbidden");
    ada.delete("/me").await.refused("forbidden");
    assert_eq!(each(&organiser.get("/admin/players?search=lovel").await.ok()["items"], "name"), ["ada"]);
    assert_eq!(organiser.get("/admin/groups").await.ok()["items"], json!([{"name": "7B", "players": 1}]));
    assert_eq!(organiser.patch("/admin/players/ada", json!({"group": ""})).await.ok()["group"], json!(null));
}

#[tokio::test]
async fn the_audit_log_says_who_did_what_and_holds_no_secret() {
    let server = TestServer::start().await;
    let (organiser, table) = (server.staff("tutor", "organiser").await, server.table("chess").await);
    let change = json!({"muted": true, "password": "a secret password"});
    organiser.patch(&format!("/admin/players/{}", table.bob.id), change).await.ok();
    organiser.post(&format!("/admin{}", table.path("/abort")), json!({})).await.ok();
    organiser.post_bytes("/admin/players/import?dry_run=true", "name\ncy").await.ok();
    organiser.patch("/admin/players/nobody", json!({"muted": true})).await.refused("not_found");
    organiser.get("/admin/players.csv").await.expect_status(200);
    let cup =
        organiser.post("/tournaments", json!({"name": "Cup", "game": "chess", "format": "knockout"})).await.created();

    let log = server.admin().get("/admin/audit").await;

    let tutor = json!({"name": "tutor"});
    let expected = json!([
        {"action": "create_tournament", "actor": tutor, "subject_id": cup["id"]},
        {"action": "export_players", "actor": tutor},
        {"action": "stop_match", "actor": tutor, "subject_id": table.id},
        {"action": "change_player", "actor": tutor, "player": {"id": table.bob.id}, "detail": "muted: true, password"},
        {"action": "change_player", "actor": null, "player": tutor, "detail": "role: organiser"},
    ]);
    assert_has(&log.ok()["items"], expected);
    assert!(!log.body.contains("secret"));
}

#[tokio::test]
async fn only_a_groups_members_enter_its_tournament() {
    let server = TestServer::start().await;
    let (ada, ben) = (server.player("ada").await, server.player("ben").await);
    server.admin().patch("/admin/players/ada", json!({"group": "7B"})).await.ok();
    let cup = server.tournament(0, json!({"format": "knockout", "group": "7b"})).await;

    ada.post(&cup.path("/join"), json!({})).await.ok();
    ben.post(&cup.path("/join"), json!({})).await.refused("forbidden").naming("7b");
    cup.admin.post(&cup.path("/join"), json!({"player": "ben"})).await.refused("forbidden");
}
