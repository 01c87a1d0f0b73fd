//! A player as clients see them.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::domain::{Account, Admin, Made, PlayerRating, PlayerRatings, Result, Role, Staff};
use crate::http::json::Created;
use crate::services::{OpenedSession, Ratings};
use crate::store::StoredAccount;
use crate::wire::Time;

#[derive(Serialize, ToSchema)]
pub struct Player {
    id: Uuid,
    name: String,
    /// A program's account.
    bot: bool,
    role: Role,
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
    /// They cannot rename or delete the account.
    managed: bool,
    /// They sign in through an app or an OpenID Connect issuer, and cannot give themselves a password.
    external: bool,
    /// The app's own id for them. Only an admin is shown it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    external_id: Option<String>,
    group: Option<String>,
    /// Only organisers and admins are shown it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    real_name: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Session {
    player: PrivatePlayer,
    /// Shown only once: the server keeps just its hash.
    token: String,
    /// Null for a token that lasts until it is revoked.
    expires_at: Option<Time>,
}

impl Player {
    pub async fn load(ratings: &Ratings, account: &Account) -> Result<Self> {
        Ok(Self::new(ratings, account, ratings.of_player(account.profile.id).await?))
    }

    fn new(ratings: &Ratings, Account { profile, role, .. }: &Account, PlayerRatings(by_pool): PlayerRatings) -> Self {
        let shown = |rating: PlayerRating| Rating {
            rating: rating.whole(),
            games: rating.games(),
            wins: rating.wins,
            losses: rating.losses,
            draws: rating.draws,
            provisional: ratings.is_provisional(&rating),
        };
        let ratings = by_pool.into_iter().map(|(pool, rating)| (pool, shown(rating))).collect();
        Self { id: profile.id, name: profile.name.to_string(), bot: profile.bot, role: *role, ratings }
    }
}

impl PrivatePlayer {
    pub async fn load(ratings: &Ratings, stored: &StoredAccount) -> Result<Self> {
        Ok(Self::new(Player::load(ratings, &stored.account).await?, stored))
    }

    pub async fn load_for_staff(staff: Staff, ratings: &Ratings, stored: &StoredAccount) -> Result<Self> {
        let external_id = stored.account.external_id().filter(|_| staff.is_admin()).map(str::to_owned);
        let real_name = stored.account.real_name.as_deref().map(str::to_owned);
        Ok(Self { external_id, real_name, ..Self::load(ratings, stored).await? })
    }

    fn new(player: Player, StoredAccount { account, password_hash }: &StoredAccount) -> Self {
        let &Account { muted, banned, managed, .. } = &**account;
        Self {
            player,
            has_password: password_hash.is_some(),
            muted,
            banned,
            managed,
            external: account.identity.is_some(),
            external_id: None,
            group: account.group.as_deref().map(str::to_owned),
            real_name: None,
        }
    }
}

impl Session {
    pub async fn load(ratings: &Ratings, made: Made<OpenedSession>) -> Result<Created<Self>> {
        Ok(Self::of(PrivatePlayer::load(ratings, &made.value.stored).await?, made))
    }

    pub async fn load_for_admin(admin: Admin, ratings: &Ratings, made: Made<OpenedSession>) -> Result<Created<Self>> {
        Ok(Self::of(PrivatePlayer::load_for_staff(Staff::Admin(admin), ratings, &made.value.stored).await?, made))
    }

    /// A new player has no ratings to read.
    pub async fn first(ratings: &Ratings, made: Made<OpenedSession>) -> Result<Created<Self>> {
        if made.is_repeat {
            return Self::load(ratings, made).await;
        }
        let stored = &made.value.stored;
        Ok(Self::of(PrivatePlayer::new(Player::new(ratings, &stored.account, ratings.of_newcomer()), stored), made))
    }

    fn of(player: PrivatePlayer, Made { value, is_repeat }: Made<OpenedSession>) -> Created<Self> {
        Created(Made { value: Self { player, token: value.token, expires_at: value.expires_at.map(Time) }, is_repeat })
    }
}
