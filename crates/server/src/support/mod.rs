//! Small general tools that know nothing of matches: time, metrics, rate limits, child processes and a pool for
//! slow work.

mod address;
mod blocking_pool;
mod child_process;
mod fair_queue;
mod live_settings;
mod log_throttle;
mod memory_budget;
mod metrics;
mod outgoing;
mod parts;
mod priority;
mod pruning;
mod quota;
mod rate_limiter;
mod throttle;
mod time_source;
mod tls;
mod uci;

pub use address::{ClientAddress, TrustedProxies};
pub use blocking_pool::{BlockingPool, TurnTaker};
pub use child_process::{ChildProcess, ProcessFault, Remains};
pub use fair_queue::{FairQueue, Payer, Turn};
pub use live_settings::LiveSettings;
pub use log_throttle::LogThrottle;
pub use memory_budget::{LARGE_BYTES, Reservation};
pub use metrics::{Gauges, Metrics, Transport};
pub use outgoing::{http_client, root_cause};
pub use parts::{PartWriter, Parts, in_parts};
pub use priority::lower_priority;
pub use pruning::prune_if_full;
pub use quota::{Permit, Quota};
pub use rate_limiter::RateLimiter;
pub use throttle::{BYTES_PER_REQUEST, Meter, Throttle};
pub use time_source::{ClockStatus, RunningClock, TimeReading, TimeSource};
pub use tls::{
    certificate_expiry, crypto_provider, read_certificates, read_certified_key, root_store, system_certificates,
    tls_error_in,
};
pub use uci::{EngineFault, UciEngine};
