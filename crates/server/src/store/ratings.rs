//! Ratings and their history, and their change inside the transaction that ends a match.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use compact_str::CompactString;

use super::handle::Store;
use super::locks::Locks;
use super::save::Save;
use super::sql::{Conditions, Connection, Row, SqlResult, id_lists, params, readable};
use crate::domain::{MatchId, PlayerId, PlayerRating, PlayerRatings, RatingSystem, Result, Timestamp, rate_match};

const SELECT: &str = "SELECT player, pool, rating, deviation, volatility, wins, losses, draws, rated_at FROM ratings";
pub(super) const SELECT_HISTORY: &str = "SELECT n, match_id, rating, rated_at,
    (SELECT listed FROM matches WHERE id = match_id) AS listed FROM rating_history
    WHERE player = $1 AND pool = $2 AND n < $3 ORDER BY n DESC LIMIT $4";

type Key = (PlayerId, CompactString);
type Table = BTreeMap<Key, PlayerRating>;

/// A rating as one game left it.
pub struct PastRating {
    /// Counts the player's games in the pool, from 1.
    pub n: u32,
    pub match_id: MatchId,
    pub rating: i64,
    pub at: Timestamp,
    pub is_listed: bool,
}

/// Where a rating has been, over all its games.
pub struct RatingRange {
    pub first_match: MatchId,
    /// Release 0.1.0 left this to the first match.
    pub start: Option<i64>,
    pub lowest: i64,
    pub highest: i64,
}

/// What one commit's results do. Each sees the ratings that those before it left.
#[derive(Default)]
struct Changes {
    ratings: Table,
    /// Each with the rating before its game.
    history: Vec<(Key, i32, PastRating)>,
}

impl Store {
    pub async fn ratings(&self, player: PlayerId) -> Result<PlayerRatings> {
        let rows = self.readers.fetch(&format!("{SELECT} WHERE player = $1"), &params![player]).await?;
        let by_pool = rows.iter().map(|row| Ok((row.get("pool")?, rating_from(row)?)));
        Ok(PlayerRatings(by_pool.collect::<SqlResult<_>>()?))
    }

    /// These players' ratings in one pool.
    pub async fn ratings_in(&self, pool: &str, players: &[PlayerId]) -> Result<HashMap<PlayerId, i32>> {
        let mut ratings: HashMap<_, _> =
            players.iter().map(|&player| (player, PlayerRating::default().whole())).collect();
        for (list, values) in id_lists(players) {
            for row in self.readers.fetch(&format!("{SELECT} WHERE player IN ({list})"), &values).await? {
                if row.get::<&str>("pool")? == pool {
                    ratings.insert(row.get("player")?, rating_from(&row)?.whole());
                }
            }
        }
        Ok(ratings)
    }

    /// Newest first, from before the player's game number `before`.
    pub async fn rating_history(
        &self,
        player: PlayerId,
        pool: &str,
        before: Option<u32>,
        limit: u32,
    ) -> Result<Vec<PastRating>> {
        let rows =
            self.readers.fetch(SELECT_HISTORY, &params![player, pool, before.unwrap_or(u32::MAX), limit]).await?;
        let past = |row: &Row| {
            Ok(PastRating {
                n: row.count("n")?,
                match_id: row.get("match_id")?,
                rating: row.get("rating")?,
                at: Timestamp(row.get("rated_at")?),
                is_listed: row.get::<Option<bool>>("listed")?.unwrap_or(false),
            })
        };
        Ok(readable(&rows, past))
    }

    /// Nothing before the first rated game.
    pub async fn rating_range(&self, player: PlayerId, pool: &str) -> Result<Option<RatingRange>> {
        let sql = "SELECT min(rating) AS low, max(rating) AS high, min(rating_before) AS low_before, max(rating_before) AS high_before,
               (SELECT match_id FROM rating_history WHERE player = $1 AND pool = $2 ORDER BY n LIMIT 1) AS first_match,
               (SELECT rating_before FROM rating_history WHERE player = $1 AND pool = $2 ORDER BY n LIMIT 1) AS start
               FROM rating_history WHERE player = $1 AND pool = $2";
        let Some(row) = self.readers.fetch_one(sql, &params![player, pool]).await? else { return Ok(None) };
        let Some(first_match) = row.get("first_match")? else { return Ok(None) };
        Ok(Some(RatingRange {
            first_match,
            start: row.get("start")?,
            lowest: row.get::<i64>("low")?.min(row.get::<Option<i64>>("low_before")?.unwrap_or(i64::MAX)),
            highest: row.get::<i64>("high")?.max(row.get::<Option<i64>>("high_before")?.unwrap_or(i64::MIN)),
        }))
    }

