//! Reading tournaments. Names are read with each reply, so a new one shows at once.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::cache::TournamentCache;
use super::snapshot::Snapshot;
use crate::domain::{Code, Head, Place, Result, TournamentStatus};
use crate::services::accounts::Accounts;
use crate::store::Store;
use crate::support::TimeSource;
use crate::wire::{RoundView, StandingView, TournamentView};

pub struct TournamentReader {
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub cache: Arc<TournamentCache>,
    pub accounts: Arc<Accounts>,
    pub stopping: CancellationToken,
}

impl TournamentReader {
    /// Newest first. `player` is an entrant's id or name.
    pub async fn list(
        &self,
        status: Option<TournamentStatus>,
        player: Option<&str>,
        before: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<TournamentView>> {
        let player = match player {
            Some(player) => Some(self.accounts.find_id(player).await?),
            None => None,
        };
        self.views(&self.store.list_tournaments(status, player, before, limit).await?).await
    }

    pub async fn view_of(&self, id: Uuid) -> Result<TournamentView> {
        self.view(&*self.cache.current(id).await?).await
    }

    /// The tournament, as soon as its `seq` is past `after`, or as it is when `wait` runs out.
    pub async fn poll(&self, id: Uuid, after: u32, wait: Duration) -> Result<TournamentView> {
        match self.stopping.run_until_cancelled(timeout(wait, self.cache.changed(id, after))).await {
            Some(Ok(changed)) => self.view(&*changed?).await,
            _ => self.view_of(id).await,
        }
    }

    pub async fn round(&self, id: Uuid, number: usize) -> Result<RoundView> {
        self.round_of(&*self.cache.current(id).await?, number).await
    }

    /// Up to `limit` lines, after the first `skip`. With `player`, only theirs.
    pub async fn standings(
        &self,
        id: Uuid,
        player: Option<&str>,
        skip: usize,
        limit: usize,
    ) -> Result<Vec<StandingView>> {
        let snapshot = self.cache.current(id).await?;
        let player = match player {
            Some(player) => Some(self.accounts.find_id(player).await?),
            None => None,
        };
        let wanted = snapshot
            .standings
            .iter()
            .filter(|place| player.is_none_or(|player| snapshot.player(place.entrant) == player));
        self.lines(&snapshot, wanted.skip(skip).take(limit).collect()).await
    }

    pub(super) async fn lines(&self, snapshot: &Snapshot, places: Vec<&Place>) -> Result<Vec<StandingView>> {
        let roster = self.store.roster(places.iter().map(|place| snapshot.player(place.entrant)).collect()).await?;
        Ok(places.into_iter().map(|place| snapshot.standing_view(place, &roster)).collect())
    }

    pub(super) async fn round_of(&self, snapshot: &Snapshot, number: usize) -> Result<RoundView> {
        let round = number.checked_sub(1).and_then(|index| snapshot.state.rounds.get(index));
        let round = round.ok_or_else(|| Code::NotFound.because(format!("round {number} has not been paired")))?;
        let entrants =
            round.boards.iter().flat_map(|board| board.players).chain(round.byes.iter().map(|&(entrant, _)| entrant));
        let roster = self.store.roster(entrants.map(|entrant| snapshot.player(entrant)).collect()).await?;
        Ok(snapshot.round_view(number, round, &roster))
    }

    pub(super) async fn view(&self, snapshot: &Snapshot) -> Result<TournamentView> {
        let roster = self.store.roster(TournamentView::people(&snapshot.state.head).collect()).await?;
        Ok(TournamentView::new(snapshot.state.id, &snapshot.state.head, &roster, self.time.now().wall))
    }

    pub(in crate::services) async fn views(&self, heads: &[(Uuid, Head)]) -> Result<Vec<TournamentView>> {
        let roster =
            self.store.roster(heads.iter().flat_map(|(_, head)| TournamentView::people(head)).collect()).await?;
        let now = self.time.now().wall;
        Ok(heads.iter().map(|(id, head)| TournamentView::new(*id, head, &roster, now)).collect())
    }
}
