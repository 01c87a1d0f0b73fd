//! Blocking and unblocking.

use std::sync::Arc;

use super::accounts::{AccountInvalidator, Accounts, NameChange};
use crate::domain::{Action, Code, Command, PlayerId, Profile, Result, SignedIn, Status};
use crate::rooms::Rooms;
use crate::store::Store;

const MOST_BLOCKS: u32 = 200;
const MOST_INVITATIONS_ENDED: u32 = 200;

pub struct Blocks {
    pub store: Store,
    pub rooms: Rooms,
    pub accounts: Arc<Accounts>,
    pub invalidator: Arc<AccountInvalidator>,
}

impl Blocks {
    /// Also ends any invitation between the two. A game that they are playing goes on.
    pub async fn block(&self, me: &SignedIn, player: &str) -> Result<()> {
        self.store.require_current_peers("blocking")?;
        let (me, other, store) = (me.id(), self.accounts.find_id(player).await?, self.store.clone());
        if me == other {
            return Err(Code::InvalidRequest.because("you cannot block yourself"));
        }
        let write = async move { store.block(me, other, MOST_BLOCKS).await };
        if !self.invalidator.after_write_to(vec![me, other], NameChange::Stays, write).await? {
            return Err(Code::NotAllowed.because(format!("you already block {MOST_BLOCKS} players; unblock one first")));
        }
        for (id, summary) in
            self.store.summaries(&self.store.open_matches(me, None, MOST_INVITATIONS_ENDED).await?).await?
        {
            if summary.status() == Status::Waiting
                && summary.is_reserved()
                && summary.people().any(|player| player == other)
            {
                // It may have started or ended since, or be an organiser's.
                let _ = self.rooms.command(id, Command::Act(me, Action::Abort)).await;
            }
        }
        Ok(())
    }

    pub async fn unblock(&self, me: &SignedIn, player: &str) -> Result<()> {
        let (me, other, store) = (me.id(), self.accounts.find_id(player).await?, self.store.clone());
        self.invalidator
            .after_write_to(vec![me, other], NameChange::Stays, async move { store.unblock(me, other).await })
            .await
    }

    pub async fn list(&self, me: &SignedIn, after: Option<PlayerId>, limit: u32) -> Result<Vec<Profile>> {
        self.store.blocked_by(me.id(), after, limit).await
    }
}
