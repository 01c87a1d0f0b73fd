//! What the search needs to know of a game.

/// Higher is better for the camp to move. A pawn, or its like, is about 100.
pub type Score = i32;

/// A win now. One that takes n plies scores n less.
pub const WIN: Score = 30_000;
/// Any score beyond this is a forced win. Evaluations stay below it.
pub const DECIDED: Score = WIN - 1_000;

/// For the camp to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost,
    Drawn,
}

#[derive(Clone, Copy)]
pub struct Candidate<M> {
    pub legal: M,
    /// The same for the same move in like positions, so that what worked elsewhere is tried early.
    pub id: u16,
    /// Higher ones are tried first.
    pub promise: i32,
    /// Neither a capture nor a threat, so it may be searched less deeply.
    pub is_quiet: bool,
}

impl<M> Candidate<M> {
    pub fn quiet(legal: M, id: u16, promise: i32) -> Self {
        Self { legal, id, promise, is_quiet: true }
    }
}

/// A position, cheap to copy.
pub trait Node: Clone {
    type Move: Copy;

    /// Whether a position can come again, which is then a draw.
    const REPEATS: bool = false;
    /// Whether unlikely moves may be skipped or searched less deeply, giving up exactness for depth.
    const SELECTIVE: bool = false;
    const NODES_BETWEEN_STOPS: u32 = 256;

    /// Which of two camps is to move. With more than two seats, all the others are one camp.
    fn camp(&self) -> bool;

    fn key(&self) -> u64;

    /// How the game has ended, where that is known without listing moves.
    fn ending(&self) -> Option<Ending>;

    fn moves(&self, found: &mut Vec<Candidate<Self::Move>>);

    fn after(&self, legal: Self::Move) -> Self;

    fn evaluate(&self) -> Score;

    /// The moves that must be played out before `evaluate` can be believed. They cannot go on for ever.
    fn unsettling_moves(&self, _found: &mut Vec<Candidate<Self::Move>>) {}

    /// A generous guess at how far one of the unsettling moves could raise the evaluation.
    fn most_gained_by(&self, _legal: Self::Move) -> Score {
        2 * WIN
    }

    /// The material that a move wins or loses, once the captures on its square have been played out.
    fn exchange(&self, _legal: Self::Move) -> Score {
        0
    }

    /// A quick guess at whether a move leaves the other camp pressed, or wins outright. Such a move is never futile.
    fn may_press(&self, _legal: Self::Move) -> bool {
        true
    }

    /// Whether the mover must answer a threat, as in check. With no move then, it has lost; otherwise it has drawn.
    fn is_pressed(&self) -> bool {
        false
    }

    /// The position if the mover passed, where moving is almost never worse than passing.
    fn after_pass(&self) -> Option<Self> {
        None
    }
}
