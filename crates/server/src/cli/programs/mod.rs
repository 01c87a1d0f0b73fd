//! Other people's programs as players, for `connect` and `contest`.

mod executable;
mod fault;
mod orphans;
mod program;
mod turn;

pub use executable::{Executable, Protocol};
pub use fault::Fault;
pub use orphans::Orphans;
pub use program::Program;
pub use turn::{Pace, Turn};
