//! The usual Connect Four board as bits: seven to a column from the bottom up, the seventh always clear.

use boardhall_core::{ConnectFour, Game};

pub const COLUMNS: usize = 7;
const ROWS: usize = 6;
const STRIDE: usize = ROWS + 1;

const BOTTOM: u64 = ((1 << (COLUMNS * STRIDE)) - 1) / ((1 << STRIDE) - 1);
const ALL: u64 = BOTTOM * 0b11_1111;
/// The first, third and fifth rows.
const ODD_ROWS: u64 = BOTTOM * 0b01_0101;

/// For the mover: 0 is a draw, and a win is 1 more for each disc that the winner has to spare.
pub type Value = i32;

#[derive(Clone, Copy)]
pub struct Board {
    mover: u64,
    taken: u64,
    pub free: Value,
}

impl Board {
    /// `None` unless the game has the usual size and win rule.
    pub fn of(game: &ConnectFour) -> Option<Self> {
        let (options, usual) = (game.options(), ConnectFour::start(&Default::default(), 0).ok()?.options());
        if (options.rows, options.columns, options.connect, options.lines)
            != (usual.rows, usual.columns, usual.connect, usual.lines)
        {
            return None;
        }
        let mut board = Self { mover: 0, taken: 0, free: (ROWS * COLUMNS) as Value };
        for (height, row) in game.matrix().iter().rev().enumerate() {
            for (column, &seat) in row.iter().enumerate().filter(|&(_, &seat)| seat >= 0) {
                let disc = 1 << (column * STRIDE + height);
                board.taken |= disc;
                board.mover |= if seat == i64::from(game.turn()) { disc } else { 0 };
                board.free -= 1;
            }
        }
        Some(board)
    }

    /// Different for every position, never 0, and below 2^49.
    pub fn key(self) -> u64 {
        self.mover | (self.taken + BOTTOM)
    }

    /// The same for a position and its mirror image.
    pub fn symmetric_key(self) -> u64 {
        let key = self.key() - BOTTOM;
        let mirrored = (0..COLUMNS).fold(0, |columns, index| columns << STRIDE | key >> (index * STRIDE) & 0b111_1111);
        key.min(mirrored)
    }

    pub fn after(self, disc: u64) -> Self {
        Self { mover: self.mover ^ self.taken, taken: self.taken | disc, free: self.free - 1 }
    }

    pub fn winning_moves(self) -> u64 {
        completions(self.mover) & self.playable()
    }

    /// The moves that take a cell where the opponent would win, or else all the moves.
    pub fn blocks_or_any(self) -> u64 {
        Some(completions(self.mover ^ self.taken) & self.playable())
            .filter(|&blocks| blocks != 0)
            .unwrap_or(self.playable())
    }

    /// The moves after which the opponent cannot win at once.
    pub fn safe_moves(self) -> u64 {
        let threats = completions(self.mover ^ self.taken) & ALL & !self.taken;
        let allowed = match threats & self.playable() {
            0 => self.playable(),
            block if block.is_power_of_two() => block,
            _ => 0,
        };
        allowed & !(threats >> 1)
    }

    /// How many cells would win for the mover after a move.
    pub fn threats_after(self, disc: u64) -> u32 {
        (completions(self.mover | disc) & ALL & !(self.taken | disc)).count_ones()
    }

    /// The most that the mover can get, if the opponent can stop every line just by answering in the same column.
    pub fn ceiling_if_followed(self) -> Option<Value> {
        let share = self.mover | ODD_ROWS & !self.taken;
        let is_held = self.playable() & !ODD_ROWS == 0 && !has_line(share);
        is_held.then(|| -Value::from(has_line(ALL & !share)))
    }

    fn playable(self) -> u64 {
        (self.taken + BOTTOM) & ALL
    }
}

pub fn column(index: usize) -> u64 {
    0b11_1111 << (index * STRIDE)
}

pub fn column_of(disc: u64) -> u8 {
    (disc.trailing_zeros() as usize / STRIDE) as u8
}

fn has_line(discs: u64) -> bool {
    [1, STRIDE - 1, STRIDE, STRIDE + 1].into_iter().any(|step| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step) != 0
    })
}

/// The bits that would make four with these discs, whether or not they are free cells.
fn completions(discs: u64) -> u64 {
    let along = |step: usize| {
        let (two_before, two_after) = (discs << step & discs << (2 * step), discs >> step & discs >> (2 * step));
        two_before & (discs << (3 * step) | discs >> step) | two_after & (discs >> (3 * step) | discs << step)
    };
    discs << 1 & discs << 2 & discs << 3 | along(STRIDE - 1) | along(STRIDE) | along(STRIDE + 1)
}
