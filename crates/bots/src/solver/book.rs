//! The exact value of every position of up to eight discs, from Benjamin Rall's `connect-four-ai`. See `build.rs`.

use super::board::{Board, Value};

/// Sorted. Each entry is eight bytes: a key, above one byte of value.
static ENTRIES: &[[u8; 8]] = include_bytes!(concat!(env!("OUT_DIR"), "/connect_four_book")).as_chunks().0;

const FEWEST_FREE: Value = 42 - 8;

/// `None` for a later position, and for one that was set up and cannot arise in play.
pub fn value(board: Board) -> Option<Value> {
    if board.free < FEWEST_FREE {
        return None;
    }
    let index = ENTRIES.binary_search_by_key(&board.symmetric_key(), |&entry| u64::from_le_bytes(entry) >> 8).ok()?;
    Some(ENTRIES[index][0].cast_signed().into())
}
