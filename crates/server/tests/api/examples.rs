//! The example clients, run as a reader would run them.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tokio::process::Command;

use crate::harness::{ADMIN_TOKEN, TestServer, array, assert_has, in_time, number, repository_file, text};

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

#[tokio::test]
#[ignore = "needs Python"]
async fn the_round_robin_pairs_every_bot_both_ways_and_prints_the_servers_results() {
    let server = TestServer::with_flags(&["--private", "--registration", "closed"]).await;
    let mut command = Command::new("python3");
    command.arg(repository_file("examples/round_robin.py")).arg(format!("http://{}", server.address()));
    command.args(["--tag", "week 1"]).env("BOARDHALL_ADMIN_TOKEN", ADMIN_TOKEN).env("no_proxy", "*");

    let output = in_time("the round robin", command.kill_on_drop(true).output()).await.unwrap();

    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let admin = server.admin();
    let matches = admin.pages("/matches?tag=week+1&status=completed").await.concat();
    let pairing = |played: &Value| [0, 1].map(|seat| text(&played["seats"][seat]["player"]["id"]).to_owned());
    assert_eq!((matches.len(), matches.iter().map(pairing).collect::<BTreeSet<_>>().len()), (12, 12));

    // The script counts matches; the players' own records are a second source.
    let mut standings = Vec::new();
    for player in array(&admin.get("/admin/players").await.ok()["items"]) {
        assert_has(player, json!({"bot": true, "ratings": {"connect_four": {"games": 6}}}));
        let [won, drawn, lost] =
            ["wins", "draws", "losses"].map(|count| number(&player["ratings"]["connect_four"][count]));
        let halves = 2 * won + drawn;
        let line = format!("{} {won} {drawn} {lost} {}.{}", text(&player["name"]), halves / 2, halves % 2 * 5);
        standings.push((-halves, line));
    }
    standings.sort();
    let printed = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<_> = printed.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(lines[0], "week 1 won drawn lost points");
    assert_eq!(lines[1..], standings.into_iter().map(|(_, line)| line).collect::<Vec<_>>());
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
