//! The example clients, run as a reader would run them.

use serde_json::json;
use tokio::process::Command;

use crate::harness::{TestServer, assert_has, in_time, repository_file, text};

/// Runs an example to its end, and returns the name that it played under and its last line.
async fn run(server: &TestServer, interpreter: &str, flags: &[&str], file: &str) -> (String, String) {
    let mut command = Command::new(interpreter);
    command.args(flags).arg(repository_file(file)).arg(format!("http://{}", server.address()));
    let output = in_time(file, command.env("no_proxy", "*").kill_on_drop(true).output()).await.unwrap();
    assert!(output.status.success(), "{file}: {}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let parts = printed.strip_suffix('\n').and_then(|lines| lines.split_once(" is waiting for an opponent\n"));
    let (name, ending) = parts.unwrap_or_else(|| panic!("{file} printed {printed:?}"));
    (name.to_owned(), ending.to_owned())
}

#[tokio::test]
#[ignore = "needs Python and Node.js"]
async fn the_python_and_javascript_examples_meet_in_the_queue_and_play_a_whole_game() {
    let server = TestServer::unconfigured().await;

    let (python, javascript) = tokio::join!(
        run(&server, "python3", &[], "examples/play.py"),
        run(&server, "node", &["--experimental-websocket"], "examples/play.mjs"),
    );

    let matches = server.get("/matches").await.ok();
    assert_has(&matches["items"], json!([{"game": "connect_four", "status": "completed"}]));
    let played = &matches["items"][0];
    assert!(["line", "board_full"].contains(&played["result"]["reason"].as_str().unwrap()), "{played}");
    for (name, ending) in [python, javascript] {
        let seat = (0..2).find(|&seat| played["seats"][seat]["player"]["name"] == name).unwrap();
        let outcome = match played["result"]["scores"][seat].as_i64().unwrap() {
            1 => "won",
            0 => "drew",
            _ => "lost",
        };
        assert_eq!(ending, format!("match {}: {outcome}", text(&played["id"])));
    }
}
