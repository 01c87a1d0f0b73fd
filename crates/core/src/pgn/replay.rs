//! Playing through one game's main line.

use serde_json::Value;

use super::error::{Fault, MOST_PLIES, PgnError};
use super::setup::{Header, move_number};
use super::word::{is_null_move, plain_move};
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
    /// The game so far, or why it could not start and the line of that.
    game: Result<AnyGame, (usize, Fault)>,
    /// The first fault after the start.
    fault: Option<(usize, Fault)>,
    /// The same game under automatic draws, up to where that ends.
    automatic: Option<Chess>,
    moves: Vec<Played>,
}

impl Replay {
    pub(super) fn new(header: Header) -> Self {
        let game = header.start().map(AnyGame::new);
        let automatic = game.as_ref().ok().and_then(|game| Chess::start(&from_json(&game.options()).ok()?, 0).ok());
        Self { tags: header.into_tags(), game, fault: None, automatic, moves: Vec::new() }
    }

    /// Whether a word is this game's Result tag.
    pub(super) fn is_result(&self, plain: &str) -> bool {
        self.tags.iter().any(|(name, value)| name.eq_ignore_ascii_case("Result") && plain_move(value.trim()) == plain)
    }

    pub(super) fn play(&mut self, text: &str, line: usize) {
        let (Ok(game), None) = (&mut self.game, &self.fault) else { return };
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
        self.fault.get_or_insert((line, fault));
    }

    pub(super) fn finish(self) -> Result<RecordedGame, PgnError> {
        let Self { tags, game, fault, automatic, moves } = self;
        let game = match game {
            Ok(game) => game,
            Err((line, fault)) => return Err(PgnError { tags, line, before: None, fault }),
        };
        let mut options = game.options();
        if automatic.is_some_and(|game| has_met_a_draw_rule(&game))
            && let Some(fields) = options.as_object_mut()
        {
            fields.insert("draws".to_owned(), "claim".into());
        }
        let read = RecordedGame { tags, options, moves, position: game.position() };
        match fault {
            Some((line, fault)) => Err(PgnError { tags: read.tags.clone(), line, before: Some(Box::new(read)), fault }),
            None => Ok(read),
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
