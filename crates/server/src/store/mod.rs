//! All the SQL. Reads share a pool; writes queue for one writer, which commits
//! whatever has gathered as one transaction.

mod background;
mod batch;
mod chat;
mod database;
mod deliveries;
mod engine;
mod epoch;
mod events;
mod feed;
mod handle;
mod idempotency;
#[cfg(test)]
mod index_tests;
mod journal;
mod leaderboards;
mod lease;
mod listing;
mod matches;
mod membership;
mod owners;
mod pacing;
mod play_time;
mod players;
mod priority_readers;
mod rating_system;
mod ratings;
mod recovery;
mod save;
mod sql;
mod tokens;
mod tournaments;
mod transfer;
mod webhooks;
mod writer;
mod writes;

pub use chat::ChatFilter;
pub use database::{Database, StartedStore};
pub use deliveries::Delivery;
pub use engine::{Connector, OpenError, backup, is_sqlite};
pub use events::{FencingError, StoreEvent};
pub use handle::Store;
pub use idempotency::EarlierUse;
pub use leaderboards::{LeaderboardFilter, LeaderboardRow};
pub use lease::{Lease, NodeId, NodeStatus};
pub use listing::MatchFilter;
pub use membership::Node;
pub use players::{Credentials, NewPlayer, PlayerEdit, StoredAccount};
pub use ratings::PastRating;
pub use save::Save;
pub use tokens::{HeldToken, NewToken};
pub use tournaments::TournamentSave;
pub use transfer::transfer;
pub use webhooks::Webhook;
pub use writer::StoreSettings;
pub use writes::{AccountRefusal, Committed, Receipt, RoomWrite, WriteError};
