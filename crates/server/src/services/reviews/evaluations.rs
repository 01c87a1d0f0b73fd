//! The engine's view of one position, while its caller waits. Nothing is stored.

use std::sync::Arc;
use std::time::Duration;

use compact_str::CompactString;
use serde_json::Value;

use super::built_in;
use super::engine_pool::EnginePool;
use super::service::{ReviewSettings, check_two_seats};
use crate::domain::{Code, Error, Finding, PlayerId, Result, Viewer};
use crate::services::fair_play::FairPlay;
use crate::services::games::Games;
use crate::support::{ClientAddress, FairQueue, Payer, Quota, RateLimiter};
use crate::wire::EvaluationView;

/// More run at once than reviews do, so that one long proof holds up nobody else.
const SPARE_THREADS: usize = 2;
const WAITING: u32 = 128;
const WAITING_PER_ADDRESS: u32 = 48;
const WAITING_PER_PLAYER: u32 = 2;
const PER_MINUTE: u32 = 120;
/// A proof costs one more evaluation for each so many steps, which take about as long as an estimate does.
const PROOF_STEPS_PER_CHARGE: u32 = 10_000;
/// About half a minute.
const PROOF_STEPS: u32 = 600_000;

pub struct Evaluations {
    games: Arc<Games>,
    fair_play: FairPlay,
    pool: Arc<EnginePool>,
    turns: FairQueue,
    rate: Arc<RateLimiter<PlayerId>>,
    waiting: Quota<()>,
    waiting_by_address: Quota<ClientAddress>,
    waiting_by_player: Quota<PlayerId>,
}

impl Evaluations {
    pub fn new(settings: ReviewSettings, games: Arc<Games>, fair_play: FairPlay, pool: Arc<EnginePool>) -> Self {
        let share = |most| if settings.has_rate_limits { most } else { u32::MAX };
        let rate = RateLimiter::new("evaluations", PER_MINUTE, Duration::from_secs(60));
        Self {
            games,
            fair_play,
            pool,
            turns: FairQueue::new(settings.threads + SPARE_THREADS),
            rate: Arc::new(rate.enabled(settings.has_rate_limits)),
            waiting: Quota::new(WAITING),
            waiting_by_address: Quota::new(share(WAITING_PER_ADDRESS)),
            waiting_by_player: Quota::new(share(WAITING_PER_PLAYER)),
        }
    }

    /// Evaluates the position after `moves`.
    pub async fn evaluate(
        &self,
        viewer: Viewer,
        address: ClientAddress,
        game: &str,
        options: &Value,
        moves: Vec<CompactString>,
    ) -> Result<EvaluationView> {
        let playout = self.games.analyse(address, game, options, moves).await?;
        check_two_seats(playout.game.sides().len())?;
        let player = viewer.player();
        if let Some(player) = player {
            self.fair_play.check_chosen_position(player, playout.game.name(), "the engine").await?;
        }
        if let Some(outcome) = playout.game.outcome() {
            return Ok(EvaluationView::new(built_in::NAME.to_owned(), &Finding::of_outcome(&outcome)));
        }
        let _admitted = self.admit(player, address)?;
        let turn = self.turns.turn(player.map_or(Payer::Server, Payer::Player)).await;
        let (rate, mut steps) = (self.rate.clone(), 1..PROOF_STEPS);
        let mut may_prove = move || {
            let is_paid =
                |step| step % PROOF_STEPS_PER_CHARGE != 0 || player.is_none_or(|player| rate.spend(player).is_ok());
            steps.next().is_some_and(is_paid)
        };
        let evaluating = self.pool.run(move |engines, cancelled| {
            // The turn goes with the work, which takes a moment to stop if the client hangs up.
            let _turn = turn;
            engines.evaluate(&playout, cancelled, &mut may_prove)
        });
        let (engine, finding) = evaluating.await?.ok_or_else(Error::interrupted)?;
        Ok(EvaluationView::new(engine, &finding))
    }

    /// The admin token has no player, and no limits of its own.
    fn admit(&self, player: Option<PlayerId>, address: ClientAddress) -> Result<impl Send + use<>> {
        let too_many = || Error::rate_limited("evaluations at once", Duration::from_secs(1));
        let own = player.map(|player| {
            let permits = self.waiting_by_player.take(player, 1).zip(self.waiting_by_address.take(address, 1));
            permits.ok_or_else(too_many).and_then(|permits| self.rate.spend(player).map(|()| permits))
        });
        let shared = self
            .waiting
            .take((), 1)
            .ok_or_else(|| Code::Unavailable.because("the engine is busy; try again in a moment"));
        Ok((own.transpose()?, shared?))
    }
}
