//! Rebuilds a game from its stored moves.

use boardhall_core::{AnyGame, Catalogue};

use crate::domain::error::{Code, Error};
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
        Code::Unavailable.because("this server cannot replay the stored match")
    }
}

/// The game as it stood after `plies` of the record's moves.
pub(super) fn replay(record: &MatchRecord, plies: usize, catalogue: &Catalogue) -> Result<AnyGame, ReplayError> {
    let summary = &record.summary;
    let kind = catalogue.find(&summary.game).ok_or_else(|| ReplayError::new("its game is not hosted here"))?;
    let options = serde_json::from_str(summary.options.get()).map_err(ReplayError::new)?;
    let mut game = kind.start(&options, 0).map_err(ReplayError::new)?;
    for ply in 0..=plies {
        for (seat, _) in summary.numbered_seats().filter(|(_, seat)| seat.out_at == Some(ply as u32)) {
            game.retire(seat);
        }
        if let Some(played) = record.moves[..plies].get(ply) {
            game.play(&played.text).map_err(ReplayError::new)?;
        }
    }
    Ok(game)
}
