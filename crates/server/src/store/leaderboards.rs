//! The players of one pool, best first.

use super::Store;
use super::listing::Conditions;
use super::players::persona_from;
use super::sql::{Param, Row, SqlResult};
use crate::error::Result;
use crate::record::{Persona, PlayerId};
use crate::time::Timestamp;

pub struct Leaderboard<'a> {
    pub pool: &'a str,
    pub bots: bool,
    /// Leaves out the ratings that are provisional at this time.
    pub settled_at: Option<Timestamp>,
    /// Starts below this exact rating and player.
    pub below: Option<(f64, PlayerId)>,
}

pub struct Leader {
    pub persona: Persona,
    pub rating: f64,
    pub games: u32,
    pub settled_until: Timestamp,
}

impl Leaderboard<'_> {
    pub(super) fn query(&self, limit: u32) -> (String, Vec<Param<'_>>) {
        let mut conditions = Conditions::default();
        conditions.and("r.pool = ?", Some(self.pool));
        conditions.and("r.bot = ?", Some(self.bots));
        // The first half admits the index that skips ratings which have never settled.
        conditions.and("r.settled_until > 0 AND r.settled_until > ?", self.settled_at);
        if let Some((rating, player)) = self.below {
            let (rating, player) = (conditions.placeholder(rating), conditions.placeholder(player));
            conditions.always(&format!("(r.rating, r.player) < ({rating}, {player})"));
        }
        conditions.always("p.id = r.player AND NOT p.banned AND NOT p.deleted");
        let limit = conditions.placeholder(limit);
        let sql = format!(
            "SELECT p.id, p.name, p.bot, r.rating, r.wins + r.losses + r.draws, r.settled_until
             FROM ratings r CROSS JOIN players p WHERE {} ORDER BY r.rating DESC, r.player DESC LIMIT {limit}",
            conditions.sql()
        );
        (sql, conditions.values)
    }
}

impl Store {
    pub async fn leaders(&self, board: &Leaderboard<'_>, limit: u32) -> Result<Vec<Leader>> {
        let (sql, values) = board.query(limit);
        Ok(self.readers.fetch(&sql, &values).await?.iter().map(leader_from).collect::<SqlResult<_>>()?)
    }
}

fn leader_from(row: &Row) -> SqlResult<Leader> {
    Ok(Leader {
        persona: persona_from(row)?,
        rating: row.get(3)?,
        games: row.count(4)?,
        settled_until: Timestamp(row.get(5)?),
    })
}
