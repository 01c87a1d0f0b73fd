//! The time limit on statements.

use std::pin::pin;
use std::time::Duration;

use super::error::{SqlError, SqlResult};

const TICK: Duration = Duration::from_millis(250);
pub(super) const USUAL_TICKS: u32 = 16;

/// Gives the database four seconds. They are counted in ticks, so that a jump in
/// time (a suspended machine, a paused process) is not mistaken for a dead database.
pub fn with_timeout<T>(work: impl Future<Output = SqlResult<T>>) -> impl Future<Output = SqlResult<T>> {
    within(USUAL_TICKS, work)
}

pub(super) async fn within<T>(ticks: u32, work: impl Future<Output = SqlResult<T>>) -> SqlResult<T> {
    let mut work = pin!(work);
    for _ in 0..ticks {
        if let Ok(result) = tokio::time::timeout(TICK, &mut work).await {
            return result;
        }
    }
    Err(SqlError::TimedOut)
}
