//! A program on a server.

use std::fs::File;

use serde_json::{Value, json};
use tokio::process::Child;

use super::{Folder, interrupt};
use crate::harness::{Player, Process, Table, TestServer, array, assert_has, eventually, in_time, number, text};

impl Folder {
    /// Its error output goes to the file `log`.
    fn connect(&self, player: &Player, words: &str) -> Child {
        let mut command = self.command(&format!("connect --url {} {words}", player.address()));
        let log = File::options().create(true).append(true).open(self.path("log")).unwrap();
        command.env("BOARDHALL_TOKEN", &player.token).stderr(log).spawn().unwrap()
    }
}

async fn until(player: &Player, id: &str, condition: impl Fn(&Value) -> bool) -> Value {
    let mut state = player.get(&format!("/matches/{id}")).await.ok();
    in_time("the match to move on", async {
        while !condition(&state) {
            state = player.get(&format!("/matches/{id}?after={}&wait=1", state["seq"])).await.ok();
        }
    })
    .await;
    state
}

fn has_ended(state: &Value) -> bool {
    !state["ended_at"].is_null()
}

/// Plays the first legal move at each of the player's turns.
async fn play_out(player: &Player, id: &str, seat: u8) -> Value {
    loop {
        let state = until(player, id, |state| state["turn"] == seat || has_ended(state)).await;
        if has_ended(&state) {
            return state;
        }
        player.play(id, text(&state["legal_moves"][0])).await.ok();
    }
}

#[tokio::test]
async fn it_takes_invitations_from_before_and_after_its_start_and_then_a_rematch() {
    let (server, folder) = (TestServer::start().await, Folder::new());
    let (ann, program) = (server.player("ann").await, server.player("program").await);
    let earlier = ann.create_match(json!({"game": "tic_tac_toe", "invite": "program"})).await;
    folder.program("spy.sh", "echo \"$BOARDHALL_TOKEN\" >> secrets; ANSWER");
    let mut connect = folder.connect(&program, "-- spy.sh");

    assert_eq!(play_out(&ann, &earlier, 0).await["result"]["reason"], "line");
    let clock = json!({"initial_ms": 60_000});
    let later = ann.create_match(json!({"game": "connect_four", "invite": "program", "seat": 1, "clock": clock})).await;
    assert_eq!(play_out(&ann, &later, 1).await["result"]["winner"], 0);
    ann.post(&format!("/matches/{later}/offers/rematch"), json!({})).await.ok();
    let rematch = until(&ann, &later, |state| !state["rematch_id"].is_null()).await["rematch_id"].take();
    assert_eq!(play_out(&ann, text(&rematch), 0).await["result"]["winner"], 0);

    assert_has(&folder.json_lines("turns")[0], json!({"game": "tic_tac_toe", "seat": 1, "moves": ["0,0"]}));
    assert!((30_000..60_000).contains(&number(&folder.json_lines("turns").pop().unwrap()["remaining_ms"])));
    assert_eq!((folder.read("pids").lines().count(), folder.read("secrets").trim()), (3, ""));
    eventually("the programs to end with their games", async || folder.running() == 0).await;
    assert!(interrupt(&mut connect).await);
}

#[tokio::test]
async fn two_of_them_meet_in_the_queue_again_and_again() {
    let (server, folder) = (TestServer::start().await, Folder::new());
    let players = [server.player("one").await, server.player("two").await];

    let _running = players
        .each_ref()
        .map(|player| folder.connect(player, "--queue tic_tac_toe --clock 1+0.5 --casual --max-games 1 -- first.sh"));

    let completed = async || server.get("/matches?status=completed").await.ok();
    eventually("three games", async || array(&completed().await["items"]).len() >= 3).await;
    let played = completed().await;
    assert_has(
        &played["items"][0],
        json!({"rated": false, "clock": {"initial_ms": 60_000, "increment_ms": 500}, "result": {"reason": "line"}}),
    );
}

#[tokio::test]
async fn it_plays_its_tournament_games() {
    let (server, folder) = (TestServer::start().await, Folder::new());
    let cup = server.tournament(3, json!({"game": "tic_tac_toe", "format": "round_robin"})).await;
    let _running: Vec<_> = cup.players.iter().map(|player| folder.connect(player, "-- first.sh")).collect();

    cup.order("/start").await.ok();

    eventually("every game", async || array(&server.get("/matches?status=completed").await.ok()["items"]).len() == 3)
        .await;
    assert_eq!(folder.read("pids").lines().count(), 6);
}

#[tokio::test]
async fn invitations_past_the_limit_wait_for_a_game_to_end() {
    let (server, folder) = (TestServer::start().await, Folder::new());
    let (ann, program) = (server.player("ann").await, server.player("program").await);
    let mut ids = Vec::new();
    for _ in 0..3 {
        ids.push(ann.create_match(json!({"game": "tic_tac_toe", "invite": "program", "seat": 1})).await);
    }
    let mut connect = folder.connect(&program, "--max-games 2 -- first.sh");

    for id in &ids[..2] {
        until(&ann, id, |state| state["ply"] == 1).await;
    }
    assert_eq!(until(&ann, &ids[2], |_| true).await["status"], "waiting");
    ann.resign(&ids[0]).await.ok();
    until(&ann, &ids[2], |state| state["ply"] == 1).await;

    assert_eq!(folder.running(), 2);
    assert!(interrupt(&mut connect).await);
    assert_eq!(folder.running(), 0);
}

