//! The cast of every test.
//!
//! A [`TestServer`] runs in this process and a [`Process`] is the real binary; each has a
//! [`Database`] of its own, and each is also an anonymous [`Client`]. Clients make [`Player`]s,
//! seat them at a [`Table`] and open [`Socket`]s, and they follow their server across restarts.

mod client;
mod club;
mod database;
mod https;
mod long_game;
#[cfg(unix)]
mod nats;
#[cfg(unix)]
mod one_way_proxy;
#[cfg(unix)]
mod pebble;
#[cfg(unix)]
mod pgbouncer;
#[cfg(unix)]
mod postgres;
mod process;
#[cfg(unix)]
mod proxy;
mod receiver;
mod reply;
mod server;
mod socket;
mod table;
mod time;
mod tournament;

use std::env;
use std::path::{Path, PathBuf};

pub use client::{Client, Player};
pub use club::Club;
pub use database::Database;
pub use https::{Certified, client_trusting};
pub use long_game::{long_game, with_custom_piece};
#[cfg(unix)]
pub use nats::Nats;
#[cfg(unix)]
pub use one_way_proxy::{Direction, OneWayProxy};
#[cfg(unix)]
pub use pebble::Pebble;
#[cfg(unix)]
pub use pgbouncer::PgBouncer;
#[cfg(unix)]
pub use postgres::{Postgres, url_at};
pub use process::Process;
#[cfg(unix)]
pub use process::is_alive;
#[cfg(unix)]
pub use proxy::{Cut, Proxy};
pub use receiver::{PRIVATE_HOOKS, Receiver};
pub use reply::Reply;
use serde_json::Value;
pub use server::TestServer;
pub use socket::Socket;
pub use table::{FOOLS_MATE, Table, X_WINS};
pub use time::{assert_pending, eventually, in_time};

/// The token that test servers accept on admin routes.
pub const ADMIN_TOKEN: &str = "admin-token-for-tests-5f1c9e7a42d8";

/// A well-formed id that names nothing.
pub const UNKNOWN_ID: &str = "01900000-0000-7000-8000-000000000000";

/// A path from the root of the repository.
pub fn repository_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

#[track_caller]
pub fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("not a whole number: {value}"))
}

#[track_caller]
pub fn array(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not an array: {value}"))
}

/// One string field of every object in an array.
#[track_caller]
pub fn each<'a>(objects: &'a Value, field: &str) -> Vec<&'a str> {
    array(objects).iter().map(|object| text(&object[field])).collect()
}

/// Asserts that `actual` has every field of `expected`, at any depth. Replies may gain fields, so
/// extra ones are ignored; arrays must have the same length.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    if let Some(path) = first_difference(actual, &expected) {
        panic!("differs at `{path}`\nexpected: {expected}\n  actual: {actual}");
    }
}

fn first_difference(actual: &Value, expected: &Value) -> Option<String> {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().find_map(|(key, expected)| match actual.get(key) {
                Some(actual) => first_difference(actual, expected).map(|at| format!(".{key}{at}")),
                None => Some(format!(".{key}")),
            })
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => (0..actual.len())
            .find_map(|index| first_difference(&actual[index], &expected[index]).map(|at| format!("[{index}]{at}"))),
        _ => (actual != expected).then(String::new),
    }
}
