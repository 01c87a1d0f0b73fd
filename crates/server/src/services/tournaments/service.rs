//! What players and organisers do to a tournament, and who may.

use std::sync::Arc;

use boardhall_tournament::{Bye, Outcome};
use uuid::Uuid;

use super::director::{Change, Director};
use super::reader::TournamentReader;
use super::snapshot::Snapshot;
use crate::domain::{
    Account, Caller, Code, Format, Pace, PlayerId, Result, Timestamp, Tournament, Viewer, Withdrawal, quoted,
};
use crate::services::accounts::Accounts;
use crate::support::RateLimiter;
use crate::wire::{RoundView, TournamentView};

pub struct Tournaments {
    pub director: Arc<Director>,
    pub reader: Arc<TournamentReader>,
    pub accounts: Arc<Accounts>,
    /// A member who enters someone else is, in effect, inviting them.
    pub entry_rate: RateLimiter<PlayerId>,
}

/// What is absent stays as it is.
#[derive(Clone)]
pub struct SettingsChange {
    pub name: Option<String>,
    pub rounds: Option<u32>,
    pub starts_at: Option<Timestamp>,
    pub pace: Option<Pace>,
    pub round_gap_ms: Option<i64>,
}

impl Tournaments {
    /// Enters `player`, or else the caller.
    pub async fn join(&self, caller: &Caller, id: Uuid, player: Option<&str>) -> Result<TournamentView> {
        let snapshot = self.director.cache.current(id).await?;
        let (player, is_by_organiser) = match self.other_player(caller, &snapshot, player).await? {
            Some(other) => (self.find_entrant(member(caller), other).await?, true),
            None => (caller.player()?.account.clone(), runs(caller, &snapshot)),
        };
        if snapshot.state.index_of(player.profile.id).is_none() {
            snapshot.state.head.settings.check_group(&player)?;
        }
        let player = player.profile.id;
        if member(caller).is_some_and(|me| me != player)
            && snapshot.state.withdrawal_of(player) == Some(Withdrawal::Player)
        {
            return Err(Code::Forbidden.because("they have withdrawn, and only they can enter again"));
        }
        let rating = self.director.ratings(&snapshot.state.head.settings, &[player]).await?[&player];
        self.apply(id, false, move |state: &mut Tournament, now| state.enter(player, rating, is_by_organiser, now))
            .await
    }

    /// Withdraws `player`, or else the caller.
    pub async fn withdraw(&self, caller: &Caller, id: Uuid, player: Option<&str>) -> Result<TournamentView> {
        let (player, why) = match self.other_player(caller, &*self.director.cache.current(id).await?, player).await? {
            Some(other) => (self.accounts.find_id(other).await?, Withdrawal::Organiser),
            None => (caller.player()?.id(), Withdrawal::Player),
        };
        self.apply(id, false, move |state: &mut Tournament, _| state.withdraw(player, why)).await
    }

    /// In an arena, a player's own request shows that they are there.
    pub async fn note_reader(&self, viewer: Viewer, id: Uuid) -> Result<()> {
        let Some(player) = viewer.player() else { return Ok(()) };
        if self.director.cache.current(id).await?.state.wants_sign_of(player, self.director.time.now().wall) {
            let note = move |state: &mut Tournament, now| {
                state.index_of(player).into_iter().for_each(|index| state.note_presence(index, now));
                Ok(())
            };
            self.director.change(id, false, note).await?;
        }
        Ok(())
    }

    pub async fn start(&self, caller: &Caller, id: Uuid) -> Result<TournamentView> {
        self.require_organiser(caller, id).await?;
        self.apply(id, true, Tournament::start).await
    }

    pub async fn finish(&self, caller: &Caller, id: Uuid) -> Result<TournamentView> {
        self.require_organiser(caller, id).await?;
        self.apply(id, false, Tournament::finish).await
    }

    pub async fn cancel(&self, caller: &Caller, id: Uuid) -> Result<TournamentView> {
        self.require_organiser(caller, id).await?;
        self.apply(id, false, Tournament::cancel).await
    }

    pub async fn pair(&self, caller: &Caller, id: Uuid) -> Result<TournamentView> {
        self.require_organiser(caller, id).await?;
        self.apply(id, false, |state: &mut Tournament, _| state.pair_now()).await
    }

