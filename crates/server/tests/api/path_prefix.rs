//! A server under a path of a larger site, whether or not the proxy passes that path on.

use serde_json::json;

use crate::harness::{Certified, Reply, TestServer, UNKNOWN_ID};

#[tokio::test]
async fn pages_links_and_redirects_stay_under_the_path() {
    let server = TestServer::with_flags(&["--public-url", "https://school.example/chess/"]).await;
    let token = server.player("alice").await.token.clone();
    let client = Certified::new().client();

    for passed_on in ["", "/chess"] {
        let url = |path: &str| format!("http://{}{passed_on}{path}", server.address());
        let get = async |path: &str| Reply::to(client.get(url(path))).await;

        let page = get("").await.body;
        assert!(page.contains(r#"src="/chess/assets/js/main.js""#) && !page.contains(r#""/assets"#), "{page}");
        get("/assets/js/main.js").await.expect_status(200);
        assert_eq!(get("/docs").await.header("location"), "/chess/docs/");
        assert_eq!(get(&format!("/{UNKNOWN_ID}")).await.header("location"), format!("/chess/m/{UNKNOWN_ID}"));
        assert!(get("/openapi.yaml").await.body.ends_with("\nservers:\n- url: /chess\n"));
        let create = client.post(url("/api/v1/matches")).bearer_auth(&token).json(&json!({"game": "chess"}));
        Reply::to(create).await.created();
    }
    server.fetch("/chessboard").await.refused("not_found");
}
