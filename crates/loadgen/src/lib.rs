//! Plays games against a server, and reports its throughput and latency.
//!
//! [`measure`] drives any [`Venue`], so that different servers meet the same load.
//! [`boardhall`] is the venue that speaks Boardhall's public API.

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
pub use report::{Report, conclude};
pub use socket::Socket;
pub use table::{Dice, Table, Venue};
