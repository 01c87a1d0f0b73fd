//! What may be held open, for how long, and by which sites.

use reqwest::Method;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use super::{BEHIND_PROXY, handshake, rest_of, send_raw, status_on};
use crate::harness::{Client, TestServer, eventually};

async fn is_served(server: &Client) -> bool {
    server.request(Method::GET, "/healthz").send().await.is_ok_and(|response| response.status() == 200)
}

/// Announces a PGN file of the largest size. The status is 100 if the server is waiting for it.
async fn begin_upload(server: &Client, address: &str) -> (TcpStream, u16) {
    let headers = format!("x-forwarded-for: {address}\r\ncontent-length: 5242880\r\nexpect: 100-continue");
    let mut connection = send_raw(server, &format!("POST /api/v1/pgn HTTP/1.1\r\n{headers}\r\n\r\n")).await;
    let status = status_on(&mut connection).await;
    (connection, status)
}

#[tokio::test]
async fn sockets_polls_and_streams_share_the_places_of_an_address_and_give_them_back() {
    let server = TestServer::launch(&["--max-waits-per-address=1"]).await;
    let table = server.table("chess").await;
    let path = table.path(&format!("?after={}&wait=50", table.state().await["seq"]));
    let is_free = async || server.get(&table.path("?after=0&wait=1")).await.status == 200;

    let stream = format!("GET /api/stream/event HTTP/1.1\r\nauthorization: Bearer {}", table.alice.token);
    for request in [format!("GET /api/v1{path} HTTP/1.1"), format!("HEAD /api/v1{path} HTTP/1.1"), stream] {
        let waiting = send_raw(&server, &format!("{request}\r\n\r\n")).await;
        // A round trip lets the server read what was sent before it.
        table.state().await;
        assert_eq!(handshake(&server, None).await, 429, "{request}");
        drop(waiting);
        eventually("the place to be free", is_free).await;
    }

    let socket = server.socket().await;
    table.bob.get(&path).await.refused("rate_limited").naming("sockets and polls");
    table.play(&["e4"]).await;
    drop(socket);
    eventually("the socket's place to be free", is_free).await;
}

#[tokio::test]
async fn a_connection_past_either_cap_is_told_why_and_a_socket_counts_until_it_closes() {
    for (flag, status, code) in
        [("--max-connections-per-address=1", 429, "rate_limited"), ("--max-connections=1", 503, "unavailable")]
    {
        let server = TestServer::launch(&[flag]).await;
        let mut socket = server.socket().await;
        socket.ping().await.ok();

        let mut extra = send_raw(&server, "").await;
        assert_eq!(status_on(&mut extra).await, status);
        assert!(rest_of(&mut extra).await.contains(code));

        drop(socket);
        eventually("the place to be free", async || is_served(&server).await).await;
    }
}

#[tokio::test]
async fn a_trusted_proxy_may_hold_more_connections_than_an_address() {
    let server = TestServer::launch(&[BEHIND_PROXY, "--max-connections-per-address=1"]).await;
    let _socket = server.socket().await;

    assert!(is_served(&server).await);
}

#[tokio::test]
async fn pgn_uploads_at_once_are_capped_for_an_address_and_for_the_server() {
    let server = TestServer::launch(&[BEHIND_PROXY, "--request-rate=100000"]).await;
    let mut uploads = Vec::new();
    for address in ["192.0.2.1", "192.0.2.2", "192.0.2.3", "192.0.2.4"] {
        for expected in [100, 100, 100, 429] {
            let (connection, status) = begin_upload(&server, address).await;
            assert_eq!(status, expected, "{address}");
            uploads.push(connection);
        }
    }

    assert_eq!(begin_upload(&server, "192.0.2.5").await.1, 503);

    drop(uploads);
    eventually("room for a file", async || begin_upload(&server, "192.0.2.1").await.1 == 100).await;
}

#[tokio::test]
async fn headers_or_a_body_that_stop_coming_are_given_up_on() {
    let server = TestServer::start().await;

    let mut headers = send_raw(&server, "GET /api/v1/games HTTP/1.1\r\nhost: ").await;
    let (answer, waited) = server.outwait(rest_of(&mut headers)).await;
    assert_eq!(answer, "");
    assert!(waited >= 29, "hung up after {waited} s");

    let mut body = send_raw(&server, "POST /api/v1/players HTTP/1.1\r\ncontent-length: 20\r\n\r\n{").await;
    let (answer, _) = server.outwait(rest_of(&mut body)).await;
    assert!(answer.starts_with("HTTP/1.1 400") && answer.contains("within 30 s"), "{answer}");
}

