//! A player as clients see them.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::domain::{PlayerRating, PlayerRatings, Profile, Result};
use crate::services::Ratings;
use crate::store::StoredAccount;

#[derive(Serialize, ToSchema)]
pub struct Player {
    id: Uuid,
    name: String,
    /// A program's account.
    bot: bool,
    /// By game, and by variant (`chess/chess960`) once played.
    ratings: BTreeMap<String, Rating>,
}

#[derive(Serialize, ToSchema)]
struct Rating {
    rating: i32,
    games: u32,
    wins: u32,
    losses: u32,
    draws: u32,
    /// Too few recent games for the rating to be trusted.
    provisional: bool,
}

/// A player, with what only they and the admin may know.
#[derive(Serialize, ToSchema)]
pub struct PrivatePlayer {
    #[serde(flatten)]
    player: Player,
    has_password: bool,
    muted: bool,
    banned: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Session {
    player: PrivatePlayer,
    /// Shown only once: the server keeps just its hash.
    token: String,
}

impl Player {
    pub async fn load(ratings: &Ratings, profile: &Profile) -> Result<Self> {
        Ok(Self::new(ratings, profile, ratings.of_player(profile.id).await?))
    }

    fn new(ratings: &Ratings, profile: &Profile, PlayerRatings(by_pool): PlayerRatings) -> Self {
        let shown = |rating: PlayerRating| Rating {
            rating: rating.whole(),
            games: rating.games(),
            wins: rating.wins,
            losses: rating.losses,
            draws: rating.draws,
            provisional: ratings.is_provisional(&rating),
        };
        let ratings = by_pool.into_iter().map(|(pool, rating)| (pool, shown(rating))).collect();
        Self { id: profile.id, name: profile.name.to_string(), bot: profile.bot, ratings }
    }
}

impl PrivatePlayer {
    pub async fn load(ratings: &Ratings, stored: &StoredAccount) -> Result<Self> {
        Ok(Self::new(Player::load(ratings, &stored.account.profile).await?, stored))
    }

    fn new(player: Player, StoredAccount { account, password_hash }: &StoredAccount) -> Self {
        Self { player, has_password: password_hash.is_some(), muted: account.muted, banned: account.banned }
    }
}

impl Session {
    pub async fn load(ratings: &Ratings, (stored, token): (StoredAccount, String)) -> Result<Self> {
        Ok(Self { player: PrivatePlayer::load(ratings, &stored).await?, token })
    }

    /// A new player has no ratings to read.
    pub fn first(ratings: &Ratings, (stored, token): (StoredAccount, String)) -> Self {
        let player = Player::new(ratings, &stored.account.profile, ratings.of_newcomer());
        Self { player: PrivatePlayer::new(player, &stored), token }
    }
}
