//! Nobody gets an engine's help in a rated game that they are playing.

use crate::domain::{Code, PlayerId, Result, Status, Summary};
use crate::store::{MatchFilter, Store};

/// Far more than anyone may have unfinished.
const MOST_MATCHES: u32 = 10_000;

pub async fn check_evaluation(store: &Store, player: PlayerId, game: &str) -> Result<()> {
    if rated_in_progress(store, player, game).await?.is_empty() {
        return Ok(());
    }
    Err(Code::NotAllowed.because("the engine is off for you in this game until your rated match of it has ended"))
}

/// A casual match can start from any position, so one that ended during a rated match could be a copy of it.
pub async fn check_review(store: &Store, player: PlayerId, reviewed: &Summary) -> Result<()> {
    let Some(ending) = reviewed.ending.as_ref().filter(|_| !reviewed.rated) else { return Ok(()) };
    let rated = rated_in_progress(store, player, &reviewed.game).await?;
    if rated.iter().all(|rated| rated.started_at > Some(ending.at)) {
        return Ok(());
    }
    Err(Code::NotAllowed
        .because("this casual match ended during a rated one of yours, so finish that before you review it"))
}

async fn rated_in_progress(store: &Store, player: PlayerId, game: &str) -> Result<Vec<Summary>> {
    let filter = MatchFilter {
        status: Some(Status::InProgress),
        game: Some(game),
        player: Some(player),
        sees_all: true,
        ..MatchFilter::default()
    };
    let matches = store.list_matches(&filter, MOST_MATCHES).await?;
    Ok(matches.into_iter().map(|(_, summary)| summary).filter(|summary| summary.rated).collect())
}
