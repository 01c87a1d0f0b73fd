//! HTTPS with the operator's own certificate.

use std::fs;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::Role;

use crate::harness::{Certified, Process, Reply, TestServer, eventually, in_time, long_game, text, with_custom_piece};

async fn serve(certified: &Certified, more: &[&str]) -> (TestServer, String) {
    let flags = ["--tls-cert", &certified.certificate(), "--tls-key", &certified.key(), "--rate-limits=off"];
    let server = TestServer::launch(&[&flags, more].concat()).await;
    let site = format!("https://localhost:{}", server.address().port());
    (server, site)
}

#[tokio::test]
async fn requests_and_a_socket_with_long_frames_work_over_tls() {
    let certified = Certified::new();
    let ((_server, site), client) = (serve(&certified, &[]).await, certified.client());
    let post = async |path: &str, token: Option<&str>, body: Value| {
        let request = client.post(format!("{site}/api/v1{path}")).json(&body);
        Reply::to(token.into_iter().fold(request, |request, token| request.bearer_auth(token))).await.created()
    };
    let session = post("/players", None, json!({})).await;
    let (token, moves) = (text(&session["token"]), long_game(with_custom_piece(), 600));
    let made = post("/matches", Some(token), moves).await;

    let mut opening = client.get(format!("{site}/api/v1/ws")).bearer_auth(token);
    for (name, value) in [
        ("connection", "upgrade"),
        ("upgrade", "websocket"),
        ("sec-websocket-version", "13"),
        ("sec-websocket-key", "dGhlIHNhbXBsZSBub25jZQ=="),
    ] {
        opening = opening.header(name, value);
    }
    let upgraded = opening.send().await.unwrap().upgrade().await.unwrap();
    let mut socket = WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await;
    socket.send(Message::text(json!({"type": "watch", "match_id": made["id"]}).to_string())).await.unwrap();

    let snapshot = loop {
        if let Message::Text(frame) = in_time("the snapshot", socket.next()).await.unwrap().unwrap()
            && frame.contains(r#""snapshot""#)
        {
            break frame;
        }
    };
    assert!(snapshot.len() > 16 * 1024, "it fits the buffer of TLS");
    assert_eq!(serde_json::from_str::<Value>(&snapshot).unwrap()["match"]["ply"], 600);
}

#[tokio::test]
async fn plain_http_is_redirected_but_for_probes() {
    let certified = Certified::new();
    for (flags, site) in
        [(&[][..], None), (&["--public-url=https://club.example/chess/"], Some("https://club.example/chess"))]
    {
        let (server, own) = serve(&certified, flags).await;
        let get =
            async |path| Reply::to(certified.client().get(format!("{}{path}", own.replace("https", "http")))).await;

        let reply = get("/m/1?a=b").await;

        assert_eq!(reply.expect_status(308).header("location"), format!("{}/m/1?a=b", site.unwrap_or(&own)));
        server.fetch("/readyz").await.expect_status(200);
        get("/.well-known/acme-challenge/none").await.refused("not_found");
    }
}

#[tokio::test]
async fn a_renewed_certificate_is_picked_up_but_not_half_of_one() {
    let (certified, other) = (Certified::new(), Certified::new());
    let ((server, site), before) = (serve(&certified, &[]).await, [certified.client(), certified.client()]);
    // A client that has connected before would resume its session.
    let is_trusted_by = async |client: &reqwest::Client| client.get(format!("{site}/healthz")).send().await.is_ok();

    fs::copy(other.certificate(), certified.certificate()).unwrap();
    server.skip_seconds(6).await;
    assert!(is_trusted_by(&before[0]).await);

    certified.renew();
    eventually("the new certificate", async || {
        server.skip_seconds(1).await;
        is_trusted_by(&certified.client()).await
    })
    .await;
    assert!(!is_trusted_by(&before[1]).await);
}

#[tokio::test]
async fn a_mistake_in_the_flags_is_named() {
    let (certified, other) = (Certified::new(), Certified::new());
    let (certificate, key) = (certified.certificate(), certified.key());
    let refuses = async |flags: &[&str], cause| {
        let database = format!("--database-url=sqlite://{}", certified.file("db").display());
        Process::refuses(&[&["--listen=127.0.0.1:0", &database], flags].concat(), cause).await
    };

    refuses(&["--tls-cert", &certificate], "--tls-key").await;
    refuses(&["--tls-cert", "absent.pem", "--tls-key", &key], "absent.pem").await;
    refuses(&["--tls-cert", &key, "--tls-key", &certificate], "holds no certificate").await;
    refuses(&["--tls-cert", &certificate, "--tls-key", &other.key()], "is not the key of").await;
    refuses(&["--http-listen=127.0.0.1:0"], "needs --domain").await;
    assert!(!certified.file("db").exists());
}
