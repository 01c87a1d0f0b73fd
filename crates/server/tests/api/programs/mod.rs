//! `boardhall contest` and `boardhall connect`, with shell scripts as the programs.

mod connect;
mod contest;
mod faults;

use std::fs;
use std::path::PathBuf;
use std::process::Output;

use serde_json::Value;
use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::harness::{Process, in_time, is_alive};

/// Writes the first legal move of `$turn`.
const ANSWER: &str = r#"rest=${turn#*\"legal_moves\":[\"}; echo "${rest%%\"*}""#;

/// A working folder with programs in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.program("first.sh", "ANSWER");
        folder
    }

    /// Adds a program that notes its id and its turns, and does `each_turn`, in which `ANSWER` makes a legal move.
    fn program(&self, name: &str, each_turn: &str) {
        let each_turn = each_turn.replace("ANSWER", ANSWER);
        let script =
            format!("echo $$ >> pids\nwhile read -r turn; do printf '%s\\n' \"$turn\" >> turns; {each_turn}\ndone\n");
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), script).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn json_lines(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// How many of the processes in `pids` are running.
    fn running(&self) -> usize {
        self.read("pids").lines().filter(|pid| is_alive(pid)).count()
    }

    /// The binary in this folder, with these words as its arguments.
    fn command(&self, words: &str) -> Command {
        let mut command = Process::command();
        command.current_dir(self.0.path()).args(words.split(' ')).env("no_proxy", "*").kill_on_drop(true);
        command
    }

    async fn run(&self, words: &str) -> Ran {
        let Output { status, stdout, stderr } = in_time(words, self.command(words).output()).await.unwrap();
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { succeeded: status.success(), out, err }
    }
}

struct Ran {
    succeeded: bool,
    out: String,
    err: String,
}

impl Ran {
    fn standings(&self) -> Value {
        assert!(self.succeeded, "{}", self.err);
        serde_json::from_str::<Value>(self.out.lines().last().unwrap()).unwrap()["standings"].take()
    }
}

/// As Ctrl-C does. Returns whether it then exited with success.
async fn interrupt(child: &mut Child) -> bool {
    Command::new("kill").args(["-INT", &child.id().unwrap().to_string()]).status().await.unwrap();
    in_time("it to stop", child.wait()).await.unwrap().success()
}
