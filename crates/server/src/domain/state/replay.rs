//! Rebuilds a game from its stored moves.

use std::collections::VecDeque;
use std::sync::Arc;

use boardhall_core::{AnyGame, Catalogue, Seat};
use compact_str::CompactString;
use serde_json::value::RawValue;

use crate::domain::error::{Error, Result};
use crate::domain::record::MatchRecord;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReplayError(String);

impl ReplayError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl From<ReplayError> for Error {
    fn from(_: ReplayError) -> Self {
        Self::damaged("this server cannot replay the stored match")
    }
}

/// A game is kept after every so many moves, so that no position is further than this from a known one.
const CHECKPOINT_PLIES: usize = 32;

/// Copies of the game: the first after [`CHECKPOINT_PLIES`] moves, the second after twice as many, and so on.
#[derive(Clone, Debug, Default)]
pub struct Checkpoints(Vec<Arc<AnyGame>>);

impl Checkpoints {
    /// To be called after each move, and before any seat then leaves.
    pub(super) fn note(&mut self, plies: usize, game: &AnyGame) {
        if plies == (self.0.len() + 1) * CHECKPOINT_PLIES {
            self.0.push(Arc::new(game.clone()));
        }
    }

    /// Forgets what lies beyond `plies` moves.
    pub(super) fn truncate(&mut self, plies: usize) {
        self.0.truncate(plies / CHECKPOINT_PLIES);
    }

    /// The way to the game as it stood after `plies` of the record's moves.
    pub(super) fn replay(&self, record: &MatchRecord, plies: usize) -> Replay {
        let mut checkpoints = self.clone();
        checkpoints.truncate(plies);
        let (summary, ply) = (&record.summary, checkpoints.0.len() * CHECKPOINT_PLIES);
        Replay {
            start: (summary.game.clone(), summary.options.clone()),
            game: None,
            ply,
            moves: record.moves[ply..plies].iter().map(|played| played.text.clone()).collect(),
            departures: summary.numbered_seats().filter_map(|(seat, record)| Some((seat, record.out_at?))).collect(),
            checkpoints,
        }
    }
}

/// A replay under way. It goes a move at a time, since one with custom pieces can take a second in all.
pub struct Replay {
    /// The game's name and options.
    start: (CompactString, Box<RawValue>),
    game: Option<AnyGame>,
    ply: usize,
    moves: VecDeque<CompactString>,
    /// Seats that left, and after how many moves.
    departures: Vec<(Seat, u32)>,
    checkpoints: Checkpoints,
}

pub struct Replayed {
    pub game: AnyGame,
    pub(super) checkpoints: Checkpoints,
}

impl Replay {
    /// Of all the moves of a stored match.
    pub fn whole(record: &MatchRecord) -> Self {
        Checkpoints::default().replay(record, record.moves.len())
    }

    /// Plays one more move, or returns the game if none is left.
    pub fn step(&mut self, catalogue: &Catalogue) -> Result<Option<Replayed>, ReplayError> {
        let mut game = self.game.take().map_or_else(|| self.first_position(catalogue), Ok)?;
        for &(seat, _) in self.departures.iter().filter(|&&(_, ply)| ply as usize == self.ply) {
            game.retire(seat);
        }
        let Some(text) = self.moves.pop_front() else {
            return Ok(Some(Replayed { game, checkpoints: std::mem::take(&mut self.checkpoints) }));
        };
        game.play(&text).map_err(ReplayError::new)?;
        self.ply += 1;
        self.checkpoints.note(self.ply, &game);
        self.game = Some(game);
        Ok(None)
    }

    pub(super) fn finish(mut self, catalogue: &Catalogue) -> Result<Replayed, ReplayError> {
        loop {
            if let Some(replayed) = self.step(catalogue)? {
                return Ok(replayed);
            }
        }
    }

    fn first_position(&self, catalogue: &Catalogue) -> Result<AnyGame, ReplayError> {
        if let Some(checkpoint) = self.checkpoints.0.last() {
            return Ok(AnyGame::clone(checkpoint));
        }
        let (game, options) = &self.start;
        let kind = catalogue.find(game).ok_or_else(|| ReplayError::new("its game is not hosted here"))?;
        kind.start(&serde_json::from_str(options.get()).map_err(ReplayError::new)?, 0).map_err(ReplayError::new)
    }
}
