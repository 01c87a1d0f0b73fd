//! One interface to both engines: statements, parameters and rows.

mod conditions;
mod connection;
mod error;
mod params;
mod postgres;
mod postgres_pool;
mod row;
mod sqlite;
mod timeout;

pub use conditions::Conditions;
pub use connection::{Connection, Driver, Readers};
pub use error::{SqlError, SqlResult};
pub(crate) use params::params;
pub use params::{PREPARED_STATEMENTS, Param, id_lists, placeholders, power_of_two_chunks};
pub use postgres::{PostgresConnection, PostgresEndpoint};
pub use postgres_pool::PostgresPool;
pub use row::{Row, readable};
pub use sqlite::{SqliteReaders, SqliteWriter, run_blocking};
pub use timeout::with_timeout;
