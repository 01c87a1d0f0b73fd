//! Input: a Connect Four or tic-tac-toe position, then moves, each after a `;`.
#![no_main]

use boardhall_fuzz::{check_position, check_start, start};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (position, moves) = text.split_once(';').unwrap_or((text, ""));
    for (name, options) in [
        ("connect_four", json!({"position": position})),
        ("tic_tac_toe", json!({"position": position})),
        ("tic_tac_toe", json!({"position": position, "players": 4, "connect": 3})),
    ] {
        let Some(mut game) = start(name, &options) else { continue };
        check_start(&game);
        for typed in moves.split(';') {
            if game.play(typed).is_ok_and(|played| played.outcome.is_none()) {
                check_position(&game);
            }
        }
    }
});
