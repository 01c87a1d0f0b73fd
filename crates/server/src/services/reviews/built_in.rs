//! Our own engine. Its budgets count steps of work rather than time, so a busy server gives as good a review.

use boardhall_bots::Analyst;
use boardhall_core::AnyGame;
use tokio_util::sync::CancellationToken;

use crate::domain::Finding;

pub const NAME: &str = "Boardhall";
/// About a tenth of a second.
const STEPS_PER_EFFORT: f64 = 1_400.0;

/// One job's use of an analyst.
pub struct BuiltInEngine<'a> {
    analyst: &'a mut Analyst,
    cancelled: &'a CancellationToken,
    /// Asked at each step of a proof. Once it refuses, what is left is estimated.
    may_prove: &'a mut dyn FnMut() -> bool,
}

impl<'a> BuiltInEngine<'a> {
    pub fn begin(
        analyst: &'a mut Analyst,
        cancelled: &'a CancellationToken,
        may_prove: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        analyst.begin_game();
        Self { analyst, cancelled, may_prove }
    }

    /// `played` is the move that was made in this position, if any. `None` if the job was cancelled.
    pub fn evaluate(&mut self, game: &AnyGame, played: Option<&str>, effort: f64) -> Option<Finding> {
        let mut steps_left = effort * STEPS_PER_EFFORT;
        let proved = self.analyst.solve(game, played, &mut || self.cancelled.is_cancelled() || !(self.may_prove)());
        let evaluation = proved.or_else(|| {
            self.analyst.estimate(game, &mut || {
                steps_left -= 1.0;
                steps_left <= 0.0 || self.cancelled.is_cancelled()
            })
        });
        Finding::checked(game, &evaluation?).filter(|_| !self.cancelled.is_cancelled())
    }
}
