//! Tells on standard error how far a contest has got.

use std::io::{IsTerminal, Write, stderr};

pub struct Progress {
    pub done: usize,
    pub total: usize,
    is_terminal: bool,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let progress = Self { done: 0, total, is_terminal: stderr().is_terminal() };
        progress.show();
        progress
    }

    pub fn count_game(&mut self) {
        self.done += 1;
        // A log gets a line for each tenth.
        if self.is_terminal || 10 * self.done / self.total > 10 * (self.done - 1) / self.total {
            self.show();
        }
    }

    /// Makes way for other text.
    pub fn clear(&self) {
        if self.is_terminal {
            let _ = write!(stderr(), "\x1b[K");
        }
    }

    fn show(&self) {
        let end = if self.is_terminal { '\r' } else { '\n' };
        let _ = write!(stderr(), "{} of {} games played{end}", self.done, self.total);
    }
}
