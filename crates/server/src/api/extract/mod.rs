//! Reading requests. Every rejection is an [`Error`](crate::error::Error) that names its cause.

mod body;
mod caller;
mod url;

pub use body::{Body, MoveText, NoFields, from_object, parse_object};
pub use caller::{Admin, Caller, SignedIn};
pub use url::{Id, Params, Segments, Wait};
