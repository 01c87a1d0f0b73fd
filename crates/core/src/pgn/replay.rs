//! Playing through one game's main line.

use serde_json::Value;

use super::error::{Fault, MOST_PLIES, PgnError};
use super::setup::{Header, move_number};
use super::word::is_null_move;
use crate::error::shorten;
use crate::options::from_json;
use crate::{AnyGame, Chess, Game, Played, Reason};

/// One game of a PGN file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedGame {
    /// Each tag's name and value, in the file's order.
    pub tags: Vec<(String, String)>,
    /// The chess options under which `moves` can be played again. Draws are by claim if the game
    /// reached a threefold repetition or fifty quiet moves.
    pub options: Value,
    /// The main line.
    pub moves: Vec<Played>,
    /// The FEN after the last move.
    pub position: String,
}

pub(super) struct Replay {
    tags: Vec<(String, String)>,
    /// The game so far, or its first fault and the line of that.
    game: Result<AnyGame, (usize, Fault)>,
    moves: Vec<Played>,
}

impl Replay {
    pub(super) fn new(header: Header) -> Self {
        let game = header.start().map(AnyGame::new);
        Self { tags: header.into_tags(), game, moves: Vec::new() }
    }

    pub(super) fn play(&mut self, text: &str, line: usize) {
        let Ok(game) = &mut self.game else { return };
        if self.moves.len() == MOST_PLIES {
            return self.fail(line, Fault::TooManyPlies);
        }
        let fault = match game.play(text) {
            Ok(played) => return self.moves.push(played),
            Err(_) if is_null_move(text) => Fault::NullMove(label(game, text)),
            Err(cause) => Fault::Move { label: label(game, text), cause },
        };
        self.fail(line, fault);
    }

    pub(super) fn fail(&mut self, line: usize, fault: Fault) {
        if self.game.is_ok() {
            self.game = Err((line, fault));
        }
    }

    pub(super) fn finish(self) -> Result<RecordedGame, PgnError> {
        let Self { tags, game, moves } = self;
        match game {
            Ok(game) => {
                let mut options = game.options();
                if meets_a_draw_rule(&options, &moves)
                    && let Some(fields) = options.as_object_mut()
                {
                    fields.insert("draws".to_owned(), "claim".into());
                }
                Ok(RecordedGame { tags, options, moves, position: game.position() })
            }
            Err((line, fault)) => Err(PgnError { tags, line, fault }),
        }
    }
}

/// Whether repetition or the move rule would end a match that followed these moves.
fn meets_a_draw_rule(options: &Value, moves: &[Played]) -> bool {
    let Ok(mut game) = from_json(options).and_then(|options| Chess::start(&options, 0)) else { return false };
    for played in moves {
        match (game.outcome(), game.read_move(&played.text)) {
            (None, Ok(legal)) => game.apply(legal),
            _ => break,
        }
    }
    game.outcome().is_some_and(|outcome| matches!(outcome.reason, Reason::Repetition | Reason::MoveRule))
}

/// The next move as a score sheet shows it, such as `12... Nf6`.
fn label(game: &AnyGame, text: &str) -> String {
    let dots = if game.turn() == 0 { "." } else { "..." };
    format!("{}{dots} {}", move_number(&game.position()), shorten(text, 32))
}
