//! What is stored. Every later version must read these types' JSON, so a field
//! may be added with a default, but never renamed, removed or given a new meaning.

mod chat;
mod clock;
mod computer;
mod ending;
mod matches;
mod offers;
mod player;

pub use chat::{Channel, ChatMessage};
pub use clock::{Clock, Press, TimeControl, Turn};
pub use computer::Computer;
pub use ending::{AbortReason, Ending, FinalPosition, Reason, Verdict};
pub use matches::{FORMAT, JournalEntry, MatchRecord, MoveRecord, Occupant, SeatRecord, Status, Summary, Visibility};
pub use offers::{Offer, OfferKind, Offers};
pub use player::{Account, Departure, Persona, Roster};

pub type MatchId = uuid::Uuid;
pub type PlayerId = uuid::Uuid;
