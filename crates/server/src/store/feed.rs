//! The feed of events. Each is written in the commit of its change, and has a position once that has committed.

use std::ops::RangeInclusive;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::background::DELETED_AT_A_TIME;
use super::handle::Store;
use super::sql::{Connection, Row, SqlError, SqlResult, params};
use crate::domain::{Event, EventType, Result, Timestamp};

const SEQUENCE: &str = "SELECT sequence_events() AS has_more";
/// Other nodes do not say when they write an event.
const POLL_CLUSTER_EVERY: Duration = Duration::from_millis(250);
/// So that a busy feed is read in batches.
const GATHER: Duration = Duration::from_millis(10);

/// Wakes a reader when the feed may have grown. Make it before reading, so that nothing is missed.
pub struct FeedChanges {
    written: watch::Receiver<()>,
    poll_every: Duration,
}

impl FeedChanges {
    pub async fn next(&mut self) {
        let _ = timeout(self.poll_every, self.written.changed()).await;
        sleep(GATHER).await;
        self.written.mark_unchanged();
    }
}

impl Store {
    pub fn feed_changes(&self) -> FeedChanges {
        let poll_every = if self.lease.is_some() { POLL_CLUSTER_EVERY } else { Duration::MAX };
        FeedChanges { written: self.events_written.subscribe(), poll_every }
    }

    /// The last position. Every event that committed before this call has a position up to it.
    pub async fn feed_end(&self) -> Result<i64> {
        while let Some(pool) = &self.background
            && let Some(row) = pool.fetch_one(SEQUENCE, &[]).await?
            && row.get::<bool>("has_more")?
        {}
        let row = self.readers.fetch_one("SELECT position FROM events ORDER BY position DESC LIMIT 1", &[]).await?;
        Ok(row.map_or(Ok(0), |row| row.get("position"))?)
    }

    /// The position after which every event is still kept. Positions count from 1, with no gaps.
    pub async fn feed_start(&self) -> Result<i64> {
        let row = self.readers.fetch_one("SELECT position FROM events ORDER BY position LIMIT 1", &[]).await?;
        Ok(row.map_or(Ok(1), |row| row.get::<i64>("position"))? - 1)
    }

    /// Events with their positions, in order. No `types` means all.
    pub async fn events(
        &self,
        positions: RangeInclusive<i64>,
        types: &[EventType],
        limit: u32,
    ) -> Result<Vec<(i64, Event)>> {
        let sql = format!(
            "SELECT position, id, type, at, subject FROM events WHERE position BETWEEN $1 AND $2 AND {} ORDER BY position LIMIT $3",
            has_type(types)
        );
        let rows = self.readers.fetch(&sql, &params![*positions.start(), *positions.end(), limit]).await?;
        Ok(rows.iter().map(event_from).collect::<SqlResult<_>>()?)
    }

    /// Deletes events from the start of the feed, up to the first that is not older than `limit`. The last one always
    /// stays, so that positions never start again.
    pub async fn trim_feed(&self, limit: Timestamp) -> Result<()> {
        let end = self.feed_end().await?;
        let oldest = "SELECT position, at FROM events WHERE position < $1 ORDER BY position LIMIT $2";
        loop {
            let rows = self.readers.fetch(oldest, &params![end, DELETED_AT_A_TIME]).await?;
            let old = rows.iter().take_while(|row| row.get::<i64>("at").is_ok_and(|at| at < limit.0));
            let Some(last) = old.last().map(|row| row.get::<i64>("position")).transpose()? else { return Ok(()) };
            self.write_in_background("DELETE FROM events WHERE position <= $1", last, |&last| params![last].into())
                .await?;
        }
    }
}

pub(super) async fn append(connection: &mut Connection, events: &[Event]) -> SqlResult<()> {
    let table = if connection.is_postgres() { "new_events" } else { "events" };
    let types: Vec<_> = events.iter().map(|event| event.kind.to_string()).collect();
    let rows: Vec<_> =
        events.iter().zip(&types).map(|(event, kind)| params![event.id, &**kind, event.at, event.subject]).collect();
    connection.queue_rows(&format!("INSERT INTO {table} (id, type, at, subject) VALUES"), &rows, "").await
}

/// Gives every event its position, as before a transfer.
pub(super) async fn sequence(connection: &mut Connection) -> SqlResult<()> {
    while connection.is_postgres()
        && let Some(row) = connection.fetch_one(SEQUENCE, &[]).await?
        && row.get::<bool>("has_more")?
    {}
    Ok(())
}

/// A condition on a `type` column. The names are our own, so they need no placeholders.
pub(super) fn has_type(types: &[EventType]) -> String {
    let types = if types.is_empty() { EventType::ALL } else { types };
    format!("type IN ({})", types.iter().map(|kind| format!("'{kind}'")).collect::<Vec<_>>().join(", "))
}

pub(super) fn event_from(row: &Row) -> SqlResult<(i64, Event)> {
    let kind = row.get::<&str>("type")?.parse().map_err(|_| SqlError::Unreadable("an event's type".to_owned()))?;
    Ok((
        row.get("position")?,
        Event { id: row.get("id")?, kind, at: Timestamp(row.get("at")?), subject: row.get("subject")? },
    ))
}
