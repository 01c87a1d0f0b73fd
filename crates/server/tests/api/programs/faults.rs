//! Each way in which a program can misbehave.

use std::process::Stdio;

use serde_json::json;

use super::{Folder, interrupt};
use crate::harness::{assert_has, eventually};

/// Plays a program that does `each_turn` against a sound one, and checks how it loses and what its author is told.
async fn assert_loses(each_turn: &str, cause: &str, told: &[&str]) {
    let folder = Folder::new();
    folder.program("bad.sh", each_turn);
    // The sound one is a built-in bot, which is never late, however busy the machine is.
    let limit = if cause == "timed_out" { "--move-ms 100 --start-ms 1500" } else { "--move-ms 9000" };

    let ran = folder.run(&format!("contest connect_four {limit} --json bad.sh bot:1")).await;

    assert_has(&ran.standings(), json!([{"name": "bot:1", "wins": 2}, {"name": "bad.sh", "losses": 2, "faults": 2}]));
    assert_has(&json!(folder.json_lines("contest-1/games.jsonl")), json!([{"cause": cause}, {"cause": cause}]));
    for report in [ran.err, folder.read("contest-1/faults/bad.sh.txt")] {
        for expected in told.iter().chain([&cause, &"position: "]) {
            assert!(report.contains(expected), "no {expected:?} in {report}");
        }
        assert!(report.len() < 20_000 && !report.contains('\x1b'));
    }
    assert_eq!(folder.running(), 0);
}

#[tokio::test]
async fn it_crashes() {
    assert_loses("echo 'IndexError: 7' >&2; exit 3", "crashed", &["exit status: 3", "IndexError: 7"]).await;
}

#[tokio::test]
async fn it_is_killed_by_a_signal() {
    assert_loses("kill -SEGV $$", "crashed", &["SIGSEGV"]).await;
}

#[tokio::test]
async fn it_is_killed_for_want_of_memory() {
    assert_loses("kill -KILL $$", "crashed", &["SIGKILL"]).await;
}

#[tokio::test]
async fn it_exits_after_one_move() {
    assert_loses("ANSWER; exit", "crashed", &["exit status: 0"]).await;
}

#[tokio::test]
async fn it_closes_its_output_and_runs_on() {
    assert_loses("exec >&-; sleep 60", "crashed", &["closed"]).await;
}

#[tokio::test]
async fn it_hangs_and_ignores_requests_to_stop() {
    assert_loses("trap '' TERM INT; echo thinking >&2; sleep 60", "timed_out", &["thinking", "it wrote: nothing"])
        .await;
}

#[tokio::test]
async fn it_never_ends_its_line() {
    assert_loses("printf 3", "timed_out", &["it wrote: \"3\""]).await;
}

#[tokio::test]
async fn it_plays_illegally() {
    assert_loses("echo 9", "illegal_move", &["it wrote: \"9\""]).await;
}

#[tokio::test]
async fn it_writes_what_is_not_text_and_what_a_terminal_would_obey() {
    assert_loses(r"printf '\033[2J' >&2; printf '\377\033[2J\n'", "illegal_move", &["it wrote"]).await;
}

#[tokio::test]
async fn it_writes_more_than_its_move() {
    assert_loses(r"printf '3\n4\n'", "illegal_move", &["more than one line", "it wrote: \"4\""]).await;
}

#[tokio::test]
async fn it_floods_its_output() {
    for flood in ["head -c 9000000 /dev/zero", "yes '' | head -c 9000000"] {
        assert_loses(flood, "illegal_move", &["flooded"]).await;
    }
}

#[tokio::test]
async fn it_floods_its_error_output_of_which_the_end_is_kept() {
    assert_loses("yes noise | head -c 3000000 >&2; echo last words >&2; exit 1", "crashed", &["last words"]).await;
}

#[tokio::test]
async fn it_cannot_be_started() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    std::fs::write(folder.path("broken"), "#!/no/such/interpreter\n").unwrap();
    std::fs::set_permissions(folder.path("broken"), PermissionsExt::from_mode(0o755)).unwrap();

    let ran = folder.run("contest tic_tac_toe --json broken bot:1").await;

    assert_has(&ran.standings()[1], json!({"name": "broken", "faults": 2}));
    assert!(ran.err.contains("crashed: ./broken could not be started"), "{}", ran.err);
}

/// Starts a child in its own process group, and on Linux one that leaves that group.
const LEAVE_CHILDREN: &str =
    "sleep 60 & echo $! >> pids; if [ -d /proc/self/task ]; then setsid sleep 60 & echo $! >> pids; fi";

#[tokio::test]
async fn what_it_has_started_ends_with_its_game() {
    let folder = Folder::new();
    // In its second game it fails if anything of its first is left.
    let check = "for pid in $(cat earlier); do if kill -0 $pid; then exit 1; fi; done";
    folder.program(
        "parent.sh",
        &format!("[ -n \"$seen\" ] || {{ seen=1; grep -v ^$$$ pids > earlier; {check}; {LEAVE_CHILDREN}; }}; ANSWER"),
    );

    let ran = folder.run("contest connect_four --jobs 1 --move-ms 9000 --json parent.sh bot:2").await;

    assert_has(&ran.standings(), json!([{"faults": 0}, {"faults": 0}]));
    assert!(folder.read("earlier").lines().count() >= 2);
    assert_eq!(folder.running(), 0);
}

#[tokio::test]
async fn ctrl_c_ends_every_program_and_its_children() {
    let folder = Folder::new();
    folder.program("slow.sh", &format!("{LEAVE_CHILDREN}; echo > ready; sleep 60"));
    let mut command = folder.command("contest chess --jobs 1 --move-ms 50000 slow.sh first.sh");
    let mut contest = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the program to start", async || folder.path("ready").exists()).await;
    assert!(folder.running() >= 2);

    assert!(!interrupt(&mut contest).await);

    eventually("every program to end", async || folder.running() == 0).await;
}
