//! What is stored. Every later version must read these types' JSON, so a field
//! may be added with a default, but never renamed, removed or given a new meaning.

mod bot;
mod chat;
mod clock;
mod ending;
mod matches;
mod offers;
mod player;

pub use bot::BuiltInBot;
pub use chat::{Channel, ChatMessage};
pub use clock::{Clock, ClockUpdate, TimeControl, Turn};
pub use ending::{AbortReason, Ending, FinalPosition, ProgramFault, Reason, ResultCause, Verdict};
pub use matches::{
    Amendment, HeldAs, JournalEntry, JournalLine, MatchRecord, MoveRecord, Occupant, RECORD_FORMAT, SeatRecord, Status,
    Summary, Takeback, TournamentBoard, Visibility,
};
pub use offers::{Offer, OfferKind, Offers};
pub use player::{Account, Departure, Identity, Profile, Role, Roster};
