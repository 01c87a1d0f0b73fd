//! `boardhall_core::pgn`.

use std::borrow::Cow;
use std::error::Error;
use std::fmt::Debug;
use std::time::Duration;

use boardhall_core::Played;
use boardhall_core::pgn::{self, PgnError, RecordedGame};
use serde_json::Value;

const _: fn(&[u8]) -> Cow<'_, str> = pgn::decode;

fn read(text: &str) -> impl Iterator<Item = Result<RecordedGame, PgnError>> {
    pgn::read(text)
}

fn write<'a>(
    tags: &[(&str, &str)],
    options: &Value,
    moves: impl IntoIterator<Item = (&'a str, Option<Duration>)>,
) -> String {
    pgn::write(tags, options, moves)
}

implements!(RecordedGame: Clone + Debug + Eq + Send + Sync);
const _: fn(Vec<(String, String)>, Value, Vec<Played>, String) -> RecordedGame =
    |tags, options, moves, position| RecordedGame { tags, options, moves, position };

implements!(PgnError: Clone + Eq + Error + Send + Sync + 'static);
const _: fn(PgnError) -> (Vec<(String, String)>, usize) = |error| (error.tags, error.line);
