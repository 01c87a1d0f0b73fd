//! Reviews of finished matches, and evaluations of positions.

mod evaluations;
#[cfg(unix)]
pub mod fake_engine;
#[cfg(unix)]
mod outside_engine;
#[cfg(unix)]
mod queue;
mod verdicts;

use serde_json::{Value, json};

use crate::harness::{Player, Table, array};

/// A match that had these moves. If they do not end it, seat 1 then resigns.
pub async fn finished(alice: &Player, bob: &Player, settings: Value, moves: &[&str]) -> Table {
    let table = Table::seat(alice, bob, settings).await;
    if table.play(moves).await["status"] == "in_progress" {
        bob.resign(&table.id).await.ok();
    }
    table
}

/// One field of each of a review's moves.
fn column(review: &Value, field: &str) -> Value {
    json!(array(&review["moves"]).iter().map(|reviewed| &reviewed[field]).collect::<Vec<_>>())
}
