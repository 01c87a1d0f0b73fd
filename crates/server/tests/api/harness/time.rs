//! Waiting. Tests move tokio's clock, so their own patience is measured on the wall clock.

use std::pin::pin;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
const GLANCE: Duration = Duration::from_millis(100);

/// Awaits `future`, failing the test where it would otherwise hang.
pub async fn in_time<T>(awaited: &str, future: impl Future<Output = T>) -> T {
    let started = Instant::now();
    let mut future = pin!(future);
    loop {
        if let Ok(output) = timeout(GLANCE, &mut future).await {
            return output;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {awaited}");
    }
}

/// Waits for `condition` to hold.
pub async fn eventually(awaited: &str, mut condition: impl AsyncFnMut() -> bool) {
    in_time(awaited, async {
        while !condition().await {
            sleep(Duration::from_millis(5)).await;
        }
    })
    .await;
}

/// Starts a request, and asserts that the server holds it open.
pub async fn assert_pending(request: &mut (impl Future + Unpin)) {
    assert!(timeout(GLANCE, request).await.is_err(), "the request did not wait");
}

/// Moves the clock of this test's runtime, and so of the servers running on it.
pub(super) async fn jump(duration: Duration) {
    tokio::time::pause();
    tokio::time::advance(duration).await;
    tokio::time::resume();
}
