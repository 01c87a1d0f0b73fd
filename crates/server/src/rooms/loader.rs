//! Reads a match, and rebuilds its game, away from any shard.

use super::chat_mediator::ChatMediator;
use super::context::RoomContext;
use crate::domain::{Error, MatchId, MatchRecord, MatchState, Replay, ReplayError, Replayed, Result, Roster};
use crate::support::{LogThrottle, Payer};

pub struct LoadedMatch {
    pub state: MatchState,
    pub roster: Roster,
    pub chat: ChatMediator,
    /// Its clock had been stopped for a move to another node.
    pub was_paused: bool,
    /// Someone who has offered a rematch has been banned or deleted since.
    pub has_orphaned_offer: bool,
}

pub async fn load(context: &RoomContext, id: MatchId) -> Result<LoadedMatch> {
    let store = &context.store;
    let record = store.load(id).await?.ok_or_else(Error::no_such_match)?;
    let summary = &record.summary;
    let roster = store.roster_for_room(summary.people().collect()).await?;
    let chat = ChatMediator::load(store, id, context.club.clone()).await?;
    let offerers = summary.rematch_seats().iter().filter_map(|&seat| summary.seats.get(usize::from(seat))?.player());
    let has_orphaned_offer = store.any_departed(&offerers.collect::<Vec<_>>()).await?;
    let was_paused = summary.is_paused();
    Ok(LoadedMatch { state: restore(context, record).await?, roster, chat, was_paused, has_orphaned_offer })
}

/// The match, if it is over, no node holds it, and nothing more will happen in it unasked.
pub async fn load_if_over(context: &RoomContext, id: MatchId) -> Result<Option<LoadedMatch>> {
    if !context.store.is_over_and_unowned(id).await?.ok_or_else(Error::no_such_match)? {
        return Ok(None);
    }
    Ok(Some(load(context, id).await?).filter(|loaded| loaded.state.summary().rematch_seats().is_empty()))
}

/// Whoever holds the first seat pays for the replay, since it was their match that grew so long.
pub async fn restore(context: &RoomContext, record: MatchRecord) -> Result<MatchState> {
    if record.summary.ending.is_some() {
        return MatchState::finished(record, context.time.play()).ok_or_else(Error::interrupted);
    }
    let payer = record.summary.players().next().map_or(Payer::Server, Payer::Player);
    let replayed = replay(context, payer, Replay::whole(&record)).await?.inspect_err(|cause| {
        static FAILURES: LogThrottle = LogThrottle::new();
        if let Some(skipped) = FAILURES.admit() {
            tracing::error!(id = %record.id, %cause, skipped, "a stored match cannot be replayed");
        }
    })?;
    Ok(MatchState::unfinished(record, replayed, context.time.play()))
}

pub async fn replay(context: &RoomContext, payer: Payer, mut replay: Replay) -> Result<Result<Replayed, ReplayError>> {
    let catalogue = context.catalogue.clone();
    context.blocking.run_steps(payer, move || replay.step(&catalogue).transpose()).await
}
