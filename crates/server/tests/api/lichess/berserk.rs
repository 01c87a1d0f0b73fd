use serde_json::json;
use tokio::process::Command;

use crate::harness::{TestServer, array, assert_has, number, repository_file, text};

#[tokio::test]
#[ignore = "needs Python, with berserk"]
async fn unmodified_berserk_declines_one_challenge_accepts_another_and_plays_the_whole_game() {
    let server = TestServer::unconfigured().await;
    let (alice, bot) = (server.player("alice").await, server.player("Randy").await);
    let mut command = Command::new("python3");
    command.arg(repository_file("examples/lichess_bot.py")).arg(format!("http://{}", server.address()));
    command.env("LICHESS_BOT_TOKEN", &bot.token).env("no_proxy", "*").kill_on_drop(true);
    let challenge = async |variant: &str| {
        let (options, clock) = (json!({"variant": variant}), json!({"initial_ms": 600_000}));
        let id =
            alice.create_match(json!({"game": "chess", "options": options, "clock": clock, "invite": "Randy"})).await;
        alice.get(&format!("/matches/{id}?after=1&wait=25")).await.ok()
    };
    let alice_plays = async {
        assert_has(&challenge("chess960").await, json!({"aborted": {"reason": "declined"}}));
        let mut game = challenge("standard").await;
        let id = text(&game["id"]).to_owned();
        while game["status"] == "in_progress" {
            game = if game["turn"] == 0 {
                let moves = array(&game["legal_moves"]);
                alice.play(&id, text(&moves[number(&game["ply"]) as usize % moves.len()])).await.ok()
            } else {
                alice.get(&format!("/matches/{id}?after={}&wait=25", game["seq"])).await.ok()
            };
        }
        game
    };
    let bot_plays = async {
        let output = command.output().await.unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };

    let (game, printed) = tokio::join!(alice_plays, bot_plays);

    assert_has(&game, json!({"status": "completed", "seats": [{}, {"player": {"name": "Randy", "bot": true}}]}));
    let status = match text(&game["result"]["reason"]) {
        "checkmate" => "mate",
        "stalemate" => "stalemate",
        "repetition" | "move_rule" | "insufficient_material" => "draw",
        other => panic!("the game was not played out: {other}"),
    };
    let id = text(&game["id"]);
    let pgn = alice.get(&format!("/matches/{id}/pgn")).await.body;
    assert_eq!(printed.trim(), format!("Randy is waiting for a challenge\ngame {id}: {status}\n{pgn}").trim());
    assert_has(&alice.get(&format!("/matches/{id}/chat")).await.ok()["items"], json!([{"text": "Good luck!"}]));
}
