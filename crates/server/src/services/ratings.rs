//! Reading ratings, setting them by hand, and changing the system behind them.

use std::sync::Arc;

use boardhall_core::Catalogue;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::accounts::{Accounts, explain_refusal};
use crate::domain::{
    Code, MatchSetup, PlayerId, PlayerRating, PlayerRatings, RatingSystem, Result, Staff, check_rating, find_game,
    group_key,
};
use crate::store::{Database, LeaderboardFilter, LeaderboardRow, OpenError, PastRating, Store, StoredAccount};
use crate::support::TimeSource;

pub struct Ratings {
    store: Store,
    accounts: Arc<Accounts>,
    catalogue: Catalogue,
    system: Arc<dyn RatingSystem>,
    time: Arc<TimeSource>,
}

/// A pool as a client names it. The variant may also follow the game, as in the key `chess/chess960`.
pub struct PoolName<'a> {
    pub game: &'a str,
    pub variant: Option<&'a str>,
}

pub struct LeaderboardRequest<'a> {
    pub pool: PoolName<'a>,
    pub bots: bool,
    pub group: Option<&'a str>,
    pub with_provisional: bool,
    /// Starts below this exact rating and player.
    pub below: Option<(f64, PlayerId)>,
}

/// Over a rating's whole life, with its start and any rating that an admin set.
#[derive(Serialize, ToSchema)]
pub struct RatingSpan {
    /// Before the first game.
    pub start: i64,
    pub lowest: i64,
    pub highest: i64,
}

impl Ratings {
    pub fn new(
        store: Store,
        accounts: Arc<Accounts>,
        catalogue: Catalogue,
        system: Arc<dyn RatingSystem>,
        time: Arc<TimeSource>,
    ) -> Self {
        Self { store, accounts, catalogue, system, time }
    }

    /// A player's rating in every game, and in each variant that they have played.
    pub async fn of_player(&self, player: PlayerId) -> Result<PlayerRatings> {
        Ok(self.with_every_game(self.store.ratings(player).await?))
    }

    pub fn of_newcomer(&self) -> PlayerRatings {
        self.with_every_game(PlayerRatings::default())
    }

    pub fn is_provisional(&self, rating: &PlayerRating) -> bool {
        self.system.is_provisional(rating, self.time.now().wall)
    }

    /// The best first, each with whether its rating is provisional.
    pub async fn leaderboard(
        &self,
        request: LeaderboardRequest<'_>,
        limit: u32,
    ) -> Result<Vec<(LeaderboardRow, bool)>> {
        let (now, group_key) = (self.time.now().wall, request.group.map(group_key));
        let filter = LeaderboardFilter {
            pool: &self.find_pool(&request.pool)?,
            bots: request.bots,
            group_key: group_key.as_deref(),
            settled_at: (!request.with_provisional).then_some(now),
            below: request.below,
        };
        let with_mark = |row: LeaderboardRow| {
            let is_provisional = now >= row.settled_until;
            (row, is_provisional)
        };
        Ok(self.store.leaders(&filter, limit).await?.into_iter().map(with_mark).collect())
    }

    /// Newest first, from before the player's game number `before`.
    pub async fn history(
        &self,
        player: &str,
        pool: PoolName<'_>,
        before: Option<u32>,
        limit: u32,
    ) -> Result<Vec<PastRating>> {
        let player = self.accounts.find_id(player).await?;
        self.store.rating_history(player, &self.find_pool(&pool)?, before, limit).await
    }

    /// How far the rating has moved in about its last dozen games.
    pub async fn progress(&self, player: PlayerId, pool: &str, rating: &PlayerRating) -> Result<i64> {
        if rating.games() == 0 {
            return Ok(0);
        }
        let recent = self.store.rating_history(player, pool, None, 13).await?;
        Ok(recent.last().map_or(0, |oldest| i64::from(rating.whole()) - oldest.rating))
    }

    pub async fn span(&self, player: &str, pool: &PoolName<'_>) -> Result<RatingSpan> {
        let (player, pool) = (self.accounts.find_id(player).await?, self.find_pool(pool)?);
        let now = i64::from(self.store.ratings(player).await?.of(&pool).whole());
        let Some(range) = self.store.rating_range(player, &pool).await? else {
            return Ok(RatingSpan { start: now, lowest: now, highest: now });
        };
        let first = self.store.summary(range.first_match).await?;
        let start = range.start.or_else(|| first?.rating_of(player).map(i64::from)).unwrap_or(now);
        Ok(RatingSpan { start, lowest: range.lowest.min(start).min(now), highest: range.highest.max(start).max(now) })
    }

    /// Returns the player whose rating it set.
    pub async fn set(&self, staff: Staff, player: &str, pool: PoolName<'_>, rating: i32) -> Result<StoredAccount> {
        let (rating, player) = (check_rating(rating)?, self.accounts.find_id(player).await?);
        self.store
            .set_rating(staff, (player, rating), self.find_pool(&pool)?, self.system.clone())
            .await?
            .map_err(explain_refusal)?;
        self.accounts.stored(player).await
    }

    fn with_every_game(&self, mut ratings: PlayerRatings) -> PlayerRatings {
        for kind in self.catalogue.iter() {
            ratings.0.entry(kind.name().to_owned()).or_default();
        }
        ratings
    }

    pub fn find_pool(&self, name: &PoolName<'_>) -> Result<String> {
        let of_variant =
            |game, variant| Ok(MatchSetup::new(&self.catalogue, game, &json!({"variant": variant}), 0)?.pool());
        match (name.game.split_once('/'), name.variant) {
            (None, None) => Ok(find_game(&self.catalogue, name.game)?.name().to_owned()),
            (None, Some(variant)) => of_variant(name.game, variant),
            (Some((game, variant)), None) => of_variant(game, variant),
            (Some(_), Some(_)) => Err(Code::InvalidRequest.because("variant: the path already names one")),
        }
    }
}

/// Makes `system` the database's, before the server starts. If games were rated by another, that needs `may_change`.
pub async fn adopt_rating_system(
    database: &mut Database,
    system: &dyn RatingSystem,
    may_change: bool,
) -> Result<(), OpenError> {
    let (old, new) = (database.rating_system().await.map_err(|error| database.error(error))?, system.name());
    if old.as_deref() == Some(new) {
        return Ok(());
    }
    let has_rated_games = database.has_rated_games().await.map_err(|error| database.error(error))?;
    let replaced = old.filter(|_| has_rated_games);
    if let Some(old) = replaced.as_ref().filter(|_| !may_change) {
        return Err(database.error(format!(
            "its games were rated by {old}, not {new}; start with --rating-system {old}, \
             or add --change-rating-system to carry the ratings over to {new}"
        )));
    }
    // One system's certainty means nothing to another, so it goes back to that of a newcomer who has played.
    let newcomer = PlayerRating { draws: 1, ..PlayerRating::default() };
    database.set_rating_system(system, newcomer).await.map_err(|error| database.error(error))?;
    if let Some(old) = replaced {
        tracing::warn!("the rating system is now {new}, not {old}; ratings, results and history carry over");
    }
    Ok(())
}
