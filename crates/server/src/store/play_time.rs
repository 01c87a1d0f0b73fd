//! The stored checkpoint of play time. After a crash or an outage, clocks go on from it.

use std::sync::Arc;

use super::sql::{Connection, SqlResult, params};
use crate::domain::PlayTime;
use crate::support::TimeSource;

/// With no clock in memory, only clocks of days are running, and the disk need not be written every second.
const IDLE_SAVE_EVERY_MS: i64 = 30_000;

pub struct PlayTimeCheckpoint {
    time: Arc<TimeSource>,
    saved: PlayTime,
}

impl PlayTimeCheckpoint {
    pub async fn start(connection: &mut Connection, time: Arc<TimeSource>) -> SqlResult<Self> {
        let keeper = Self { time, saved: stored(connection).await? };
        keeper.resume();
        Ok(keeper)
    }

    pub fn now(&self) -> PlayTime {
        self.time.play()
    }

    pub fn is_due(&self) -> bool {
        self.time.has_running_clocks() || self.time.play() - self.saved >= IDLE_SAVE_EVERY_MS
    }

    pub async fn save(&mut self, connection: &mut Connection, epoch: i64) -> SqlResult<()> {
        let now = self.time.play();
        connection.execute("UPDATE hall SET play_time = $1 WHERE epoch = $2", &params![now.0, epoch]).await?;
        self.saved = now;
        Ok(())
    }

    /// In a cluster the checkpoint is the furthest that any node has got. One that has fallen behind
    /// catches up once that moves no clock.
    pub async fn save_in_cluster(&mut self, connection: &mut Connection) -> SqlResult<()> {
        let now = self.time.play();
        // The row may be held by a node that has frozen while joining.
        let sql = "UPDATE hall SET play_time = $1 WHERE play_time < $1 AND EXISTS (SELECT 1 FROM hall FOR UPDATE SKIP LOCKED)";
        let raised = connection.execute(sql, &params![now.0]).await?;
        self.saved = now;
        if raised == 0 {
            let furthest = stored(connection).await?;
            if furthest > self.time.play() && !self.time.has_running_clocks() {
                self.saved = furthest;
                self.time.skip_to(furthest);
            }
        }
        Ok(())
    }

    /// Takes back the time that an outage needed to be noticed, too.
    pub fn freeze(&self) {
        self.time.freeze_at(self.saved);
    }

    pub fn resume(&self) {
        self.time.resume_at(self.saved);
    }
}

async fn stored(connection: &mut Connection) -> SqlResult<PlayTime> {
    let row = connection.fetch_one("SELECT play_time FROM hall", &[]).await?;
    Ok(PlayTime(row.map_or(Ok(0), |row| row.get("play_time"))?))
}
