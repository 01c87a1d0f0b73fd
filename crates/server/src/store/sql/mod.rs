//! One interface to both engines: statements, parameters and rows.

mod conditions;
mod connection;
mod error;
mod params;
mod postgres;
mod row;
mod sqlite;
mod timeout;

pub use conditions::Conditions;
pub use connection::{Connection, Driver, Readers};
pub use error::{SqlError, SqlResult};
pub(crate) use params::params;
pub use params::{Param, id_lists, placeholders, power_of_two_chunks};
pub use row::Row;
pub use sqlite::{SqliteReaders, SqliteWriter, run_blocking};
pub use timeout::with_timeout;
