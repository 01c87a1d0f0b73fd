//! The database's memory of which system its ratings come from.

use super::OpenError;
use super::sql::{Connection, SqlResult, params};
use crate::ratings::{RatingSystem, Standing};

/// Records `system` as the database's. If games were rated by another, that needs `may_change`.
pub async fn adopt(
    connection: &mut Connection,
    place: &str,
    system: &dyn RatingSystem,
    may_change: bool,
) -> Result<(), OpenError> {
    let failed = |error| OpenError::failed(place, error);
    let (old, new) = (stored_name(connection).await.map_err(failed)?, system.name());
    if old.as_deref() == Some(new) {
        return Ok(());
    }
    let has_rated_games = has_rated_games(connection).await.map_err(failed)?;
    let replaced = old.filter(|_| has_rated_games);
    if let Some(old) = replaced.as_ref().filter(|_| !may_change) {
        let cause = format!(
            "its games were rated by {old}, not {new}; start with --rating-system {old}, \
             or add --change-rating-system to carry the ratings over to {new}"
        );
        return Err(OpenError::failed(place, cause));
    }
    change(connection, system).await.map_err(failed)?;
    if let Some(old) = replaced {
        tracing::warn!("the rating system is now {new}, not {old}; ratings, results and history carry over");
    }
    Ok(())
}

async fn stored_name(connection: &mut Connection) -> SqlResult<Option<String>> {
    connection.fetch_one("SELECT rating_system FROM hall", &[]).await?.map_or(Ok(None), |row| row.get(0))
}

async fn has_rated_games(connection: &mut Connection) -> SqlResult<bool> {
    Ok(connection.fetch_one("SELECT 1 FROM ratings WHERE wins + losses + draws > 0 LIMIT 1", &[]).await?.is_some())
}

/// One system's certainty means nothing to another, so it goes back to a newcomer's.
async fn change(connection: &mut Connection, system: &dyn RatingSystem) -> SqlResult<()> {
    let played = Standing { draws: 1, ..Standing::default() };
    let sql = "UPDATE ratings SET deviation = $1, volatility = $2, settled_until = $3 WHERE wins + losses + draws > 0";
    connection.begin().await?;
    connection.execute(sql, &params![played.deviation, played.volatility, system.settled_until(&played)]).await?;
    connection.execute("UPDATE hall SET rating_system = $1", &params![system.name()]).await?;
    connection.commit().await
}
