//! A game that panics on demand. The seats count upwards in turn, and it never ends.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use boardhall_core::{Board, CompactString, Game, MoveError, OptionsError, Outcome, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The rules panic as they read this move.
pub const PANICKING_MOVE: &str = "panic";

/// A server makes its games from their options alone, so faults are kept here, under the key in those options.
static FAULTS: Mutex<BTreeMap<u64, Fault>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    /// Describing the position at this count panics, once.
    PositionAt(u8),
    /// Setting the game up panics, every time.
    Start,
    /// Asking whose turn it is panics, every time.
    Turn,
}

/// Controls the faults of one match, and of no other test's.
pub struct FaultSwitch {
    key: u64,
}

impl FaultSwitch {
    pub fn new() -> Self {
        static NEXT_KEY: AtomicU64 = AtomicU64::new(1);
        Self { key: NEXT_KEY.fetch_add(1, Ordering::Relaxed) }
    }

    pub fn match_settings(&self) -> Value {
        json!({"game": FaultyGame::NAME, "options": {"key": self.key}})
    }

    pub fn set(&self, fault: Fault) {
        FAULTS.lock().unwrap().insert(self.key, fault);
    }

    pub fn clear(&self) {
        FAULTS.lock().unwrap().remove(&self.key);
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    key: u64,
}

#[derive(Clone, Debug)]
pub struct FaultyGame {
    key: u64,
    count: u8,
}

impl FaultyGame {
    fn has(&self, fault: Fault) -> bool {
        FAULTS.lock().unwrap().get(&self.key) == Some(&fault)
    }
}

impl Game for FaultyGame {
    const NAME: &'static str = "faulty";
    type Options = Options;
    type Move = u8;

    fn start(options: &Options, _seed: u64) -> Result<Self, OptionsError> {
        let game = Self { key: options.key, count: 0 };
        assert!(!game.has(Fault::Start), "a planned panic at the start");
        Ok(game)
    }

    fn options(&self) -> Options {
        Options { key: self.key }
    }

    fn sides(&self) -> &'static [&'static str] {
        &["odd", "even"]
    }

    fn turn(&self) -> Seat {
        assert!(!self.has(Fault::Turn), "a planned panic in a turn");
        self.count % 2
    }

    fn for_each_move(&self, mut visit: impl FnMut(u8)) {
        visit(self.count + 1);
    }

    fn apply(&mut self, next: u8) {
        self.count = next;
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn read_move(&self, text: &str) -> Result<u8, MoveError> {
        assert!(text != PANICKING_MOVE, "a planned panic in a move");
        let next = text.parse().ok().filter(|&next| next == self.count + 1);
        next.ok_or_else(|| MoveError::unreadable(text, "the next number"))
    }

    fn write_move(&self, next: u8) -> CompactString {
        next.to_string().into()
    }

    fn position(&self) -> String {
        if self.has(Fault::PositionAt(self.count)) {
            FaultSwitch { key: self.key }.clear();
            panic!("a planned panic in a position");
        }
        self.count.to_string()
    }

    fn board(&self) -> Board {
        Board::from_rows(vec![vec![None]])
    }
}
