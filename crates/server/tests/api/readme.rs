//! The README's example, run as written.

use std::os::unix::fs::symlink;
use std::{env, fs};

use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use crate::harness::{TestServer, assert_has, each, in_time, repository_file, text};

const DEFAULT_ORIGIN: &str = "http://127.0.0.1:8080";

/// The first fenced block in this language that holds `wanted`.
fn code_block<'a>(markdown: &'a str, language: &str, wanted: &str) -> &'a str {
    let mut blocks = markdown.split("```").filter_map(|block| block.strip_prefix(language));
    blocks.find(|block| block.contains(wanted)).expect("the README lacks its example")
}

/// A directory for `PATH` that holds these programs and no others.
fn toolbox(programs: &[&str]) -> TempDir {
    let (toolbox, path) = (TempDir::new().unwrap(), env::var_os("PATH").unwrap());
    for program in programs {
        let found = env::split_paths(&path).map(|folder| folder.join(program)).find(|file| file.is_file());
        let found = found.unwrap_or_else(|| panic!("{program} is not installed"));
        symlink(found, toolbox.path().join(program)).unwrap();
    }
    toolbox
}

#[tokio::test]
async fn the_curl_lines_play_the_moves_and_print_the_board_shown() {
    let readme = fs::read_to_string(repository_file("README.md")).unwrap();
    let server = TestServer::unconfigured().await;
    let script = code_block(&readme, "sh\n", "curl");
    assert_eq!(script.matches("://").count(), script.matches(DEFAULT_ORIGIN).count());
    let script = script.replace(DEFAULT_ORIGIN, &format!("http://{}", server.address()));
    let toolbox = toolbox(&["sh", "curl", "sed"]);

    let mut shell = Command::new(toolbox.path().join("sh"));
    shell.args(["-euc", &script]).env_clear().env("PATH", toolbox.path()).kill_on_drop(true);
    let output = in_time("the example", shell.output()).await.unwrap();

    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.trim_end(), code_block(&readme, "text\n", "").trim_end());
    let matches = server.get("/matches").await.ok();
    assert_has(&matches["items"], json!([{"game": "chess", "status": "in_progress"}]));
    let state = server.get(&format!("/matches/{}", text(&matches["items"][0]["id"]))).await.ok();
    assert_eq!(each(&state["moves"], "notation"), ["e4", "e5", "Nf3"]);
}
