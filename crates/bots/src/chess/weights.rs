//! The evaluation's weights, in hundredths of a pawn. They are a least-squares fit, in winning chances, to Lichess's
//! scores in 623 games and to Stockfish's in positions near those. None of the games is in the benchmark of reviews.

use super::tapered::Tapered;
use crate::search::Score;

/// Having the move.
pub const TEMPO: Tapered = Tapered(16, 6);
/// Pawn, knight, bishop, rook and queen.
pub const MATERIAL: [Tapered; 5] =
    [Tapered(70, 115), Tapered(376, 333), Tapered(396, 351), Tapered(496, 560), Tapered(965, 1017)];
/// Of the worth that a fairy piece's moves give it.
pub const FAIRY_PERCENT: Tapered = Tapered(100, 100);
/// By class, and then from the edge inwards.
pub const FILE: [[Tapered; 4]; 6] = [
    [Tapered(-16, 4), Tapered(-11, 11), Tapered(-1, 2), Tapered(2, 0)],
    [Tapered(2, -9), Tapered(12, 13), Tapered(14, 6), Tapered(12, 11)],
    [Tapered(13, 6), Tapered(16, 10), Tapered(13, 8), Tapered(13, 10)],
    [Tapered(1, 9), Tapered(3, 8), Tapered(4, 7), Tapered(12, 6)],
    [Tapered(7, -4), Tapered(2, 17), Tapered(-4, 17), Tapered(-1, 7)],
    [Tapered(19, -20), Tapered(27, -2), Tapered(5, 7), Tapered(3, 15)],
];
/// By class, and then from a side's own end.
pub const RANK: [[Tapered; 8]; 6] = [
    [
        Tapered(0, 0),
        Tapered(-14, 4),
        Tapered(-15, -5),
        Tapered(-7, -3),
        Tapered(5, 4),
        Tapered(18, 34),
        Tapered(27, 36),
        Tapered(0, 0),
    ],
    [
        Tapered(-16, -4),
        Tapered(0, -8),
        Tapered(6, -5),
        Tapered(12, -3),
        Tapered(20, 16),
        Tapered(34, 13),
        Tapered(17, 0),
        Tapered(-18, -11),
    ],
    [
        Tapered(5, -11),
        Tapered(10, 0),
        Tapered(21, 2),
        Tapered(12, 19),
        Tapered(13, 12),
        Tapered(11, -3),
        Tapered(-9, 13),
        Tapered(-16, 3),
    ],
    [
        Tapered(1, -2),
        Tapered(-14, -8),
        Tapered(-3, 6),
        Tapered(-3, 12),
        Tapered(14, 10),
        Tapered(33, 3),
        Tapered(20, 24),
        Tapered(1, 20),
    ],
    [
        Tapered(-10, 2),
        Tapered(4, 8),
        Tapered(-6, 9),
        Tapered(-1, 21),
        Tapered(-7, 17),
        Tapered(18, 3),
        Tapered(10, -6),
        Tapered(-4, 0),
    ],
    [
        Tapered(-14, -20),
        Tapered(-23, -5),
        Tapered(-34, 6),
        Tapered(-66, 12),
        Tapered(-80, 27),
        Tapered(-77, 26),
        Tapered(-79, 9),
        Tapered(-80, -14),
    ],
];
/// Knight, bishop, rook and queen: for each safe move, for each short of four, for each pawn beyond five, and for each
/// step from their king.
pub const MOBILITY: [Tapered; 4] = [Tapered(4, 6), Tapered(4, 5), Tapered(4, 3), Tapered(2, 5)];
pub const TRAPPED: [Tapered; 4] = [Tapered(-2, -10), Tapered(-4, -6), Tapered(1, -8), Tapered(-2, -6)];
pub const PER_PAWN: [Tapered; 4] = [Tapered(18, -2), Tapered(11, -1), Tapered(9, -8), Tapered(-24, 17)];
pub const FROM_OWN_KING: [Tapered; 4] = [Tapered(0, -6), Tapered(-1, -1), Tapered(0, 2), Tapered(-3, 15)];
/// Knight and bishop.
pub const OUTPOST: [Tapered; 2] = [Tapered(16, 28), Tapered(14, 3)];
pub const BISHOP_PAIR: Tapered = Tapered(39, 55);
/// For each of its own pawns on a bishop's colour.
pub const BISHOP_PAWN: Tapered = Tapered(-3, -11);
/// Half open, and open.
pub const ROOK_FILE: [Tapered; 2] = [Tapered(13, 10), Tapered(31, 14)];
/// In the order in which `evaluate::threats` lists them.
pub const THREAT: [Tapered; 9] = [
    Tapered(57, 34),
    Tapered(63, 30),
    Tapered(26, 38),
    Tapered(53, 20),
    Tapered(19, 33),
    Tapered(16, 28),
    Tapered(0, 11),
    Tapered(12, 4),
    Tapered(3, 0),
];
pub const SUPPORTED: Tapered = Tapered(8, 17);
pub const BACKWARD: Tapered = Tapered(-11, -4);
pub const BLOCKED: Tapered = Tapered(-5, -9);
pub const DOUBLED: Tapered = Tapered(-24, -5);
/// On a closed file, and on an open one.
pub const ISOLATED: [Tapered; 2] = [Tapered(-10, 7), Tapered(-17, -16)];
/// By the steps that the pawn has taken.
pub const PHALANX: [Tapered; 6] =
    [Tapered(2, 7), Tapered(4, 6), Tapered(8, 11), Tapered(14, 32), Tapered(36, 47), Tapered(60, 89)];
