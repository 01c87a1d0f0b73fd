//! What holds on every route: lenient bodies, problem documents and CORS.

use reqwest::Method;
use serde_json::json;

use crate::harness::{Reply, TestServer};

#[tokio::test]
async fn a_body_is_json_whatever_its_content_type() {
    let server = TestServer::start().await;

    for (name, content_type) in [("curl", "application/x-www-form-urlencoded"), ("fetch", "text/plain")] {
        let request = server.request(Method::POST, "/api/v1/players");
        let request = request.header("content-type", content_type).body(json!({"name": name}).to_string());
        assert_eq!(Reply::to(request).await.created()["player"]["name"], name);
    }
}

#[tokio::test]
async fn a_body_may_be_empty_or_saved_by_a_windows_editor() {
    let server = TestServer::start().await;

    server.post_bytes("/players", "").await.created();
    let saved = server.post_bytes("/players", "\u{feff}{\r\n  \"name\": \"alice\"\r\n}\r\n").await;

    assert_eq!(saved.created()["player"]["name"], "alice");
}

#[tokio::test]
async fn null_means_absent() {
    let server = TestServer::start().await;
    let settings = json!({"game": "chess", "options": null, "rated": null, "seat": null, "visibility": null});
    let table = server.table_with(settings).await;

    let state = table.alice.post(&table.path("/moves"), json!({"move": "e4", "ply": null})).await.ok();

    assert_eq!(state["rated"], false);
}

#[tokio::test]
async fn a_wrong_or_unknown_field_is_refused_by_name() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    for (path, body, field) in [
        ("/players", json!({"nmae": "carol"}), "nmae"),
        ("/players", json!({"name": ["carol"]}), "name"),
        ("/matches", json!({"game": "chess", "rated": "yes"}), "rated"),
        ("/matches", json!({"game": "chess", "visibility": "secret"}), "visibility"),
        ("/queue", json!({"game": "chess", "ratde": true}), "ratde"),
        (&table.path("/moves"), json!({}), "move"),
        (&table.path("/moves"), json!({"move": "e4", "ply": -1}), "ply"),
        (&table.path("/chat"), json!({"text": "hi", "channel": "spectators"}), "channel"),
        (&table.path("/resign"), json!({"confirm": false}), "confirm"),
    ] {
        table.alice.post(path, body).await.refused("invalid_request").naming(field);
    }
}

#[tokio::test]
async fn a_body_that_is_not_a_json_object_is_refused() {
    let server = TestServer::start().await;
    let nested = "[".repeat(10_000);
    let bodies: [&[u8]; 7] =
        [b"{", b"name=alice", b"[]", b"[\"alice\"]", b"{} {}", b"{\"name\": \xff}", nested.as_bytes()];

    for body in bodies {
        server.post_bytes("/players", body).await.refused("invalid_request");
    }
}

#[tokio::test]
async fn a_body_may_be_64_kib_and_no_more() {
    let server = TestServer::start().await;
    let padded = |bytes: usize| "{}".to_owned() + &" ".repeat(bytes - 2);

    server.post_bytes("/players", padded(64 * 1024)).await.created();
    server.post_bytes("/players", padded(64 * 1024 + 1)).await.refused("too_large");
}

#[tokio::test]
async fn whatever_the_router_rejects_is_a_problem_document_too() {
    let server = TestServer::start().await;

    server.get("/nowhere").await.refused("not_found");
    server.fetch("/nowhere").await.refused("not_found");
    server.post("/nowhere", json!({})).await.refused("not_found");
    server.delete("/matches").await.problem(405);
    server.get("/ws").await.refused("invalid_request");
    server.get("/players/%ff").await.refused("not_found");
}

#[tokio::test]
async fn a_browser_app_on_another_origin_may_send_tokens_and_read_errors() {
    let server = TestServer::start().await;
    let from_app = |method: Method, path: &str| server.request(method, path).header("origin", "https://app.example");

    let preflight = from_app(Method::OPTIONS, "/api/v1/matches")
        .header("access-control-request-method", "POST")
        .header("access-control-request-headers", "authorization,content-type");
    let preflight = Reply::to(preflight).await;

    assert!((200..300).contains(&preflight.status), "{preflight:?}");
    let methods = preflight.header("access-control-allow-methods");
    assert!(methods == "*" || methods.contains("POST"), "{methods}");
    // Browsers do not let a `*` stand for `authorization`.
    let headers = preflight.header("access-control-allow-headers").to_lowercase();
    assert!(headers.contains("authorization") && headers.contains("content-type"), "{headers}");
    for (path, status) in [("/api/v1/matches", 200), ("/api/v1/me", 401), ("/api/v1/nowhere", 404)] {
        let reply = Reply::to(from_app(Method::GET, path)).await;
        assert_eq!(reply.expect_status(status).header("access-control-allow-origin"), "*");
    }
}
