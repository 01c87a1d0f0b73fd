//! Reports and their evidence.

use serde_json::json;

use crate::harness::{TestServer, assert_has, eventually, text};

#[tokio::test]
async fn a_report_keeps_its_evidence_until_90_days_after_it_is_closed() {
    let server = TestServer::start().await;
    let (table, admin) = (server.table("chess").await, server.admin());
    table.bob.say(&table.id, "something rude").await.created();
    let body = json!({"player": table.bob.id, "match_id": table.id, "text": "He was rude"});
    let report = table.alice.post_once("/reports", "once", body.clone()).await.created();
    assert_eq!(table.alice.post_once("/reports", "once", body).await.created(), report);

    admin.delete(&format!("/admin{}", table.path("/chat/players/1"))).await.expect_status(204);
    table.bob.patch("/me", json!({"name": "innocent"})).await.ok();
    table.bob.delete("/me").await.expect_status(204);

    let chat = json!([{"player": {"name": "bob"}, "text": "something rude"}]);
    let expected =
        json!([{"player": {"name": "bob"}, "reporter": {"name": "alice"}, "text": "He was rude", "chat": chat}]);
    assert_has(&admin.get("/admin/reports?status=open").await.ok()["items"], expected.clone());
    let events = admin.get("/admin/events?types=report.created").await.ok();
    assert_has(&events["items"], json!([{"data": {"report": {"id": report["id"]}}}]));
    admin.patch(&format!("/admin/reports/{}", text(&report["id"])), json!({"status": "closed"})).await.ok();
    assert_eq!(admin.get("/admin/reports?status=open").await.ok()["items"], json!([]));
    assert_has(&admin.get("/admin/reports?status=closed").await.ok()["items"], expected);

    let age = async |days: i64| {
        server.database().query(&format!("UPDATE reports SET closed_at = closed_at - {}", days * 86_400_000)).await;
        server.database().query("UPDATE audit SET at = 0").await;
        eventually("a sweep", async || {
            server.skip_seconds(61).await;
            server.database().count("audit").await == 0
        })
        .await;
    };
    age(89).await;
    assert_eq!(server.database().count("evidence").await, 1);
    admin.patch("/admin/players/alice", json!({"muted": false})).await.ok();
    age(2).await;
    assert_eq!([server.database().count("reports").await, server.database().count("evidence").await], [0, 0]);
}

#[tokio::test]
async fn an_organiser_neither_sees_nor_closes_a_report_about_themselves() {
    let server = TestServer::start().await;
    let (organiser, ada) = (server.staff("tutor", "organiser").await, server.player("ada").await);
    let report = ada.post("/reports", json!({"player": "tutor", "text": "Unfair"})).await.created();

    assert_eq!(organiser.get("/admin/reports").await.ok()["items"], json!([]));
    let path = format!("/admin/reports/{}", text(&report["id"]));
    organiser.patch(&path, json!({"status": "closed"})).await.refused("not_found");
    assert_eq!(ada.get("/me/export").await.ok()["reports"], json!([]));
    organiser.delete("/admin/players/ada").await.expect_status(204);
    assert_eq!(server.admin().get("/admin/reports").await.ok()["items"][0]["reporter"]["name"], "ada");
}

#[tokio::test]
async fn reports_are_checked_and_limited() {
    let server = TestServer::start().await;
    let (ada, ben) = (server.player("ada").await, server.player("ben").await);
    ada.post("/reports", json!({"player": "ben", "text": " "})).await.refused("invalid_request");
    ada.post("/reports", json!({"player": "ben", "text": "x", "match_id": ben.id})).await.refused("not_found");

    for _ in 0..20 {
        ada.post("/reports", json!({"player": "ben", "text": "Again"})).await.created();
    }

    ada.post("/reports", json!({"player": "ben", "text": "Again"})).await.refused("not_allowed");
    assert_eq!(server.admin().pages("/admin/reports?limit=8").await.concat().len(), 20);
}
