//! A round robin, its table, and what it saves.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;

use super::Folder;
use crate::harness::{array, assert_has, each, repository_file};

#[tokio::test]
async fn a_folder_of_programs_becomes_a_table() {
    let folder = Folder::new();
    folder.program("class/ann.SH", "ANSWER");
    folder.program("class/ben/main.sh", "[ -e helper.sh ] || exit 1; ANSWER");
    folder.program("class/ben/helper.sh", "exit 1");
    fs::write(folder.path("class/README.txt"), "Week 1").unwrap();

    let ran = folder.run("contest Connect-Four --games 4 --move-ms 9000 --json class bot:3").await;

    // Whoever starts wins when both always take the leftmost column.
    let halves = json!({"points": 2.0, "wins": 2, "draws": 0, "losses": 6, "faults": 0});
    assert_has(&ran.standings(), json!([{"name": "bot:3", "points": 8.0, "wins": 8}, halves, halves]));
    let rows: Vec<_> = ran.out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).collect();
    assert_eq!(rows[0], ["#", "Program", "Points", "Won", "Drawn", "Lost", "Faults", "Rating", "±", "1", "2", "3"]);
    assert_eq!((&rows[1][..3], &rows[1][9..]), (&["1", "bot:3", "8"][..], &["·", "4", "4"][..]));
    assert!(ran.err.contains("skipped class/README.txt") && ran.err.contains("12 of 12 games"), "{}", ran.err);
    assert_eq!(folder.json_lines("contest-1/games.jsonl").len(), 12);
    assert!(ran.out.starts_with(&folder.read("contest-1/table.txt")) && ran.out.contains(" ben "));
    assert_eq!(folder.run("replay contest-1").await.out.lines().count(), 12);
}

#[tokio::test]
async fn a_turn_is_one_line_with_the_whole_game() {
    let folder = Folder::new();

    let ran =
        folder.run("contest tic_tac_toe --size 4 --connect 3 --games 1 --move-ms 9000 --json first.sh first.sh").await;

    assert_eq!(each(&ran.standings(), "name").into_iter().collect::<BTreeSet<_>>(), ["first.sh", "first.sh#2"].into());
    let turn = &folder.json_lines("turns")[1];
    let keys = ["board", "game", "legal_moves", "moves", "options", "position", "remaining_ms", "seat"];
    assert_eq!(turn.as_object().unwrap().keys().map(String::as_str).collect::<BTreeSet<_>>(), keys.into());
    assert_has(
        turn,
        json!({"game": "tic_tac_toe", "options": {"size": 4}, "seat": 1, "moves": ["0,0"], "remaining_ms": 9000}),
    );
    assert_eq!((&turn["board"][0], array(&turn["legal_moves"]).len()), (&json!(["X", null, null, null]), 15));
}

#[tokio::test]
async fn a_seed_settles_the_openings_and_each_is_played_from_both_sides() {
    let folder = Folder::new();
    let openings = async |seed: u8, out: &str| {
        let words =
            format!("contest connect_four --games 4 --opening-moves 5 --seed {seed} --out {out} bot:1 first.sh");
        assert!(folder.run(&words).await.succeeded);
        let mut games = folder.json_lines(&format!("{out}/games.jsonl"));
        games.sort_by_key(|game| game["number"].as_u64());
        assert_ne!(games[0]["players"], games[1]["players"]);
        games.iter().map(|game| array(&game["moves"])[..5].to_vec()).collect::<Vec<_>>()
    };

    let (first, again, other) = (openings(7, "a").await, openings(7, "b").await, openings(8, "c").await);

    assert!(first[0] == first[1] && first[2] == first[3] && first[0] != first[2]);
    assert!(first == again && first != other);
}

#[tokio::test]
async fn a_saved_game_is_replayed_and_chess_is_saved_as_pgn() {
    let folder = Folder::new();
    folder.program("white.sh", r#"case $turn in *'"moves":[]'*) echo f3 ;; *) echo '"g2g4"' ;; esac"#);
    folder.program("black.sh", r#"case $turn in *g2g4*) echo Qh4 ;; *) printf '\r\n e5 \r\n' ;; esac"#);

    assert!(folder.run("contest chess --games 1 --move-ms 9000 white.sh black.sh").await.succeeded);

    let pgn = folder.read("contest-1/games.pgn");
    assert!(pgn.contains("[White \"white.sh\"]") && pgn.contains("1. f3 e5 2. g4 Qh4# 0-1"), "{pgn}");
    let replayed = folder.run("replay contest-1 1").await.out;
    for expected in ["4. black.sh: Qh4#", "white.sh 0-1 black.sh (checkmate)", "#line=0+f2f3+e7e5+g2g4+d8h4"] {
        assert!(replayed.contains(expected), "{replayed}");
    }
    assert!(folder.run("replay contest-1 2").await.err.contains("has no game 2"));
}

#[tokio::test]
async fn programs_with_one_file_name_are_told_apart_by_their_folders() {
    let folder = Folder::new();
    for name in ["ann/bot.sh", "ben/bot.sh"] {
        folder.program(name, "exit 1");
    }

    let standings = folder.run("contest tic_tac_toe --json ann/bot.sh ben/bot.sh").await.standings();

    assert_eq!(each(&standings, "name"), ["ann/bot.sh", "ben/bot.sh"]);
    assert!(folder.read("contest-1/faults/ben_bot.sh.txt").contains("crashed"));
}

#[tokio::test]
async fn a_mistake_in_the_command_is_named_before_anything_runs() {
    let folder = Folder::new();
    fs::write(folder.path("notes"), "").unwrap();
    fs::create_dir(folder.path("old")).unwrap();
    fs::write(folder.path("old/games.jsonl"), "kept").unwrap();

    for (words, cause) in [
        ("go first.sh bot:1", "unknown game"),
        ("chess first.sh", "at least two"),
        ("chess first.sh absent.py", "absent.py: there is no such program"),
        ("chess first.sh notes", "chmod +x"),
        ("chess first.sh bot:6", "bot:1 to bot:5"),
        ("chess --games 0 first.sh bot:1", "--games"),
        ("connect_four first.sh uci:first.sh", "UCI is only for"),
        ("tic_tac_toe --size 7 --players 3 first.sh bot:1", "two seats"),
        ("tic_tac_toe --opening-moves 9 first.sh bot:1", "does not last"),
        ("chess --out old first.sh bot:1", "holds a contest already"),
    ] {
        let ran = folder.run(&format!("contest {words}")).await;
        assert!(!ran.succeeded && ran.err.contains(cause), "{words}: {}", ran.err);
    }
    assert_eq!((folder.read("pids").as_str(), folder.read("old/games.jsonl").as_str()), ("", "kept"));
    assert!(!folder.path("contest-1").exists());
}

#[tokio::test]
#[ignore = "needs Python and Node"]
async fn the_starters_play_every_game_even_as_saved_on_windows() {
    let folder = Folder::new();
    for name in ["starter.py", "starter.mjs"] {
        let starter = fs::read_to_string(repository_file("examples/starters").join(name)).unwrap();
        fs::write(folder.path(name), starter.replace('\n', "\r\n")).unwrap();
    }
    for game in ["chess", "connect_four", "tic_tac_toe"] {
        let ran = folder.run(&format!("contest {game} --move-ms 9000 --json starter.py starter.mjs")).await;
        assert_has(&ran.standings(), json!([{"faults": 0}, {"faults": 0}]));
    }
}