#[tokio::test]
async fn two_with_one_slot_each_get_through_many_matches_that_have_all_begun() {
    let (server, folder) = (TestServer::start().await, Folder::new());
    let players = [server.player("one").await, server.player("two").await];
    let _running = players.each_ref().map(|player| folder.connect(player, "--max-games 1 -- first.sh"));
    let mut ids = Vec::new();

    for _ in 0..12 {
        let organised = json!({"game": "tic_tac_toe", "players": ["one", "two"], "clock": {"initial_ms": 60_000}});
        ids.push(server.admin().post("/admin/matches", organised).await.created()["id"].take());
    }

    for id in &ids {
        assert_eq!(until(&players[0], text(id), has_ended).await["result"]["reason"], "line");
    }
}

#[tokio::test]
async fn a_fault_loses_the_game_with_its_cause_and_is_shown_to_the_author() {
    let server = TestServer::start().await;
    let ann = server.player("ann").await;
    for (cause, each_turn, told) in [
        ("crashed", "echo oops >&2; exit 1", "oops"),
        ("illegal_move", "echo 9,9", "it wrote: \"9,9\""),
        ("timed_out", "sleep 60", "no whole line"),
    ] {
        let (folder, program) = (Folder::new(), server.player(cause).await);
        folder.program("bad.sh", each_turn);
        let _connect = folder.connect(&program, "-- bad.sh");
        let clock = json!({"initial_ms": 1_000});
        let id = ann.create_match(json!({"game": "tic_tac_toe", "invite": cause, "seat": 1, "clock": clock})).await;

        assert_has(&until(&ann, &id, has_ended).await["result"], json!({"winner": 1, "cause": cause}));
        assert!(folder.read("log").contains(told), "{}", folder.read("log"));
        assert_eq!(folder.running(), 0);
    }
}

#[tokio::test]
async fn out_of_a_game_of_three_it_leaves_that_game_alone() {
    let (server, folder) = (TestServer::start().await, Folder::new());
    let (ann, ben, program) = (server.player("ann").await, server.player("ben").await, server.player("program").await);
    folder.program("picky.sh", r#"case $turn in *'"players":3'*) exit 1 ;; esac; ANSWER"#);
    let three = program.create_match(json!({"game": "tic_tac_toe", "options": {"size": 5, "players": 3}})).await;
    for player in [&ann, &ben] {
        player.join(&three).await.ok();
    }
    let _connect = folder.connect(&program, "-- picky.sh");
    until(&ann, &three, |state| state["seats"][0]["out"] == true).await;

    play_out(&ann, &ann.create_match(json!({"game": "tic_tac_toe", "invite": "program"})).await, 0).await;

    assert_eq!(folder.read("log").matches(": out").count(), 1, "{}", folder.read("log"));
}

#[tokio::test]
async fn a_game_goes_on_through_a_restart_with_the_same_program() {
    let (mut server, folder) = (Process::start().await, Folder::new());
    let (ann, program) = (server.player("ann").await, server.player("program").await);
    let _connect = folder.connect(&program, "-- first.sh");
    let id = ann.create_match(json!({"game": "connect_four", "invite": "program", "seat": 1})).await;
    until(&ann, &id, |state| state["ply"] == 1).await;

    server.kill().await;
    server.restart_in_place().await;

    assert_eq!(play_out(&ann, &id, 1).await["result"]["winner"], 0);
    assert_eq!(folder.read("pids").lines().count(), 1);
}

#[tokio::test]
async fn what_keeps_it_from_playing_is_named() {
    let (server, folder) = (TestServer::start().await, Folder::new());
    let (url, token) = (server.address(), server.player("program").await.token);

    for (words, token, cause) in [
        ("-- first.sh", "", "set BOARDHALL_TOKEN"),
        ("-- first.sh", "bh_wrong", "BOARDHALL_TOKEN was refused"),
        ("-- absent", &token, "no such program"),
        ("--queue go -- first.sh", &token, "--queue: "),
        ("--queue chess --clock soon -- first.sh", &token, "3+2"),
        ("--queue connect_four --protocol uci -- first.sh", &token, "UCI is only for"),
    ] {
        let mut command = folder.command(&format!("connect --url http://{url}/ {words}"));
        let output = in_time(words, command.env("BOARDHALL_TOKEN", token).output()).await.unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{words}: {said}");
    }
}

#[tokio::test]
#[ignore = "needs Stockfish"]
async fn stockfish_mates_and_declines_what_it_cannot_play() {
    let (server, folder) = (TestServer::start().await, Folder::new());
    let (ann, engine) = (server.player("ann").await, server.player("engine").await);
    let stockfish = std::env::var("BOARDHALL_TEST_STOCKFISH").unwrap();
    let begun = Table::seat(&engine, &ann, json!({"game": "tic_tac_toe"})).await;
    let _connect = folder.connect(&engine, &format!("--protocol uci -- {stockfish}"));
    let clock = json!({"initial_ms": 10_000, "increment_ms": 100});

    for options in [json!({}), json!({"variant": "chess960"})] {
        let id =
            ann.create_match(json!({"game": "chess", "options": options, "invite": "engine", "clock": clock})).await;
        assert_has(&play_out(&ann, &id, 0).await["result"], json!({"winner": 1, "reason": "checkmate"}));
    }
    let other = ann.create_match(json!({"game": "connect_four", "invite": "engine"})).await;
    assert_eq!(until(&ann, &other, has_ended).await["aborted"]["reason"], "declined");
    assert_eq!(begun.state().await["status"], "in_progress");
}