    /// Erases the ratings of deleted players: of one, or of all. It passes over any who still have a game to lose.
    pub async fn erase_ratings_of_deleted(&self, player: Option<PlayerId>) -> Result<()> {
        let mut conditions = Conditions::default();
        conditions.always("(p.banned OR p.deleted) AND p.deleted");
        conditions.and("p.id = ?", player);
        conditions.always("EXISTS (SELECT 1 FROM ratings r WHERE r.player = p.id)");
        conditions.always("NOT EXISTS (SELECT 1 FROM open_seats s WHERE s.player = p.id)");
        let sql = format!("SELECT p.id FROM players p WHERE {}", conditions.sql());
        for row in self.readers.fetch(&sql, &conditions.values).await? {
            let player: PlayerId = row.get("id")?;
            self.transact(Locks::players([player]), move |connection| {
                Box::pin(async move {
                    connection.execute("DELETE FROM rating_history WHERE player = $1", &params![player]).await?;
                    connection.execute("DELETE FROM ratings WHERE player = $1", &params![player]).await
                })
            })
            .await?;
        }
        Ok(())
    }
}

/// Rates each match that has just ended, in order, and notes the change in its seats.
pub(super) async fn rate_results(
    connection: &mut Connection,
    saves: &mut [Save],
    system: &dyn RatingSystem,
) -> SqlResult<()> {
    let results: Vec<_> = saves.iter_mut().filter(|save| save.is_rated_result()).collect();
    let players: BTreeSet<_> = results.iter().flat_map(|save| save.summary.players()).collect();
    let stored = read(connection, &Vec::from_iter(players)).await?;
    let mut changes = Changes::default();
    for save in results {
        let pool = save.summary.pool.clone();
        let rating_of = |player| {
            let key = (player, pool.clone());
            changes.ratings.get(&key).or(stored.get(&key)).copied().unwrap_or_default()
        };
        for (player, after) in rate_match(&mut save.summary, system, rating_of).into_iter().flatten() {
            let past = PastRating {
                n: after.games(),
                match_id: save.id,
                rating: after.whole().into(),
                at: after.rated_at,
                is_listed: save.summary.is_listed(),
            };
            let before = save.summary.rating_of(player).unwrap_or_default();
            changes.history.push(((player, pool.clone()), before, past));
            changes.ratings.insert((player, pool.clone()), after);
        }
    }
    write(connection, &changes.ratings, system).await?;
    write_history(connection, &changes.history).await
}

pub(super) async fn set(
    connection: &mut Connection,
    pool: &str,
    ratings: &[(PlayerId, i32)],
    system: &dyn RatingSystem,
) -> SqlResult<()> {
    let stored = read(connection, &Vec::from_iter(ratings.iter().map(|&(player, _)| player))).await?;
    let changed = ratings.iter().map(|&(player, rating)| {
        let key = (player, pool.into());
        let before = stored.get(&key).copied().unwrap_or_default();
        (key, PlayerRating { rating: rating.into(), ..before })
    });
    write(connection, &changed.collect(), system).await
}

/// Undoes what each match that has just been voided did to its players. Their later games are not rated again.
pub(super) async fn take_back(connection: &mut Connection, saves: &[Save], system: &dyn RatingSystem) -> SqlResult<()> {
    for Save { id, summary, .. } in saves.iter().filter(|save| save.just_voided) {
        for (occupant, (player, halves)) in summary.seats.iter().filter_map(|seat| seat.occupant).zip(summary.halves())
        {
            let key = (player, summary.pool.clone());
            let (Some(after), Some(rating)) = (occupant.rating_after, read(connection, &[player]).await?.remove(&key))
            else {
                continue;
            };
            let change = after - occupant.rating;
            // A forfeit by a player who never came was not counted in the first place.
            if !remove_from_history(connection, &key, *id, change).await? {
                continue;
            }
            match rating.without_game(change, halves) {
                Some(rating) => write(connection, &Table::from([(key, rating)]), system).await?,
                None => {
                    connection
                        .queue("DELETE FROM ratings WHERE player = $1 AND pool = $2", &params![player, &*key.1])
                        .await?
                }
            }
        }
    }
    Ok(())
}

