//! Tells the tables, in turn, when to move.

use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedSender;

/// Sends each move's intended time, `rate` times a second, until a table is gone.
///
/// It has its own thread because tokio's timers round up to a millisecond. The schedule never
/// waits for a slow table, so the backlog of a server that falls behind counts as latency.
pub(crate) fn start(tables: Vec<UnboundedSender<Instant>>, rate: u32) {
    thread::spawn(move || {
        let start = Instant::now();
        for (count, table) in (1_u64..).zip(tables.iter().cycle()) {
            let due = start + Duration::from_secs_f64(count as f64 / f64::from(rate));
            thread::sleep(due.saturating_duration_since(Instant::now()));
            if table.send(due).is_err() {
                break;
            }
        }
    });
}
