//! Input: a piece's letter, its Betza string, and after a `|` a FEN.
#![no_main]

use boardhall_fuzz::{check_start, start};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (piece, fen) = text.split_once('|').map_or((text, None), |(piece, fen)| (piece, Some(fen)));
    let Some((letter, betza)) = piece.split_at_checked(1) else { return };
    if let Some(game) = start("chess", &json!({"pieces": {letter: betza}, "position": fen})) {
        check_start(&game);
    }
});
