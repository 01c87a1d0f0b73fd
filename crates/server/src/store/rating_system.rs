//! Which rating system the database's ratings come from.

use super::database::Database;
use super::sql::{SqlResult, params};
use crate::domain::{PlayerRating, RatingSystem};

impl Database {
    pub async fn rating_system(&mut self) -> SqlResult<Option<String>> {
        let row = self.connection.fetch_one("SELECT rating_system FROM hall", &[]).await?;
        row.map_or(Ok(None), |row| row.get("rating_system"))
    }

    pub async fn has_rated_games(&mut self) -> SqlResult<bool> {
        let sql = "SELECT 1 FROM ratings WHERE wins + losses + draws > 0 LIMIT 1";
        Ok(self.connection.fetch_one(sql, &[]).await?.is_some())
    }

    /// Records the system, and gives every rating that has games behind it the certainty of `model`.
    pub async fn set_rating_system(&mut self, system: &dyn RatingSystem, model: PlayerRating) -> SqlResult<()> {
        let sql =
            "UPDATE ratings SET deviation = $1, volatility = $2, settled_until = $3 WHERE wins + losses + draws > 0";
        let connection = &mut self.connection;
        connection.begin().await?;
        connection.execute(sql, &params![model.deviation, model.volatility, system.settled_until(&model)]).await?;
        connection.execute("UPDATE hall SET rating_system = $1", &params![system.name()]).await?;
        connection.commit().await
    }
}
