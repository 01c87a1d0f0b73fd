//! A row of results, whose columns are read by name.

use std::sync::Arc;

use compact_str::CompactString;
use rusqlite::types::Value;
use tokio_postgres::types::FromSql;
use uuid::Uuid;

use super::error::{SqlError, SqlResult};
use crate::support::LogThrottle;

pub enum Row {
    Sqlite { names: Arc<[CompactString]>, values: Vec<Value> },
    Postgres(tokio_postgres::Row),
}

impl Row {
    pub fn get<'r, T>(&'r self, column: &str) -> SqlResult<T>
    where
        T: SqliteColumn<'r> + FromSql<'r>,
    {
        match self {
            Self::Sqlite { names, values } => {
                let value = names.iter().zip(values).find(|(name, _)| **name == column).map(|(_, value)| value);
                let wrong = || SqlError::Unreadable(format!("column {column} is not a {}", std::any::type_name::<T>()));
                value.and_then(T::read).ok_or_else(wrong)
            }
            Self::Postgres(row) => {
                row.try_get(column).map_err(|error| SqlError::Unreadable(format!("column {column}: {error}")))
            }
        }
    }

    pub fn count(&self, column: &str) -> SqlResult<u32> {
        let value: i64 = self.get(column)?;
        value.try_into().map_err(|_| SqlError::Unreadable(format!("{value} is not a count")))
    }
}

/// What `read` makes of each row. One that it cannot read is logged and left out, so that it fails no list.
pub fn readable<T>(rows: &[Row], read: impl Fn(&Row) -> SqlResult<T>) -> Vec<T> {
    static FAILURES: LogThrottle = LogThrottle::new();
    let report = |row: &Row, error: &SqlError| {
        if let Some(skipped) = FAILURES.admit() {
            let id = row.get::<Uuid>("id").ok().map(tracing::field::display);
            tracing::error!(id, %error, skipped, "a row is left out of a list");
        }
    };
    rows.iter().filter_map(|row| read(row).inspect_err(|error| report(row, error)).ok()).collect()
}

/// A type that a SQLite column can be read as.
pub trait SqliteColumn<'r>: Sized {
    fn read(value: &'r Value) -> Option<Self>;
}

macro_rules! columns {
    ($($type:ty: $pattern:pat => $read:expr,)*) => {$(
        impl<'r> SqliteColumn<'r> for $type {
            fn read(value: &'r Value) -> Option<Self> {
                if let $pattern = value { $read } else { None }
            }
        }
    )*};
}

columns! {
    bool: Value::Integer(number) => Some(*number != 0),
    i64: Value::Integer(number) => Some(*number),
    f64: Value::Real(number) => Some(*number),
    &'r str: Value::Text(text) => Some(text),
    String: Value::Text(text) => Some(text.clone()),
    &'r [u8]: Value::Blob(bytes) => Some(bytes),
    Uuid: Value::Blob(bytes) => Uuid::from_slice(bytes).ok(),
}

impl<'r, T: SqliteColumn<'r>> SqliteColumn<'r> for Option<T> {
    fn read(value: &'r Value) -> Option<Self> {
        if *value == Value::Null { Some(None) } else { T::read(value).map(Some) }
    }
}
