//! Secrets from files, the health probe and shell completions.

use std::fs;

use boardhall::{Config, Server};
use clap::Parser;
use serde_json::json;
use tempfile::{NamedTempFile, TempDir};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

use crate::harness::{Database, Process, Reply, TestServer, in_time};

const SECRETS: [&str; 4] = ["--admin-token", "--metrics-token", "--registration-code", "--database-url"];

fn file_of(contents: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    file
}

fn path(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

#[tokio::test]
async fn every_secret_is_read_from_its_file_however_an_editor_saved_it() {
    let database = Database::sqlite();
    let url = file_of(format!("{}\n", database.url()));
    let admin = file_of("\u{feff}admin-secret\r\n");
    let metrics = file_of("metrics-secret");
    let code = file_of("\u{feff}open sesame\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let config = Config::parse_from([
        "boardhall",
        "--listen=127.0.0.1:0",
        "--registration=code",
        &format!("--database-url-file={}", path(&url)),
        &format!("--admin-token-file={}", path(&admin)),
        &format!("--metrics-token-file={}", path(&metrics)),
        &format!("--registration-code-file={}", path(&code)),
    ]);
    let server = Server::start(config).await.unwrap();
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    let at = |path: &str| format!("http://{}{path}", server.address());

    Reply::to(http.post(at("/api/v1/players")).json(&json!({"name": "alice", "code": "open sesame"}))).await.created();
    Reply::to(http.get(at("/api/v1/admin/players")).bearer_auth("admin-secret")).await.ok();
    Reply::to(http.get(at("/metrics")).bearer_auth("metrics-secret")).await.expect_status(200);

    server.stop().await;
    assert!(database.holds(b"alice").await);
}

#[tokio::test]
async fn a_secret_file_that_cannot_be_used_is_refused_by_name() {
    let folder = TempDir::new().unwrap();
    let missing = folder.path().join("missing");
    let (blank, two_lines, huge) = (file_of("\u{feff} \r\n"), file_of("hunter2\nmore"), file_of("x".repeat(70_000)));
    let cases = [
        (missing.to_str().unwrap(), "cannot read"),
        (path(&blank), "is empty"),
        (path(&two_lines), "one line"),
        (path(&huge), "too long"),
    ];

    for flag in SECRETS.map(|secret| format!("{secret}-file")) {
        for (file, cause) in cases {
            let line = Process::refuses(&["--listen=127.0.0.1:0", &flag, file], cause).await;
            assert!(line.contains(&flag) && !line.contains("hunter2"), "{line}");
        }
    }
}

#[tokio::test]
async fn a_secret_given_in_both_forms_is_refused() {
    let file = file_of("hunter2");

    for flag in SECRETS {
        let arguments = ["--listen=127.0.0.1:0", flag, "hunter2", &format!("{flag}-file"), path(&file)];
        let line = Process::refuses(&arguments, "not both").await;
        assert!(line.contains(flag) && !line.contains("hunter2"), "{line}");
    }
}

#[tokio::test]
async fn backup_reads_the_database_url_from_a_file_and_an_empty_variable_is_not_given() {
    let database = Database::sqlite();
    let _server = Process::on(&database.url(), &[]).await;
    let url = file_of(database.url());
    let folder = TempDir::new().unwrap();

    for (copy, plain, file) in [("first.db", "", path(&url)), ("second.db", &database.url(), "")] {
        let mut command = Process::command();
        command.args(["backup", copy]).current_dir(&folder);
        command.env("BOARDHALL_DATABASE_URL", plain).env("BOARDHALL_DATABASE_URL_FILE", file);
        let output = in_time("the backup", command.output()).await.unwrap();

        assert!(output.status.success() && folder.path().join(copy).is_file(), "{output:?}");
    }
}

#[tokio::test]
async fn health_succeeds_for_a_ready_server_named_as_it_listens() {
    let server = TestServer::with_flags(&["--private"]).await;

    for host in ["127.0.0.1", "0.0.0.0"] {
        Process::succeeds(&["health", "--listen", &format!("{host}:{}", server.address().port())]).await;
    }
}

#[tokio::test]
async fn health_fails_on_any_answer_but_200() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let arguments = ["health", "--listen", &address];

    for (answer, cause) in [("HTTP/1.1 503 Service Unavailable\r\n\r\n", "answered 503"), ("", "did not answer")] {
        let answering = async {
            let (mut stream, _) = listener.accept().await.unwrap();
            let mut request = BufReader::new(&mut stream).lines();
            assert_eq!(request.next_line().await.unwrap().unwrap(), "GET /readyz HTTP/1.1");
            while request.next_line().await.unwrap().is_some_and(|line| !line.is_empty()) {}
            stream.write_all(answer.as_bytes()).await.unwrap();
        };
        tokio::join!(answering, Process::refuses(&arguments, cause));
    }
}

#[tokio::test]
async fn completions_know_the_flags_and_the_games_in_every_shell() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        let output = in_time("the script", Process::command().args(["completions", shell]).output()).await.unwrap();

        let script = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && script.contains("admin-token-file") && script.contains("chess"), "{shell}");
    }
    Process::refuses(&["completions", "cmd"], "bash").await;
}