/// Returns whether it was there. Later games move up to close the gap, by way of negative numbers, since no two may share one even for a moment.
async fn remove_from_history(
    connection: &mut Connection,
    (player, pool): &Key,
    id: MatchId,
    change: i32,
) -> SqlResult<bool> {
    let sql = "DELETE FROM rating_history WHERE player = $1 AND pool = $2 AND match_id = $3 RETURNING n";
    let Some(row) = connection.fetch_one(sql, &params![*player, &**pool, id]).await? else { return Ok(false) };
    let sql = "UPDATE rating_history SET n = -n, rating = rating - $4, rating_before = rating_before - $4
        WHERE player = $1 AND pool = $2 AND n > $3";
    connection.queue(sql, &params![*player, &**pool, row.count("n")?, i64::from(change)]).await?;
    let sql = "UPDATE rating_history SET n = -n - 1 WHERE player = $1 AND pool = $2 AND n < 0";
    connection.queue(sql, &params![*player, &**pool]).await.map(|()| true)
}

/// Gives the seats of these new matches their players' ratings as they are now.
pub(super) async fn refresh_seats(connection: &mut Connection, saves: &mut [Save]) -> SqlResult<()> {
    let players: BTreeSet<_> = saves.iter().flat_map(|save| save.summary.players()).collect();
    let stored = read(connection, &Vec::from_iter(players)).await?;
    for Save { summary, .. } in saves {
        for occupant in summary.seats.iter_mut().filter_map(|seat| seat.occupant.as_mut()) {
            occupant.rating = stored.get(&(occupant.player, summary.pool.clone())).copied().unwrap_or_default().whole();
        }
    }
    Ok(())
}

async fn read(connection: &mut Connection, players: &[PlayerId]) -> SqlResult<Table> {
    let mut table = Table::new();
    for (list, values) in id_lists(players) {
        for row in connection.fetch(&format!("{SELECT} WHERE player IN ({list})"), &values).await? {
            table.insert((row.get("player")?, row.get::<&str>("pool")?.into()), rating_from(&row)?);
        }
    }
    Ok(table)
}

async fn bots_in(connection: &mut Connection, table: &Table) -> SqlResult<BTreeSet<PlayerId>> {
    let players: Vec<_> = table.keys().map(|&(player, _)| player).collect();
    let mut bots = BTreeSet::new();
    for (list, values) in id_lists(&players) {
        for row in connection.fetch(&format!("SELECT id FROM players WHERE bot AND id IN ({list})"), &values).await? {
            bots.insert(row.get("id")?);
        }
    }
    Ok(bots)
}

async fn write(connection: &mut Connection, table: &Table, system: &dyn RatingSystem) -> SqlResult<()> {
    let bots = bots_in(connection, table).await?;
    let rows: Vec<_> = (table.iter())
        .map(|((player, pool), s)| {
            params![
                *player,
                &**pool,
                s.rating,
                s.deviation,
                s.volatility,
                s.wins,
                s.losses,
                s.draws,
                s.rated_at,
                bots.contains(player),
                system.settled_until(s)
            ]
        })
        .collect();
    connection
        .queue_rows(
            "INSERT INTO ratings (player, pool, rating, deviation, volatility, wins, losses, draws, rated_at,
                bot, settled_until) VALUES",
            &rows,
            "ON CONFLICT (player, pool) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,
                volatility = excluded.volatility, wins = excluded.wins, losses = excluded.losses,
                draws = excluded.draws, rated_at = excluded.rated_at, settled_until = excluded.settled_until",
        )
        .await
}

async fn write_history(connection: &mut Connection, history: &[(Key, i32, PastRating)]) -> SqlResult<()> {
    let rows: Vec<_> = (history.iter())
        .map(|((player, pool), before, past)| {
            params![*player, &**pool, past.n, past.match_id, past.rating, past.at, i64::from(*before)]
        })
        .collect();
    connection
        .queue_rows(
            "INSERT INTO rating_history (player, pool, n, match_id, rating, rated_at, rating_before) VALUES",
            &rows,
            // A count that was lowered by hand must not fail everyone's commit.
            "ON CONFLICT (player, pool, n) DO UPDATE SET match_id = excluded.match_id, rating = excluded.rating,
             rated_at = excluded.rated_at, rating_before = excluded.rating_before",
        )
        .await
}

fn rating_from(row: &Row) -> SqlResult<PlayerRating> {
    Ok(PlayerRating {
        rating: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        wins: row.count("wins")?,
        losses: row.count("losses")?,
        draws: row.count("draws")?,
        rated_at: Timestamp(row.get("rated_at")?),
    })
}
