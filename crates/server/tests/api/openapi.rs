//! The API reference: generated from the code, committed, and served.

use std::fs;

use crate::harness::{Process, TestServer, repository_file};

#[test]
fn the_committed_file_matches_the_code() {
    let committed = fs::read_to_string(repository_file("openapi.yaml")).unwrap();

    assert!(committed == boardhall::openapi_yaml(), "openapi.yaml is out of date; run scripts/generate.sh");
}

#[tokio::test]
async fn the_server_and_the_command_line_give_the_same_document() {
    let server = TestServer::start().await;

    let served = server.fetch("/openapi.yaml").await;
    let printed = Process::command().arg("openapi").output().await.unwrap();

    assert!(served.expect_status(200).body.contains("/api/v1/matches/{id}/moves"));
    assert!(served.body == boardhall::openapi_yaml());
    assert!(printed.status.success() && printed.stdout == served.body.as_bytes());
}

#[tokio::test]
async fn the_sockets_description_is_committed_printed_and_served() {
    let committed = fs::read_to_string(repository_file("asyncapi.yaml")).unwrap();
    let printed = Process::command().arg("asyncapi").output().await.unwrap();

    assert!(printed.stdout == committed.as_bytes(), "asyncapi.yaml is out of date; run scripts/generate.sh");
    assert!(TestServer::start().await.fetch("/asyncapi.yaml").await.body == committed);
}

#[tokio::test]
async fn the_docs_page_loads_everything_from_the_server_itself() {
    let server = TestServer::start().await;

    let page = server.fetch("/docs").await;

    assert!(page.expect_status(200).header("content-type").starts_with("text/html"));
    let links = ["src=\"", "href=\""].into_iter().flat_map(|start| page.body.split(start).skip(1));
    let assets: Vec<&str> = links.filter_map(|rest| rest.split('"').next()).collect();
    assert!(assets.iter().any(|asset| asset.ends_with(".js")), "{}", page.body);
    for asset in assets {
        assert!(!asset.contains("//"), "{asset} is on another host");
        let path = if asset.starts_with('/') { asset.to_owned() } else { format!("/docs/{asset}") };
        server.fetch(&path).await.expect_status(200);
    }
}
