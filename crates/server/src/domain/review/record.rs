//! A review as it is stored. Its verdicts are kept, so a later change of engine or method does not alter them.

use boardhall_bots::Evaluation;
use boardhall_core::{AnyGame, Outcome};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::judge::Judgement;
use super::score::Score;
use crate::domain::record::MoveRecord;

/// Further on, a line is seldom what would be played.
const LONGEST_LINE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReviewStatus {
    Queued,
    Running,
    Done,
    Failed,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Review {
    pub engine: String,
    pub start: Score,
    pub accuracy: [f64; 2],
    pub moves: Vec<ReviewedMove>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReviewedMove {
    /// After the move.
    pub score: Score,
    /// The move to have played. Only a marked move has the rest of its line.
    pub line: Vec<MoveRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judgement: Option<Judgement>,
}

/// What is known of one position.
#[derive(Clone, Debug)]
pub struct Finding {
    pub score: Score,
    /// The best move and the play expected after it. It is empty only if the game is over.
    pub line: Vec<MoveRecord>,
}

impl Finding {
    pub fn of_outcome(outcome: &Outcome) -> Self {
        Self { score: Score::of_outcome(outcome), line: Vec::new() }
    }

    /// Keeps as much of an engine's line as is legal. `None` if not even its first move is.
    pub fn checked(game: &AnyGame, evaluation: &Evaluation) -> Option<Self> {
        let mut later = game.clone();
        let legal = evaluation.line.iter().take(LONGEST_LINE).map_while(|text| later.play(text).ok());
        let line: Vec<_> = legal.map(|played| MoveRecord::from(&played)).collect();
        (!line.is_empty()).then(|| Self { score: Score::of_assessment(evaluation.assessment, game.turn()), line })
    }
}
