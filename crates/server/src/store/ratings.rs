//! Standings, and their change inside the transaction that ends a match.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;

use super::matches::Save;
use super::sql::{Connection, Row, SqlResult, id_lists, params};
use super::{Store, WriteError};
use crate::error::Result;
use crate::ratings::{RatingSystem, Score, Standing, Standings};
use crate::record::{PlayerId, Summary, Verdict};
use crate::time::Timestamp;

const SELECT: &str = "SELECT player, pool, rating, deviation, volatility, wins, losses, draws, rated_at FROM ratings";

type Table = BTreeMap<(PlayerId, CompactString), Standing>;

impl Store {
    pub async fn standings(&self, player: PlayerId) -> Result<Standings> {
        let rows = self.readers.fetch(&format!("{SELECT} WHERE player = $1"), &params![player]).await?;
        let by_pool = rows.iter().map(|row| Ok((row.get(1)?, standing_from(row)?)));
        Ok(Standings(by_pool.collect::<SqlResult<_>>()?))
    }

    /// Sets the rating alone: its certainty and the counts of results stay.
    pub async fn set_rating(&self, player: PlayerId, pool: String, rating: i32) -> Result<(), WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                let key = (player, pool.into());
                let standing = read(connection, &[player]).await?.remove(&key).unwrap_or_default();
                write(connection, &Table::from([(key, Standing { rating: rating.into(), ..standing })])).await
            })
        })
        .await
    }
}

/// Rates each match that has just ended, in order, and notes the change in its seats.
pub async fn rate_results(connection: &mut Connection, saves: &mut [Save], system: &dyn RatingSystem) -> SqlResult<()> {
    let counts = |save: &&mut Save| save.just_ended && save.summary.rated;
    let results: Vec<&mut Summary> = saves.iter_mut().filter(counts).map(|save| &mut save.summary).collect();
    let players: BTreeSet<_> = results.iter().flat_map(|summary| summary.players()).collect();
    let stored = read(connection, &Vec::from_iter(players)).await?;
    let mut changed = Table::new();
    for summary in results {
        rate(summary, &stored, &mut changed, system);
    }
    write(connection, &changed).await
}

fn rate(summary: &mut Summary, stored: &Table, changed: &mut Table, system: &dyn RatingSystem) {
    let Some(ending) = &summary.ending else { return };
    let Verdict::Completed { winner, .. } = ending.verdict else { return };
    let mut occupants = summary.seats.iter_mut().filter_map(|seat| seat.occupant.as_mut());
    let (Some(first), Some(second)) = (occupants.next(), occupants.next()) else { return };
    let before = [first.player, second.player].map(|player| {
        let key = (player, summary.pool.clone());
        changed.get(&key).or(stored.get(&key)).copied().unwrap_or_default()
    });
    for (seat, occupant) in [first, second].into_iter().enumerate() {
        let score = match winner {
            None => Score::Draw,
            Some(winner) if usize::from(winner) == seat => Score::Win,
            Some(_) => Score::Loss,
        };
        let after = system.rate(before[seat], before[1 - seat], score, ending.at);
        occupant.rating = before[seat].whole();
        occupant.rating_after = Some(after.whole());
        changed.insert((occupant.player, summary.pool.clone()), after);
    }
}

async fn read(connection: &mut Connection, players: &[PlayerId]) -> SqlResult<Table> {
    let mut table = Table::new();
    for (list, values) in id_lists(players) {
        for row in connection.fetch(&format!("{SELECT} WHERE player IN ({list})"), &values).await? {
            table.insert((row.get(0)?, row.get::<&str>(1)?.into()), standing_from(&row)?);
        }
    }
    Ok(table)
}

async fn write(connection: &mut Connection, table: &Table) -> SqlResult<()> {
    let rows: Vec<_> = (table.iter())
        .map(|((player, pool), s)| {
            params![*player, &**pool, s.rating, s.deviation, s.volatility, s.wins, s.losses, s.draws, s.rated_at]
        })
        .collect();
    connection
        .execute_rows(
            "INSERT INTO ratings (player, pool, rating, deviation, volatility, wins, losses, draws, rated_at) VALUES",
            &rows,
            "ON CONFLICT (player, pool) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation,
                volatility = excluded.volatility, wins = excluded.wins, losses = excluded.losses,
                draws = excluded.draws, rated_at = excluded.rated_at",
        )
        .await
}

fn standing_from(row: &Row) -> SqlResult<Standing> {
    Ok(Standing {
        rating: row.get(2)?,
        deviation: row.get(3)?,
        volatility: row.get(4)?,
        wins: row.count(5)?,
        losses: row.count(6)?,
        draws: row.count(7)?,
        rated_at: Timestamp(row.get(8)?),
    })
}
