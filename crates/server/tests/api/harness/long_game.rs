//! Games of chess of any length, in which the pieces shuffle about at home.

use boardhall_core::Catalogue;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

/// A pawn may move after this many plies, to keep the move rule off.
const QUIET_PLIES: usize = 100;

/// Options with a custom piece, which makes every move slower to play.
pub fn with_custom_piece() -> Value {
    json!({"draws": "claim", "pieces": {"A": "BN"}, "position": "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq -"})
}

/// The body of `POST /matches` for a game that has had `plies` moves, and is not over.
pub fn long_game(options: Value, plies: usize) -> Value {
    let mut game = Catalogue::standard().find("chess").unwrap().start(&options, 0).unwrap();
    let (mut random, mut moves, mut quiet) = (StdRng::seed_from_u64(1), Vec::new(), 0);
    for _ in 0..plies * 100 {
        if moves.len() == plies {
            return json!({"game": "chess", "options": options, "moves": moves});
        }

        let mut next = game.clone();
        let played = next.play(game.legal_moves().choose(&mut random).unwrap()).unwrap();
        let is_pawn = played.notation.starts_with(char::is_lowercase);
        let rank = |at: usize| {
            if game.turn() == 0 { played.text.as_bytes()[at] - b'0' } else { b'9' - played.text.as_bytes()[at] }
        };
        let fits = if is_pawn { quiet >= QUIET_PLIES && rank(3) <= 4 && rank(3) == rank(1) + 1 } else { rank(3) <= 3 };
        if fits && !played.notation.contains(['x', '+']) && next.outcome().is_none() {
            moves.push(played.text);
            (game, quiet) = (next, if is_pawn { 0 } else { quiet + 1 });
        }
    }
    panic!("the game is stuck after {} moves", moves.len());
}