pub const PASSED: [Tapered; 6] =
    [Tapered(-1, 13), Tapered(1, -7), Tapered(-7, 15), Tapered(-9, 37), Tapered(30, 49), Tapered(62, 112)];
/// In eighths, for the square of a passed pawn's steps. The first two are for each step of a king's distance.
pub const PASSER_OWN_KING: Tapered = Tapered(2, -15);
pub const PASSER_OTHER_KING: Tapered = Tapered(-1, 24);
pub const PASSER_BLOCKED: Tapered = Tapered(-8, -4);
pub const PASSER_CAN_STEP: Tapered = Tapered(1, 12);
pub const PASSER_CAN_RUN: Tapered = Tapered(3, 24);
pub const PASSER_ESCORTED: Tapered = Tapered(29, 19);
pub const PASSER_GUARDED: Tapered = Tapered(18, 9);
/// Its own pawns next to the king, and one rank further.
pub const SHIELD: [Tapered; 2] = [Tapered(11, -1), Tapered(4, -6)];
/// For each of the king's three files without a pawn of its own, and without the other side's.
pub const KING_FILE: [Tapered; 2] = [Tapered(-10, -7), Tapered(-5, 0)];
/// The other side's pawns two ranks from the king, and three.
pub const STORM: [Tapered; 2] = [Tapered(-20, 8), Tapered(-8, 2)];
/// Points of danger to a king, which `king::attack` adds up. The first is without a queen, and with one.
pub const DANGER_BASE: [Score; 2] = [-80, 32];
pub const DANGER_ATTACKER: Score = 28;
pub const DANGER_SQUARE: [Score; 4] = [14, 2, 4, 8];
pub const DANGER_WEAK_SQUARE: Score = 14;
pub const DANGER_FLIGHT: Score = -9;
pub const DANGER_SHELTER: Score = -49;
pub const DANGER_SAFE_CHECK: [Score; 4] = [78, 25, 88, 52];
pub const DANGER_UNSAFE_CHECK: Score = 21;
/// The percentage of the danger that counts in the endgame.
pub const DANGER_ENDGAME: Score = 26;
/// How much of a lead wins, and how much more for each of the leader's pawns: against pawns alone, with only bishops of
/// opposite colours, against few pieces, and against more.
pub const WINNING_PERCENT: [[Score; 2]; 4] = [[-1, 40], [-8, 22], [43, 24], [66, 15]];
