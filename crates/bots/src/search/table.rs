//! The transposition table: a fixed number of slots, for one search or one analysed game at a time.

use super::node::Score;

/// At 16 bytes each, 8 MiB.
const SLOTS: usize = 1 << 19;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    key: u64,
    search: u16,
    score: i16,
    pub best: u16,
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    pub fn score(self) -> Score {
        self.score.into()
    }
}

#[derive(Default)]
pub struct Table {
    slots: Vec<Entry>,
    search: u16,
}

impl Table {
    /// Forgets everything without touching the slots: the last search may have been of another game, or level.
    pub fn begin_search(&mut self) {
        self.search = self.search.wrapping_add(1);
        if self.search == 0 {
            self.slots.clear();
        }
        self.allocate();
    }

    /// Must come before any other use.
    pub fn allocate(&mut self) {
        if self.slots.is_empty() {
            self.slots = vec![Entry::default(); SLOTS];
            self.search = 1;
        }
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(self.slots[key as usize % SLOTS]).filter(|entry| entry.key == key && entry.search == self.search)
    }

    pub fn put(&mut self, key: u64, depth: u8, score: Score, bound: Bound, best: u16) {
        let slot = &mut self.slots[key as usize % SLOTS];
        // A far deeper result would cost too much to find again.
        if slot.search != self.search || slot.depth <= depth + 4 {
            *slot = Entry { key, search: self.search, score: score as i16, best, depth, bound };
        }
    }
}
