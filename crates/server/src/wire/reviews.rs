//! Reviews and evaluations.

use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{Finding, Judgement, MoveRecord, Review, ReviewStatus, ReviewedMove, Score};

/// How a position stands for seat 0.
#[derive(Serialize, ToSchema)]
#[schema(as = Score)]
struct ScoreView {
    /// Seat 0's winning chances, from 0 to 100. An exact value is 100, 50 or 0.
    win_percent: f64,
    /// Whether it is proved, rather than estimated.
    exact: bool,
    /// Seat 0's estimated lead in hundredths of a pawn, or of its like. Null if the value is exact.
    centipawns: Option<i32>,
    /// In a proved win, how many moves the winner needs at most, if that is known.
    win_in: Option<u16>,
}

/// The engine's choice in a position.
#[derive(Serialize, ToSchema)]
#[schema(as = BestLine)]
struct LineView {
    /// Null if the game is over.
    best: Option<String>,
    /// The best move, and the play that is expected after it.
    line: Vec<String>,
    /// The same moves as a score sheet shows them.
    line_notation: Vec<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Evaluation)]
pub struct EvaluationView {
    engine: String,
    #[serde(flatten)]
    score: ScoreView,
    #[serde(flatten)]
    line: LineView,
}

/// The score is the one after the move. `best` is the move to have played, and only a marked move has a longer `line`.
#[derive(Serialize, ToSchema)]
#[schema(as = ReviewedMove)]
struct ReviewedMoveView {
    #[serde(flatten)]
    score: ScoreView,
    #[serde(flatten)]
    line: LineView,
    judgement: Option<Judgement>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
pub struct ReviewView {
    status: ReviewStatus,
    /// The engine that did it. Like `accuracy` and `start`, it is null until the review is done.
    engine: Option<String>,
    /// From 0 to 100, for each seat.
    accuracy: Option<Vec<f64>>,
    /// The position before the first move.
    start: Option<ScoreView>,
    /// One for each move, once the review is done.
    moves: Vec<ReviewedMoveView>,
}

impl ReviewView {
    pub fn new(status: ReviewStatus, review: Option<Review>) -> Self {
        let Some(review) = review else {
            return Self { status, engine: None, accuracy: None, start: None, moves: Vec::new() };
        };
        let view = |ReviewedMove { score, line, judgement }: ReviewedMove| ReviewedMoveView {
            score: score.into(),
            line: LineView::new(&line),
            judgement,
        };
        Self {
            status,
            engine: Some(review.engine),
            accuracy: Some(review.accuracy.map(rounded).into()),
            start: Some(review.start.into()),
            moves: review.moves.into_iter().map(view).collect(),
        }
    }
}

impl EvaluationView {
    pub fn new(engine: String, finding: &Finding) -> Self {
        Self { engine, score: finding.score.into(), line: LineView::new(&finding.line) }
    }
}

impl LineView {
    fn new(moves: &[MoveRecord]) -> Self {
        let line: Vec<_> = moves.iter().map(|played| played.text.to_string()).collect();
        let line_notation = moves.iter().map(|played| played.notation().to_owned()).collect();
        Self { best: line.first().cloned(), line, line_notation }
    }
}

impl From<Score> for ScoreView {
    fn from(score: Score) -> Self {
        let exact = Self { win_percent: score.win_percent(0), exact: true, centipawns: None, win_in: None };
        match score {
            // However sure it is, an estimate must not look like a proof.
            Score::Estimate(lead) => Self {
                win_percent: rounded(exact.win_percent).clamp(0.01, 99.99),
                exact: false,
                centipawns: Some(lead),
                win_in: None,
            },
            Score::Draw => exact,
            Score::Win { moves, .. } => Self { win_in: moves, ..exact },
        }
    }
}

fn rounded(percent: f64) -> f64 {
    (percent * 100.0).round() / 100.0
}
