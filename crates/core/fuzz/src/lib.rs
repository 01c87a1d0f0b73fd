//! What must hold of any game that a parser lets through.

use boardhall_core::{AnyGame, Catalogue};
use serde_json::{Value, json};

/// Starts a game, unless its options are refused.
pub fn start(name: &str, options: &Value) -> Option<AnyGame> {
    Catalogue::standard().find(name).expect("a standard game").start(options, 0).ok()
}

/// Starts chess from `VARIANT|FEN`, or from a FEN alone.
pub fn start_chess(text: &str) -> Option<AnyGame> {
    let (variant, fen) = text.split_once('|').unwrap_or(("standard", text));
    start("chess", &json!({"variant": variant, "position": fen}))
}

/// Checks that a new game's options, its position, and both forms of each legal move read back.
pub fn check_start(game: &AnyGame) {
    let again = start(game.name(), &game.options()).expect("a game's own options are accepted");
    assert_eq!((again.options(), again.position()), (game.options(), game.position()));
    assert_eq!(again.legal_moves(), game.legal_moves());
    check_position(game);
    for text in game.legal_moves() {
        let played = game.preview(&text).expect("a legal move is accepted");
        assert_eq!(played.text, text);
        assert_eq!(game.preview(&played.notation).as_ref(), Ok(&played));
    }
}

/// Checks that the position string sets up the same board again.
pub fn check_position(game: &AnyGame) {
    let mut options = game.options();
    options["position"] = game.position().into();
    // A position names its own next seat.
    options["first_seat"] = Value::Null;
    let again = start(game.name(), &options).expect("a game's own position is accepted");
    assert_eq!((again.position(), again.board()), (game.position(), game.board()));
}
