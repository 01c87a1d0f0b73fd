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
    /// The same game under automatic draws, up to where that ends.
    automatic: Option<Chess>,
    moves: Vec<Played>,
}

impl Replay {
    pub(super) fn new(header: Header) -> Self {
        let game = header.start().map(AnyGame::new);
        let automatic = game.as_ref().ok().and_then(|game| Chess::start(&from_json(&game.options()).ok()?, 0).ok());
        Self { tags: header.into_tags(), game, automatic, moves: Vec::new() }
    }

    pub(super) fn play(&mut self, text: &str, line: usize) {
        let Ok(game) = &mut self.game else { return };
        if self.moves.len() == MOST_PLIES {
            return self.fail(line, Fault::TooManyPlies);
        }
        let fault = match game.play(text) {
            Ok(played) => {
                if let Some(automatic) = self.automatic.as_mut().filter(|game| game.outcome().is_none()) {
                    match automatic.read_move(&played.text) {
                        Ok(legal) => automatic.apply(legal),
                        Err(_) => self.automatic = None,
                    }
                }
                return self.moves.push(played);
            }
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
        let Self { tags, game, automatic, moves } = self;
        match game {
            Ok(game) => {
                let mut options = game.options();
                if automatic.is_some_and(|game| has_met_a_draw_rule(&game))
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
fn has_met_a_draw_rule(game: &Chess) -> bool {
    game.outcome().is_some_and(|outcome| matches!(outcome.reason, Reason::Repetition | Reason::MoveRule))
}

/// The next move as a score sheet shows it, such as `12... Nf6`.
fn label(game: &AnyGame, text: &str) -> String {
    let dots = if game.turn() == 0 { "." } else { "..." };
    format!("{}{dots} {}", move_number(&game.position()), shorten(text, 32))
}
