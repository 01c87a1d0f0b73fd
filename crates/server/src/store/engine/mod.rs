//! Finding, locking and migrating a database: all that differs between engines, beyond `sql`.

mod backup;
mod open;
mod options;
mod postgres;
mod schema;
mod sqlite;
mod sqlite_migrator;
mod url;

pub use backup::backup;
pub use open::Engine;
pub use options::{IfMissing, OpenError, Sharing};
pub use postgres::Connector;
pub use url::is_sqlite;
