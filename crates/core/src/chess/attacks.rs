//! The squares that pieces attack, from tables built at compile time.
//!
//! Sliders use kindergarten bitboards: one multiplication gathers the six inner squares of a
//! line into an index. The tables take 8 KiB and need no start-up work.

use super::square::{A_FILE, Bitboard, Color, H_FILE, Square, rank_set};

const B_FILE: Bitboard = A_FILE << 1;
const C2_TO_H7: Bitboard = 0x0080_4020_1008_0400;

/// The squares reached by repeating a step, up to and including the first occupied one.
const fn ray(from: usize, right: i32, up: i32, occupied: Bitboard) -> Bitboard {
    let (mut file, mut rank, mut set) = (from as i32 % 8 + right, from as i32 / 8 + up, 0);
    while 0 <= file && file < 8 && 0 <= rank && rank < 8 && set & occupied == 0 {
        set |= 1 << (rank * 8 + file);
        file += right;
        rank += up;
    }
    set
}

const fn both_ways(from: usize, right: i32, up: i32, occupied: Bitboard) -> Bitboard {
    ray(from, right, up, occupied) | ray(from, -right, -up, occupied)
}

/// Rays of a step, turned and mirrored every way. On a full board, that is a leap.
pub(super) const fn every_way(from: usize, step: (u8, u8), occupied: Bitboard) -> Bitboard {
    let (long, short) = (step.0 as i32, step.1 as i32);
    both_ways(from, long, short, occupied)
        | both_ways(from, long, -short, occupied)
        | both_ways(from, short, long, occupied)
        | both_ways(from, short, -long, occupied)
}

/// An array filled at compile time, where closures and `for` are not allowed.
macro_rules! table {
    // rustfmt puts braces around a long entry.
    ($length:expr, $blank:expr, |$index:ident| { table!$inner:tt }) => {
        table!($length, $blank, |$index| table!$inner)
    };
    ($length:expr, $blank:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$blank; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

static KNIGHT: [Bitboard; 64] = table!(64, 0, |from| every_way(from, (2, 1), !0));
static KING: [Bitboard; 64] = table!(64, 0, |from| every_way(from, (1, 0), !0) | every_way(from, (1, 1), !0));
static ORTHOGONALS: [Bitboard; 64] = table!(64, 0, |from| every_way(from, (1, 0), 0));
static DIAGONALS: [[Bitboard; 2]; 64] =
    table!(64, [0; 2], |from| [both_ways(from, 1, 1, 0), both_ways(from, 1, -1, 0)]);

/// By file and inner occupancy: the attacks along a rank, copied to all ranks.
static ALONG_RANK: [[Bitboard; 64]; 8] =
    table!(8, [0; 64], |file| { table!(64, 0, |inner| both_ways(file, 1, 0, (inner as u64) << 1) * A_FILE) });

/// By rank and inner occupancy: the attacks along the a-file.
static ALONG_FILE: [[Bitboard; 64]; 8] =
    table!(8, [0; 64], |rank| { table!(64, 0, |inner| both_ways(rank * 8, 0, 1, a_file_from_index(inner))) });

static BETWEEN: [[Bitboard; 64]; 64] = table!(64, [0; 64], |from| table!(64, 0, |to| strictly_between(from, to)));

/// Undoes the gathering in [`rook`], which puts a7 in the lowest bit and a2 in the highest.
const fn a_file_from_index(index: usize) -> Bitboard {
    let (mut set, mut bit) = (0, 0);
    while bit < 6 {
        set |= ((index as u64 >> bit) & 1) << (8 * (6 - bit));
        bit += 1;
    }
    set
}

const fn strictly_between(from: usize, to: usize) -> Bitboard {
    let right = to as i32 % 8 - from as i32 % 8;
    let up = to as i32 / 8 - from as i32 / 8;
    if from == to || (right != 0 && up != 0 && right.abs() != up.abs()) {
        return 0;
    }
    ray(from, right.signum(), up.signum(), 1 << to) & !(1 << to)
}

#[inline]
pub(super) fn knight(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

#[inline]
pub(super) fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

/// The squares that a set of pawns attacks towards the a-file, and towards the h-file.
#[inline]
pub(super) fn pawns(color: Color, from: Bitboard) -> [Bitboard; 2] {
    let ahead = advance(color, from);
    [(ahead & !A_FILE) >> 1, (ahead & !H_FILE) << 1]
}

#[inline]
pub(super) fn pawn(color: Color, from: Square) -> Bitboard {
    let [west, east] = pawns(color, from.bit());
    west | east
}

/// A set moved one rank forward.
#[inline]
pub(super) fn advance(color: Color, set: Bitboard) -> Bitboard {
    color.pick(set << 8, set >> 8)
}

#[inline]
pub(super) fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let along = |line: Bitboard| {
        let inner = (occupied & line).wrapping_mul(B_FILE) >> 58;
        ALONG_RANK[usize::from(from.file())][inner as usize] & line
    };
    let [rising, falling] = DIAGONALS[from.index()];
    along(rising) | along(falling)
}

#[inline]
pub(super) fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (from.file(), from.rank());
    let in_rank = (occupied >> (8 * rank + 1)) & 63;
    let in_file = ((occupied >> file) & A_FILE).wrapping_mul(C2_TO_H7) >> 58;
    (ALONG_RANK[usize::from(file)][in_rank as usize] & rank_set(rank))
        | (ALONG_FILE[usize::from(rank)][in_file as usize] << file)
}

/// A bishop's attacks on an empty board.
#[inline]
pub(super) fn diagonals(from: Square) -> Bitboard {
    let [rising, falling] = DIAGONALS[from.index()];
    rising | falling
}

/// A rook's attacks on an empty board.
#[inline]
pub(super) fn orthogonals(from: Square) -> Bitboard {
    ORTHOGONALS[from.index()]
}

/// The squares strictly between two on a rank, file or diagonal; otherwise none.
#[inline]
pub(super) fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}
