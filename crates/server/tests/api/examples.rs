//! The example clients, run as a reader would run them.

use serde_json::{Value, json};
use tokio::process::Command;

use crate::harness::{ADMIN_TOKEN, TestServer, array, assert_has, in_time, repository_file, text};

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

#[cfg(unix)]
#[tokio::test]
async fn the_accounts_guide_leads_from_an_empty_server_to_the_ladder_it_describes() {
    let guide = std::fs::read_to_string(repository_file("docs/accounts.md")).unwrap();
    let mut blocks = guide.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let flags = blocks.next().unwrap().lines().find_map(|line| line.strip_prefix("boardhall ")).unwrap();
    let server = TestServer::with_flags(&flags.split(' ').collect::<Vec<_>>()).await;
    let (script, origin) = (blocks.collect::<String>(), "http://127.0.0.1:8080");
    assert_eq!(script.matches("://").count(), script.matches(origin).count());
    let mut shell = Command::new("sh");
    shell.args(["-euc", &script.replace(origin, &format!("http://{}", server.address()))]);
    shell.env("BOARDHALL_ADMIN_TOKEN", ADMIN_TOKEN).env("no_proxy", "*").kill_on_drop(true);

    let output = in_time("the guide's commands", shell.output()).await.unwrap();

    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    for reply in String::from_utf8(output.stdout).unwrap().lines().filter(|line| !line.is_empty()) {
        assert!(serde_json::from_str::<Value>(reply).unwrap().get("code").is_none(), "refused: {reply}");
    }
    let ladder = server.admin().get("/leaderboards/chess?provisional=true").await.ok();
    let places: Vec<_> = array(&ladder["items"])
        .iter()
        .map(|place| format!("{} at {}", text(&place["player"]["name"]), place["rating"]))
        .collect();
    assert!(guide.contains(&format!("lists {};", places.join(" and "))), "{places:?}");
}
