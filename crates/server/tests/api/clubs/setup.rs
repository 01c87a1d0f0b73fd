//! The links that make an admin.

use serde_json::json;

use crate::harness::{Database, Process, Reply, assert_has, each, text};

fn code_in(output: &str) -> Option<String> {
    output.rsplit_once("/setup#").map(|(_, rest)| rest.split_whitespace().next().unwrap().to_owned())
}

async fn claim(server: &Process, code: &str, name: &str, existing: bool) -> Reply {
    server
        .post("/setup", json!({"code": code, "name": name, "password": "a long password", "existing": existing}))
        .await
}

#[tokio::test]
async fn the_link_in_the_start_up_output_makes_the_first_admin_once() {
    let database = Database::create().await;
    let mut server = Process::unclaimed(&database.url()).await;
    let earlier = code_in(&server.greeting).unwrap();
    server.kill().await;
    server.restart().await;
    let code = code_in(&server.greeting).unwrap();
    server.get("/admin/players").await.refused("not_found");
    for guess in ["", "00000000000000000000000000000000"] {
        claim(&server, guess, "Mallory", false).await.refused("forbidden");
    }
    let too_short = json!({"code": code, "name": "Ms Hall", "password": "short"});
    server.post("/setup", too_short).await.refused("invalid_request");

    let (one, other) = tokio::join!(claim(&server, &code, "Ms Hall", false), claim(&server, &code, "Mr Hill", false));

    let (won, lost) = if one.status == 200 { (one, other) } else { (other, one) };
    lost.refused("forbidden");
    claim(&server, &earlier, "Mallory", false).await.refused("forbidden");
    let admin = server.with_token(text(&won.ok()["token"]));
    assert_has(&admin.get("/admin/players").await.ok()["items"], json!([{"role": "admin"}]));
    assert_eq!(each(&admin.get("/admin/audit").await.ok()["items"], "action"), ["claim_admin"]);
    server.get("/admin/players").await.refused("unauthorized");
    admin.delete("/me").await.refused("not_allowed").naming("only admin");
    let own = format!("/admin/players/{}", text(&won.ok()["player"]["id"]));
    for change in [json!({"role": "player"}), json!({"banned": true})] {
        admin.patch(&own, change).await.refused("not_allowed");
    }
    server.kill().await;
    server.restart().await;
    assert_eq!(code_in(&server.greeting), None);
}

#[tokio::test]
async fn a_command_lets_a_locked_out_admin_back_in_while_the_server_runs() {
    let database = Database::create().await;
    let server = Process::on(&database.url(), &[]).await;
    assert_eq!(code_in(&server.greeting), None);
    let old = server.staff("Ms Hall", "admin").await;
    let output = Process::command().args(["admin-link", "--database-url", &database.url()]).output().await.unwrap();
    let code = code_in(&String::from_utf8(output.stdout).unwrap()).unwrap();

    claim(&server, &code, "ms hall", false).await.refused("name_taken");
    assert_has(&claim(&server, &code, "ms hall", true).await.ok()["player"], json!({"id": old.id, "role": "admin"}));

    old.get("/me").await.refused("unauthorized");
    server.post("/sessions", json!({"name": "Ms Hall", "password": "a long password"})).await.created();
    claim(&server, &code, "Another", false).await.refused("forbidden");
    Process::refuses(&["admin-link", "--database-url", &Database::sqlite().url()], "no such file").await;
}
