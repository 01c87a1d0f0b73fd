//! PostgreSQL: its URLs and TLS as libpq reads them, its locks and its migrations.

mod database;
mod endpoint;
mod migrator;
mod parameters;
mod password_file;
mod tls;

pub use database::{Connector, PostgresDatabase};
