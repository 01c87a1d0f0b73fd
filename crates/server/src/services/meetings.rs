//! Whether two players may meet, by their own choosing. Tournaments and organisers do not ask.

use std::collections::HashSet;
use std::sync::Arc;

use crate::domain::{Account, Code, Error, MatchId, PlayerId, Result};
use crate::store::Store;
use crate::support::TimeSource;

/// How long whoever was declined waits before asking the same person again.
pub const DECLINED_WAIT_MS: i64 = 10 * 60_000;

#[derive(Clone)]
pub struct Meetings {
    pub store: Store,
    pub time: Arc<TimeSource>,
}

impl Meetings {
    /// Those whom the player blocks, and those who block the player.
    pub async fn avoided_by(&self, account: &Account) -> Result<HashSet<PlayerId>> {
        if account.has_blocks { self.store.avoided_by(account.profile.id).await } else { Ok(HashSet::new()) }
    }

    pub async fn check_invitation(&self, inviter: &Account, invitee: &Account) -> Result<()> {
        if inviter.muted {
            return Err(Code::Forbidden.because("invite: an admin has muted you, so you cannot invite anyone"));
        }
        if self.avoided_by(inviter).await?.contains(&invitee.profile.id) {
            return Err(Code::Forbidden.because("invite: you cannot invite this player"));
        }
        // A program declines the settings, not the person.
        let declined_at =
            self.store.declined_at(inviter.profile.id, invitee.profile.id).await?.filter(|_| !invitee.profile.bot);
        match declined_at.map(|at| at.0 + DECLINED_WAIT_MS - self.time.now().wall.0) {
            Some(left_ms @ 1..) => {
                let seconds = left_ms.unsigned_abs().div_ceil(1_000);
                let cause = format!(
                    "invite: they declined your last invitation; you can ask again in {} min",
                    seconds.div_ceil(60)
                );
                Err(Error { retry_after_seconds: seconds as u32, ..Code::RateLimited.because(cause) })
            }
            _ => Ok(()),
        }
    }

    /// Joining again, where one has a seat, is no new meeting.
    pub async fn check_join(&self, account: &Account, id: MatchId) -> Result<()> {
        if !account.has_blocks {
            return Ok(());
        }
        let is_seated =
            self.store.summary(id).await?.is_some_and(|summary| summary.seat_of(account.profile.id).is_some());
        if is_seated { Ok(()) } else { self.check_company(account.profile.id, id).await }
    }

    /// Refuses a match that has, or waits for, anyone whom the player avoids.
    pub async fn check_company(&self, player: PlayerId, id: MatchId) -> Result<()> {
        let (avoided, summary) = (self.store.avoided_by(player).await?, self.store.summary(id).await?);
        if summary.is_some_and(|summary| summary.people().any(|other| avoided.contains(&other))) {
            return Err(Code::Forbidden.because("you cannot play with someone who is in this match"));
        }
        Ok(())
    }
}
