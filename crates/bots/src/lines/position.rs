//! A game of lines as the search sees it.

use std::cmp::Reverse;

use super::cells::Cells;
use super::layout::Shape;
use super::marks::Marks;
use crate::search::{Candidate, DECIDED, Ending, Node, Score};

/// On a board of up to this many cells, every move is tried, so a search to the end is exact.
const SMALL_BOARD: usize = 25;
/// On a larger one without gravity, only this many of the most promising.
const MOST_MOVES: usize = 12;

pub fn tries_every_move(shape: Shape) -> bool {
    shape.has_gravity || shape.cells() <= SMALL_BOARD
}

/// How much a player notices without looking ahead. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    OwnLines,
    /// Cells where another seat would win.
    Threats,
    /// Moves that make two threats at once.
    Forks,
}

#[derive(Clone)]
pub struct Position<'a> {
    pub marks: Marks<'a>,
    /// The seats still playing, in turn order from the one that is thinking.
    pub seats: &'a [usize],
    /// An index into `seats`.
    pub turn: usize,
    pub sight: Sight,
    /// With gravity, the cells that each of two seats gets if the other columns fill up first.
    pub inherited: &'a [Cells; 2],
}

impl Position<'_> {
    fn mover(&self) -> usize {
        self.seats[self.turn]
    }

    fn wins_for(&self, seat: usize) -> Cells {
        self.marks.winning[seat] & self.marks.playable
    }

    /// The mover's wins, or else the blocks against whoever would win soonest.
    fn forced(&self) -> Option<Cells> {
        let noticed = if self.sight >= Sight::Threats { self.seats.len() } else { 1 };
        let in_order = self.seats[self.turn..].iter().chain(&self.seats[..self.turn]);
        in_order.take(noticed).map(|&seat| self.wins_for(seat)).find(|cells| !cells.is_empty())
    }

    fn list(&self, cells: Cells, most: usize, found: &mut Vec<Candidate<usize>>) {
        found.extend(cells.iter().map(|cell| {
            let promise = self.marks.promise(cell, self.mover());
            Candidate { legal: cell, id: cell as u16, promise, is_quiet: false }
        }));
        if found.len() > most {
            found.select_nth_unstable_by_key(most, |candidate| Reverse(candidate.promise));
            found.truncate(most);
        }
    }

    /// The worth of the seat at an index into `seats`.
    fn standing(&self, index: usize) -> Score {
        const INHERITED_WIN: Score = 70;
        /// Without it, the search wastes threats just to have the last move before it evaluates.
        const NEXT_DISC: Score = 25;
        let (marks, seat, is_mover) = (&self.marks, self.seats[index], Score::from(index == self.turn));
        let bonus = match self.inherited.get(index).filter(|_| marks.layout.shape.has_gravity) {
            Some(&cells) => {
                let wins = (cells & marks.winning[seat] & marks.free).iter().count() as Score;
                INHERITED_WIN * wins + NEXT_DISC * is_mover
            }
            // Where any cell can be taken, the mover's windows grow first.
            None => marks.worth[seat] / 4 * is_mover,
        };
        marks.worth[seat] + bonus
    }
}

impl Node for Position<'_> {
    /// A cell.
    type Move = usize;

    const NODES_BETWEEN_STOPS: u32 = 128;

    fn camp(&self) -> bool {
        self.turn == 0
    }

    fn key(&self) -> u64 {
        // Within one game, the marks tell whose turn it is.
        self.marks.hash
    }

    fn ending(&self) -> Option<Ending> {
        match self.marks.winner {
            Some(winner) if (winner == self.seats[0]) == self.camp() => Some(Ending::Won),
            Some(_) => Some(Ending::Lost),
            None if self.sight >= Sight::Threats && !self.wins_for(self.mover()).is_empty() => Some(Ending::Won),
            None => self.marks.playable.is_empty().then_some(Ending::Drawn),
        }
    }

    fn moves(&self, found: &mut Vec<Candidate<usize>>) {
        let Marks { playable, near, layout, .. } = &self.marks;
        if let Some(forced) = self.forced() {
            self.list(forced, 1, found);
        } else if tries_every_move(layout.shape) {
            self.list(*playable, usize::MAX, found);
        } else {
            let nearby = Some(*playable & *near).filter(|cells| !cells.is_empty());
            self.list(nearby.unwrap_or(*playable), MOST_MOVES, found);
        }
    }

    fn after(&self, cell: usize) -> Self {
        let mut next = self.clone();
        next.marks.place(cell, self.mover());
        next.turn = (self.turn + 1) % self.seats.len();
        next
    }

    fn evaluate(&self) -> Score {
        let rivals = (1..self.seats.len()).filter(|_| self.sight >= Sight::Threats);
        let lead = self.standing(0) - rivals.map(|index| self.standing(index)).max().unwrap_or(0);
        (if self.camp() { lead } else { -lead }).clamp(-DECIDED / 2, DECIDED / 2)
    }

    fn unsettling_moves(&self, found: &mut Vec<Candidate<usize>>) {
        // A fork decides nothing if its threats hang in the air, or if two seats can share the blocking.
        if self.sight == Sight::Forks && self.seats.len() == 2 && !self.marks.layout.shape.has_gravity {
            self.list(self.marks.forks(self.mover()), 2, found);
        }
    }

    fn is_pressed(&self) -> bool {
        self.sight >= Sight::Threats && self.forced().is_some()
    }
}
