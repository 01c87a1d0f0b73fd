//! Finding, locking and migrating a database: all that differs between engines, beyond `sql`.

mod backup;
mod open;
mod options;
mod postgres;
mod schema;
mod sqlite;
mod sqlite_migrator;
mod url;

pub use backup::{backup, snapshot};
pub use open::{Engine, connect_beside_server};
pub use options::{IfMissing, OpenError, Sharing};
pub use postgres::Connector;
pub use url::is_sqlite;
