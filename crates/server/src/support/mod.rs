//! Small general tools that know nothing of matches: time, metrics, rate limits and a pool for slow work.

mod address;
mod blocking_pool;
mod log_throttle;
mod metrics;
mod quota;
mod rate_limiter;
mod time_source;

pub use address::{ClientAddress, TrustedProxies};
pub use blocking_pool::BlockingPool;
pub use log_throttle::LogThrottle;
pub use metrics::{Gauges, Metrics, Transport};
pub use quota::{Permit, Quota};
pub use rate_limiter::RateLimiter;
pub use time_source::{RunningClock, TimeSource};
