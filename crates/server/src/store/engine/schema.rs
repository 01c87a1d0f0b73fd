//! Whether a database is ours, and old enough for this version to open.

use boardhall_migrations::Migration;

use super::options::{IfMissing, OpenError};

/// Its presence marks a database as ours.
pub(super) const MIGRATIONS_TABLE: &str = "boardhall_migrations";
pub(super) const NEWEST_MIGRATION: &str = "SELECT coalesce(max(version), 0) AS version FROM boardhall_migrations";

/// What a database held before we touched it.
pub(super) enum Schema {
    Empty,
    Foreign,
    CannotHoldUnicode(String),
    Version(i64),
}

impl Schema {
    pub fn check(self, migrations: &[Migration], if_missing: IfMissing, place: &str) -> Result<(), OpenError> {
        match self {
            Self::Empty if if_missing == IfMissing::Create => Ok(()),
            Self::Empty | Self::Foreign => Err(OpenError::NotOurs(place.to_owned())),
            Self::CannotHoldUnicode(encoding) => {
                Err(OpenError::failed(place, format!("its encoding is {encoding}, not UTF8")))
            }
            Self::Version(version) if version == 0 || migrations.iter().any(|known| known.version == version) => Ok(()),
            Self::Version(_) => Err(OpenError::TooNew(place.to_owned())),
        }
    }
}
