//! The players of one pool, best first.

use super::handle::Store;
use super::players::profile_from;
use super::sql::{Conditions, Param, Row, SqlResult};
use crate::domain::{PlayerId, Profile, Result, Timestamp};

pub struct LeaderboardFilter<'a> {
    pub pool: &'a str,
    pub bots: bool,
    pub group_key: Option<&'a str>,
    /// Leaves out the ratings that are provisional at this time.
    pub settled_at: Option<Timestamp>,
    /// Starts below this exact rating and player.
    pub below: Option<(f64, PlayerId)>,
}

pub struct LeaderboardRow {
    pub profile: Profile,
    pub rating: f64,
    pub games: u32,
    pub settled_until: Timestamp,
}

impl LeaderboardFilter<'_> {
    pub(super) fn query(&self) -> (String, Vec<Param<'_>>) {
        let mut conditions = Conditions::default();
        conditions.and("r.pool = ?", Some(self.pool));
        conditions.and("r.bot = ?", Some(self.bots));
        conditions.and("r.player IN (SELECT id FROM players WHERE group_key = ?)", self.group_key);
        // The first half admits the index that skips ratings which have never settled.
        conditions.and("r.settled_until > 0 AND r.settled_until > ?", self.settled_at);
        if let Some((rating, player)) = self.below {
            let (rating, player) = (conditions.placeholder(rating), conditions.placeholder(player));
            conditions.always(&format!("(r.rating, r.player) < ({rating}, {player})"));
        }
        conditions.always("p.id = r.player AND NOT p.banned AND NOT p.deleted");
        let sql = format!(
            "SELECT p.id, p.name, p.bot, r.rating, r.wins + r.losses + r.draws AS games, r.settled_until
             FROM ratings r CROSS JOIN players p WHERE {} ORDER BY r.rating DESC, r.player DESC",
            conditions.sql()
        );
        (sql, conditions.values)
    }
}

impl Store {
    pub async fn leaders(&self, board: &LeaderboardFilter<'_>, limit: u32) -> Result<Vec<LeaderboardRow>> {
        let (sql, values) = board.query();
        Ok(self.readers.fetch_readable(&sql, &values, limit, leader_from).await?)
    }
}

fn leader_from(row: &Row) -> SqlResult<LeaderboardRow> {
    Ok(LeaderboardRow {
        profile: profile_from(row)?,
        rating: row.get("rating")?,
        games: row.count("games")?,
        settled_until: Timestamp(row.get("settled_until")?),
    })
}
