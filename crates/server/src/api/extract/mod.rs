//! Reading requests. Every rejection is an [`Error`](crate::error::Error) that names its cause.

mod body;
mod caller;
mod clock;
mod moves;
mod url;

pub use body::{Body, NoFields, declared_length, from_object, parse_object, read_bytes};
pub use caller::{Admin, Bearer, Caller, SignedIn};
pub use clock::ClockSettings;
pub use moves::{MoveList, MoveText};
pub use url::{Id, Params, Segments, Wait};