#[tokio::test]
async fn endless_headers_and_a_huge_declared_body_are_refused_without_waiting_for_the_rest() {
    let server = TestServer::start().await;

    let mut headers = send_raw(&server, &format!("{:x<32768}", "GET / HTTP/1.1\r\nx-filler: ")).await;
    let mut body = send_raw(&server, "POST /api/v1/players HTTP/1.1\r\ncontent-length: 9999999999\r\n\r\n").await;

    assert_eq!(status_on(&mut headers).await, 431);
    assert_eq!(status_on(&mut body).await, 413);
}

#[tokio::test]
async fn only_the_listed_origins_and_the_servers_own_may_read_replies_or_open_sockets() {
    let server = TestServer::with_flags(&["--allowed-origins=https://Club.example:443/, http://localhost:3000"]).await;
    let own = format!("http://{}", server.address());

    for (origin, is_listed, socket_status) in [
        ("https://club.example", true, 101),
        ("http://localhost:3000", true, 101),
        (&own, false, 101),
        ("https://club.example.net", false, 403),
        ("null", false, 403),
    ] {
        let asking = |method, path| server.request(method, path).header("origin", origin);
        let preflight = asking(Method::OPTIONS, "/api/v1/players").header("access-control-request-method", "POST");
        for request in [asking(Method::GET, "/api/v1/games"), preflight] {
            let response = request.send().await.unwrap();
            let allowed = response.headers().get("access-control-allow-origin").map(|value| value.to_str().unwrap());
            assert_eq!(allowed, is_listed.then_some(origin));
        }
        let upgrade =
            (asking(Method::GET, "/api/v1/ws").header("connection", "upgrade").header("upgrade", "websocket"))
                .header("sec-websocket-version", "13")
                .header("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA==");
        assert_eq!(upgrade.send().await.unwrap().status(), socket_status, "{origin}");
    }
}

#[tokio::test]
async fn a_default_port_in_the_host_header_is_no_other_origin() {
    let server = TestServer::with_flags(&["--allowed-origins=https://other.example"]).await;

    for (host, status) in [("club.example:443", 101), ("Club.example", 101), ("club.example:8443", 403)] {
        let upgrade =
            (server.request(Method::GET, "/api/v1/ws").header("host", host).header("origin", "https://club.example"))
                .header("connection", "upgrade")
                .header("upgrade", "websocket")
                .header("sec-websocket-version", "13")
                .header("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA==");
        assert_eq!(upgrade.send().await.unwrap().status(), status, "{host}");
    }
}

#[tokio::test]
async fn a_full_server_answers_its_probes_however_many_wait() {
    let server = TestServer::with_flags(&["--max-connections=1"]).await;
    let _socket = server.socket().await;
    let mut waiting = Vec::new();
    for _ in 0..40 {
        waiting.push(send_raw(&server, "").await);
    }

    for probe in ["/healthz", "/readyz", "/metrics"] {
        server.admin().fetch(probe).await.expect_status(200);
    }
    server.get("/games").await.refused("unavailable").naming("as many connections");
}

#[tokio::test]
async fn a_connection_idles_for_longer_than_a_balancers_but_a_second_request_cannot_dawdle() {
    const REQUEST: &str = "HEAD /healthz HTTP/1.1\r\n\r\n";
    for (flags, more, seconds) in [(&[][..], "", 620), (&["--idle-seconds=90"], "", 90), (&[], "GET /heal", 30)] {
        let server = TestServer::launch_alone(flags).await;
        let mut connection = send_raw(&server, REQUEST).await;
        assert_eq!(status_on(&mut connection).await, 200);
        connection.write_all(more.as_bytes()).await.unwrap();
        server.skip_seconds(0).await;

        server.skip_seconds(seconds - 10).await;
        let (_, waited) = server.outwait(rest_of(&mut connection)).await;

        assert!((5..=12).contains(&waited), "{flags:?} {more:?}: {waited}");
    }
}