    pub async fn change_settings(&self, caller: &Caller, id: Uuid, change: SettingsChange) -> Result<TournamentView> {
        self.require_organiser(caller, id).await?;
        // A start in the past takes effect at once.
        self.apply(id, change.starts_at.is_some(), move |state: &mut Tournament, _| {
            let mut settings = state.head.settings.clone();
            match (&mut settings.format, change.rounds) {
                (Format::Swiss { rounds }, Some(wanted)) => *rounds = wanted,
                (_, Some(_)) => {
                    return Err(Code::InvalidRequest.because("rounds: only a Swiss has a number of rounds to choose"));
                }
                (_, None) => {}
            }
            settings.name = change.name.clone().unwrap_or(settings.name);
            (settings.starts_at, settings.pace) =
                (change.starts_at.or(settings.starts_at), change.pace.unwrap_or(settings.pace));
            settings.round_gap_ms = change.round_gap_ms.unwrap_or(settings.round_gap_ms);
            state.change_settings(settings)
        })
        .await
    }

    pub async fn set_outcome(
        &self,
        caller: &Caller,
        id: Uuid,
        round: usize,
        board: usize,
        outcome: Outcome,
    ) -> Result<RoundView> {
        self.require_organiser(caller, id).await?;
        let set = move |state: &mut Tournament, _| state.set_outcome(round, board, outcome);
        self.reader.round_of(&*self.director.change(id, false, set).await?, round).await
    }

    pub async fn clear_outcome(&self, caller: &Caller, id: Uuid, round: usize, board: usize) -> Result<()> {
        self.require_organiser(caller, id).await?;
        self.director
            .change(id, false, move |state: &mut Tournament, _| state.clear_outcome(round, board))
            .await
            .map(drop)
    }

    pub async fn unpair(&self, caller: &Caller, id: Uuid, round: usize) -> Result<()> {
        self.require_organiser(caller, id).await?;
        self.director.change(id, false, move |state: &mut Tournament, _| state.unpair(round)).await.map(drop)
    }

    pub async fn set_bye(
        &self,
        caller: &Caller,
        id: Uuid,
        round: usize,
        player: &str,
        bye: Option<Bye>,
    ) -> Result<TournamentView> {
        self.require_organiser(caller, id).await?;
        let player = self.accounts.find_id(player).await?;
        self.apply(id, false, move |state: &mut Tournament, _| state.set_bye(player, round, bye)).await
    }

    /// Someone whom an organiser may enter. `member` is that organiser, if they are a plain player.
    pub(super) async fn find_entrant(&self, member: Option<PlayerId>, player: &str) -> Result<Arc<Account>> {
        let account = self.accounts.find(player).await?;
        if account.banned {
            return Err(Code::NotAllowed.because(format!("{} cannot play here", quoted(player))));
        }
        member.map(|member| self.entry_rate.spend(member)).transpose()?;
        Ok(account)
    }

    async fn apply(&self, id: Uuid, may_start: bool, change: impl Change) -> Result<TournamentView> {
        self.reader.view(&*self.director.change(id, may_start, change).await?).await
    }

    /// `named`, unless that is nobody or the caller. Only the organiser may name another.
    async fn other_player<'a>(
        &self,
        caller: &Caller,
        snapshot: &Snapshot,
        named: Option<&'a str>,
    ) -> Result<Option<&'a str>> {
        match (named, caller.viewer().player()) {
            (None, None) => Err(Code::InvalidRequest.because("player: the admin token is not a player's, so name one")),
            (None, Some(_)) => Ok(None),
            (Some(named), Some(me)) if self.accounts.find_id(named).await? == me => Ok(None),
            (Some(_), _) if runs(caller, snapshot) => Ok(named),
            (Some(_), _) => {
                Err(Code::Forbidden.because("only the tournament's organiser can do this for someone else"))
            }
        }
    }

    async fn require_organiser(&self, caller: &Caller, id: Uuid) -> Result<()> {
        if !runs(caller, &*self.director.cache.current(id).await?) {
            return Err(Code::Forbidden.because("only the tournament's organiser can do this"));
        }
        Ok(())
    }
}

/// The caller, if they are a plain player.
pub(super) fn member(caller: &Caller) -> Option<PlayerId> {
    caller.viewer().player().filter(|_| caller.staff().is_err())
}

fn runs(caller: &Caller, snapshot: &Snapshot) -> bool {
    caller.staff().is_ok() || caller.viewer().player().is_some_and(|me| snapshot.state.head.owner == Some(me))
}
