//! What a program is told on its turn.

use std::time::Duration;

use compact_str::CompactString;
use serde::Serialize;
use serde_json::Value;

/// Its JSON is the line of the `json` protocol.
#[derive(Serialize)]
pub struct Turn<'a> {
    pub game: &'a str,
    pub options: &'a Value,
    pub seat: u8,
    pub position: &'a str,
    pub board: &'a [Vec<Option<char>>],
    pub legal_moves: &'a [CompactString],
    pub moves: &'a [CompactString],
    pub remaining_ms: u64,
    #[serde(skip)]
    pub start_position: &'a str,
    /// After this long it has lost. It is more than `remaining_ms` when the program has yet to start up.
    #[serde(skip)]
    pub limit: Duration,
    #[serde(skip)]
    pub pace: Pace,
}

/// How long a UCI engine is asked to think.
#[derive(Clone, Copy)]
pub enum Pace {
    /// It shares out `remaining_ms` itself.
    Clock { opponent_ms: u64, increment_ms: u64 },
    /// It answers within this many milliseconds.
    Within(u64),
}

impl Turn<'_> {
    /// The arguments of UCI's `go`.
    pub(super) fn uci_limits(&self) -> String {
        match self.pace {
            // Engines overrun a little, and more on a busy machine.
            Pace::Within(ms) => format!("movetime {}", (ms * 3 / 4).saturating_sub(20).max(1)),
            Pace::Clock { opponent_ms, increment_ms } => {
                let own_ms = (self.remaining_ms * 9 / 10).max(1);
                let [white, black] = if self.seat == 0 { [own_ms, opponent_ms] } else { [opponent_ms, own_ms] };
                format!("wtime {white} btime {black} winc {increment_ms} binc {increment_ms}")
            }
        }
    }
}
