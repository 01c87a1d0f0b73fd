//! How the browser client is served. Playing it is tested in a browser, under `web/tests/`.

use reqwest::Client;

use crate::harness::{Reply, TestServer, UNKNOWN_ID};

#[tokio::test]
async fn every_page_is_served_under_a_strict_policy_even_when_private() {
    let server = TestServer::with_flags(&["--private"]).await;

    for path in ["/", &format!("/m/{UNKNOWN_ID}"), "/p/alice", "/admin"] {
        let page = server.fetch(path).await;

        assert!(page.expect_status(200).header("content-type").starts_with("text/html"));
        let policy = page.header("content-security-policy");
        assert!(policy.contains("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
    }
}

#[tokio::test]
async fn a_file_is_compressed_and_not_sent_twice() {
    let server = TestServer::start().await;
    let get =
        || Client::builder().no_proxy().build().unwrap().get(format!("http://{}/assets/js/main.js", server.address()));

    let first = Reply::to(get().header("accept-encoding", "gzip")).await;

    assert_eq!(first.expect_status(200).header("content-encoding"), "gzip");
    Reply::to(get().header("if-none-match", first.header("etag"))).await.expect_status(304);
    Reply::to(get().header("if-none-match", "\"older\"")).await.expect_status(200);
}

#[tokio::test]
async fn nothing_outside_the_client_is_served() {
    let server = TestServer::start().await;

    for path in ["/assets/missing.js", "/assets/..%2F..%2FCargo.toml", "/assets/js"] {
        server.fetch(path).await.refused("not_found");
    }
}
