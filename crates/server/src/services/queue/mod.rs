//! Finding an opponent: the `service` checks a request, and the `matchmaker` pairs it.

mod interface;
mod matchmaker;
#[cfg(test)]
mod model;
mod pools;
mod service;
mod strategy;
mod tickets;

pub use interface::{Queue, QueueLeadership};
pub use matchmaker::{Matchmaker, MatchmakerSettings};
pub use service::{Matchmaking, TicketSettings};
pub use strategy::{ClosestRating, FirstCome, Strategy};
pub use tickets::TicketRequest;
