//! The stored mark of play time. After a crash or an outage, clocks go on from it.

use std::sync::Arc;

use super::sql::{Connection, SqlResult, params};
use crate::time::{PlayTime, Timeline};

/// With no clock in memory, only clocks of days are running, and an idle disk is left in peace.
const IDLE_MARK_EVERY_MS: i64 = 30_000;

pub struct Timekeeper {
    timeline: Arc<Timeline>,
    marked: PlayTime,
}

impl Timekeeper {
    pub async fn start(connection: &mut Connection, timeline: Arc<Timeline>) -> SqlResult<Self> {
        let keeper = Self { timeline, marked: stored(connection).await? };
        keeper.resume();
        Ok(keeper)
    }

    pub fn now(&self) -> PlayTime {
        self.timeline.play()
    }

    pub fn is_due(&self) -> bool {
        self.timeline.has_running_clocks() || self.timeline.play() - self.marked >= IDLE_MARK_EVERY_MS
    }

    pub async fn mark(&mut self, connection: &mut Connection, epoch: i64) -> SqlResult<()> {
        let now = self.timeline.play();
        connection.execute("UPDATE hall SET play_time = $1 WHERE epoch = $2", &params![now.0, epoch]).await?;
        self.marked = now;
        Ok(())
    }

    /// In a cluster the mark is the furthest that any node has got. One that has fallen behind
    /// catches up once that moves no clock.
    pub async fn mark_among_nodes(&mut self, connection: &mut Connection) -> SqlResult<()> {
        let now = self.timeline.play();
        let raised = connection.execute("UPDATE hall SET play_time = $1 WHERE play_time < $1", &params![now.0]).await?;
        self.marked = now;
        if raised == 0 {
            let furthest = stored(connection).await?;
            if furthest > self.timeline.play() && !self.timeline.has_running_clocks() {
                self.marked = furthest;
                self.resume();
            }
        }
        Ok(())
    }

    /// Takes back the time that an outage needed to be noticed, too.
    pub fn freeze(&self) {
        self.timeline.freeze_at(self.marked);
    }

    pub fn resume(&self) {
        self.timeline.resume_at(self.marked);
    }
}

async fn stored(connection: &mut Connection) -> SqlResult<PlayTime> {
    let row = connection.fetch_one("SELECT play_time FROM hall", &[]).await?;
    Ok(PlayTime(row.map_or(Ok(0), |row| row.get(0))?))
}
