//! What is stored. Every later version must read these types' JSON, so a field
//! may be added with a default, but never renamed, removed or given a new meaning.

mod chat;
mod ending;
mod matches;
mod player;

pub use chat::{Channel, ChatMessage};
pub use ending::{AbortReason, Ending, FinalPosition, Reason, Verdict};
pub use matches::{FORMAT, JournalEntry, MatchRecord, MoveRecord, Occupant, SeatRecord, Status, Summary, Visibility};
pub use player::{Account, Persona, Roster};

pub type MatchId = uuid::Uuid;
pub type PlayerId = uuid::Uuid;
