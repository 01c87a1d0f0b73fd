//! Plays games against a server, and reports its throughput and latency.
//!
//! [`measure`] drives any [`Target`], so that different servers meet the same load.
//! [`boardhall`] is the target that speaks Boardhall's public API.

pub mod boardhall;
mod engine;
mod http;
mod pacer;
mod plan;
mod process;
mod report;
mod socket;
mod table;

pub use engine::measure;
pub use http::{Http, parse_server_url};
pub use plan::Plan;
pub use report::{Report, print_outcome};
pub use socket::Socket;
pub use table::{MoveRng, Table, Target};

// The names that 0.1.0 released.
#[doc(hidden)]
pub use self::{report::print_outcome as conclude, table::MoveRng as Dice, table::Target as Venue};
