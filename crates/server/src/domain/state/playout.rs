//! A game's start and some moves from it, as a client gives them.

use boardhall_core::{AnyGame, Catalogue, GameKind};
use compact_str::CompactString;
use serde_json::Value;

use super::replay::Checkpoints;
use crate::domain::error::{Code, Result, quoted};
use crate::domain::limits::MOVES_PER_MATCH;
use crate::domain::record::MoveRecord;

#[derive(Clone, Debug)]
pub struct Playout {
    pub start_position: CompactString,
    pub moves: Vec<MoveRecord>,
    /// After the moves.
    pub game: AnyGame,
    pub(super) checkpoints: Checkpoints,
}

impl Playout {
    /// `seed` picks the start, in games that have a random one.
    pub fn start(catalogue: &Catalogue, game: &str, options: &Value, seed: u64) -> Result<Self> {
        let game = (find_game(catalogue, game)?.start(options, seed))
            .map_err(|error| Code::InvalidOptions.because(error.to_string()))?;
        Ok(Self {
            start_position: game.position().into(),
            moves: Vec::new(),
            game,
            checkpoints: Checkpoints::default(),
        })
    }

    /// Plays the first of `moves` that has not been played yet. Returns whether all have been.
    pub fn play_next(&mut self, moves: &[CompactString]) -> Result<bool> {
        if moves.len() > MOVES_PER_MATCH {
            return Err(Code::InvalidRequest.because(format!("moves: a game has at most {MOVES_PER_MATCH}")));
        }
        let index = self.moves.len();
        if let Some(text) = moves.get(index) {
            let refused = |error| Code::IllegalMove.because(format!("moves[{index}], {}: {error}", quoted(text)));
            self.moves.push((&self.game.play(text).map_err(refused)?).into());
            self.checkpoints.note(self.moves.len(), &self.game);
        }
        Ok(self.moves.len() == moves.len())
    }
}

pub fn find_game<'c>(catalogue: &'c Catalogue, game: &str) -> Result<&'c GameKind> {
    catalogue.find(game).ok_or_else(|| {
        let known: Vec<_> = catalogue.iter().map(GameKind::name).collect();
        Code::InvalidOptions.because(format!("unknown game {}; the games are {}", quoted(game), known.join(", ")))
    })
}
