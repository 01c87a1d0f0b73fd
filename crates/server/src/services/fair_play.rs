//! Nobody gets an engine's help in a rated game that they are playing.

use crate::domain::{Code, MatchId, MatchRecord, PlayerId, Result, Status, Summary, Viewer};
use crate::rooms::Rooms;
use crate::store::{MatchFilter, Store};

/// Far more than anyone may have unfinished.
const MOST_MATCHES: u32 = 10_000;

#[derive(Clone)]
pub struct FairPlay {
    pub store: Store,
    pub rooms: Rooms,
}

impl FairPlay {
    /// For asking an engine, or a built-in bot, about a position of the player's choosing. `help` names which.
    pub async fn check_chosen_position(&self, player: PlayerId, game: &str, help: &str) -> Result<()> {
        if self.rated_in_progress(player, game).await?.is_empty() {
            return Ok(());
        }
        Err(Code::NotAllowed
            .because(format!("{help} is off for you in this game until your rated match of it has ended")))
    }

    /// Refuses a match that could be a copy of a rated one which its players, or the asker, are still playing.
    pub async fn check_review(&self, asker: Option<PlayerId>, reviewed: &MatchRecord) -> Result<()> {
        let summary = &reviewed.summary;
        let ended_at = summary.ending.as_ref().map(|ending| ending.at);
        for player in summary.players().chain(asker) {
            for (id, rated) in self.rated_in_progress(player, &summary.game).await? {
                if rated.started_at <= ended_at && self.could_reach(reviewed, id).await? {
                    let cause = "this match resembles a rated one that is still being played; ask again later";
                    return Err(Code::NotAllowed.because(cause));
                }
            }
        }
        Ok(())
    }

    /// Whether `copy` was set up, or begins with the live match's moves in any order.
    async fn could_reach(&self, copy: &MatchRecord, live: MatchId) -> Result<bool> {
        let live = self.rooms.view(live, Viewer::Anonymous).await?;
        let mut theirs: Vec<_> = live.moves.iter().map(|played| &played.text).collect();
        let mut ours: Vec<_> = copy.moves.iter().take(theirs.len()).map(|played| &played.text).collect();
        theirs.sort_unstable();
        ours.sort_unstable();
        Ok(ours == theirs || !copy.summary.rated && copy.summary.start_position != live.start_position)
    }

    async fn rated_in_progress(&self, player: PlayerId, game: &str) -> Result<Vec<(MatchId, Summary)>> {
        let filter = MatchFilter {
            status: Some(Status::InProgress),
            game: Some(game),
            player: Some(player),
            sees_all: true,
            ..MatchFilter::default()
        };
        let mut matches = self.store.list_matches(&filter, MOST_MATCHES).await?;
        matches.retain(|(_, summary)| summary.rated);
        Ok(matches)
    }
}
