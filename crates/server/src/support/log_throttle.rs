//! Keeps a repeated log line from flooding the log.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

const LINES_PER_PERIOD: u32 = 10;
const PERIOD: Duration = Duration::from_secs(60);

/// For a line that every request could repeat.
pub struct LogThrottle(Mutex<Period>);

struct Period {
    ends: Option<Instant>,
    written: u32,
    skipped: u64,
}

impl LogThrottle {
    pub const fn new() -> Self {
        Self(Mutex::new(Period { ends: None, written: 0, skipped: 0 }))
    }

    /// If the line may be written, how many were skipped since the last that was.
    pub fn admit(&self) -> Option<u64> {
        self.admit_at(Instant::now())
    }

    fn admit_at(&self, now: Instant) -> Option<u64> {
        let mut period = self.0.lock();
        if period.ends.is_none_or(|ends| ends <= now) {
            period.ends = Some(now + PERIOD);
            period.written = 0;
        }
        if period.written == LINES_PER_PERIOD {
            period.skipped += 1;
            return None;
        }
        period.written += 1;
        Some(std::mem::take(&mut period.skipped))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_line_is_written_ten_times_a_minute_and_then_says_how_many_were_skipped() {
        let (throttle, start) = (LogThrottle::new(), Instant::now());

        let written = (0..25).filter_map(|_| throttle.admit_at(start)).count();

        assert_eq!(written, 10);
        assert_eq!([throttle.admit_at(start + PERIOD), throttle.admit_at(start + PERIOD)], [Some(15), Some(0)]);
    }
}
