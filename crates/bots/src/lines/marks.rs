//! The marks on a board, with what each seat holds in each window kept up to date.

use super::cells::Cells;
use super::layout::{Layout, MOST_SEATS, MOST_WINDOWS};
use crate::search::Score;

/// Who has marks in a window, and how many. It is one byte because the search copies every window at every move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Claim(u8);

impl Claim {
    const EMPTY: Self = Self(0);
    /// Two seats have marks in it, so it can never win.
    const SPOILT: Self = Self(u8::MAX);

    fn new(seat: usize, count: u8) -> Self {
        Self(count << 2 | seat as u8)
    }

    fn seat(self) -> usize {
        usize::from(self.0 & 3)
    }

    fn count(self) -> u8 {
        self.0 >> 2
    }
}

#[derive(Clone)]
pub struct Marks<'a> {
    pub layout: &'a Layout,
    pub free: Cells,
    /// The free cells that a move can reach now.
    pub playable: Cells,
    /// The cells near a mark or the centre.
    pub near: Cells,
    /// For each seat, the cells that complete a line, or did until they were taken.
    pub winning: [Cells; MOST_SEATS],
    /// For each seat, the worth of the windows that it alone has marks in.
    pub worth: [Score; MOST_SEATS],
    pub winner: Option<usize>,
    pub hash: u64,
    claims: [Claim; MOST_WINDOWS],
}

impl<'a> Marks<'a> {
    pub fn none(layout: &'a Layout) -> Self {
        let shape = layout.shape;
        let first_playable = if shape.has_gravity { shape.cells() - shape.columns } else { 0 };
        Self {
            layout,
            free: (0..shape.cells()).collect(),
            playable: (first_playable..shape.cells()).collect(),
            near: layout.around[shape.rows / 2 * shape.columns + shape.columns / 2],
            winning: Default::default(),
            worth: Default::default(),
            winner: None,
            hash: 0,
            claims: [Claim::EMPTY; MOST_WINDOWS],
        }
    }

    /// Marks a playable cell.
    pub fn place(&mut self, cell: usize, seat: usize) {
        let layout = self.layout;
        self.free.remove(cell);
        self.playable.remove(cell);
        if !layout.shape.has_gravity {
            self.near = self.near | layout.around[cell];
        } else if let Some(above) = cell.checked_sub(layout.shape.columns) {
            self.playable.insert(above);
        }
        self.hash ^= layout.keys[cell][seat];
        for &window in &layout.windows_at[cell] {
            self.claim(window.into(), seat);
        }
    }

    /// How much a mark would do for a seat's windows, and against the others'.
    pub fn promise(&self, cell: usize, seat: usize) -> i32 {
        let of_window = |&window: &u16| match self.claims[usize::from(window)] {
            Claim::SPOILT => 0,
            Claim::EMPTY => 1,
            claim => {
                let urgency = i32::from(claim.count()) + (2_048 >> (3 * self.missing(claim).min(4)));
                urgency * if claim.seat() == seat { 5 } else { 4 }
            }
        };
        self.layout.windows_at[cell].iter().map(of_window).sum()
    }

    /// The cells where a seat's mark would leave two windows one short of a line.
    pub fn forks(&self, seat: usize) -> Cells {
        let two_short = Claim::new(seat, self.layout.shape.connect - 2);
        let claims = &self.claims[..self.layout.window_count()];
        let (mut seen, mut seen_again) = (Cells::default(), Cells::default());
        // Counting is much faster than listing, and there are seldom two.
        if claims.iter().map(|&claim| u16::from(claim == two_short)).fold(0, u16::wrapping_add) >= 2 {
            for (window, _) in claims.iter().enumerate().filter(|&(_, &claim)| claim == two_short) {
                for cell in self.layout.cells_of(window) {
                    if seen.contains(cell) { &mut seen_again } else { &mut seen }.insert(cell);
                }
            }
        }
        seen_again & self.playable
    }

    fn claim(&mut self, window: usize, seat: usize) {
        let before = self.claims[window];
        if before == Claim::SPOILT {
            return;
        }
        if before != Claim::EMPTY {
            self.worth[before.seat()] -= self.worth_of(before);
            if before.seat() != seat {
                self.claims[window] = Claim::SPOILT;
                return;
            }
        }
        let after = Claim::new(seat, before.count() + 1);
        self.claims[window] = after;
        self.worth[seat] += self.worth_of(after);
        match self.missing(after) {
            0 => self.winner = Some(seat),
            1 => {
                if let Some(last) = self.layout.cells_of(window).find(|&cell| self.free.contains(cell)) {
                    self.winning[seat].insert(last);
                }
            }
            _ => {}
        }
    }

    fn missing(&self, claim: Claim) -> u8 {
        self.layout.shape.connect - claim.count()
    }

    fn worth_of(&self, claim: Claim) -> Score {
        const BY_MISSING_MARKS: [Score; 4] = [0, 40, 14, 4];
        Score::from(claim.count()) + BY_MISSING_MARKS.get(usize::from(self.missing(claim))).unwrap_or(&0)
    }
}
