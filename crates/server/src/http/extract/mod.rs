//! Reading requests. Every rejection is an [`Error`](crate::domain::Error) that names its cause.

mod any_file;
mod body;
mod caller;
mod clock;
mod keyed;
mod period;
mod url;

pub use any_file::AnyFile;
pub use body::{Body, NoFields, declared_charset, declared_length, from_object, parse_object, read_bytes};
pub use caller::bearer_token;
pub use clock::ClockSettings;
pub use keyed::Keyed;
pub use period::parse_period;
pub use url::{Id, Params, Segments, Wait};
