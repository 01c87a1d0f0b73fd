//! Changes a tournament, and brings its matches into line with it.
//!
//! A step reads how its open games stand, decides, stores, and only then makes or stops matches. Every part of that is
//! safe to repeat, so after a crash or on another node the next step finishes what the last one began.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use boardhall_core::Catalogue;
use futures_util::{StreamExt, stream};
use tokio::sync::Notify;
use tokio::time::sleep;
use uuid::Uuid;

use super::cache::TournamentCache;
use super::snapshot::Snapshot;
use crate::domain::{
    Command, Entrant, Error, GameEnd, MatchId, MatchSetup, OpenGame, PlayerId, Result, Surroundings, Timestamp,
    Tournament, TournamentSettings, TournamentStatus, Withdrawal,
};
use crate::rooms::Rooms;
use crate::services::presence::PresenceLookup;
use crate::services::queue::QueueLeadership;
use crate::store::{Store, TournamentSave};
use crate::support::{BlockingPool, Payer, TimeSource};

const MATCHES_AT_A_TIME: usize = 32;
const TOURNAMENTS_AT_A_TIME: usize = 8;
/// Results gather for this long, so that a large tournament is stored only a few times a second.
const BETWEEN_PASSES: Duration = Duration::from_millis(100);
const LOOK_AGAIN: Duration = Duration::from_secs(1);

pub struct Director {
    pub catalogue: Catalogue,
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub rooms: Rooms,
    pub presence: Arc<PresenceLookup>,
    pub cache: Arc<TournamentCache>,
    /// In a cluster, the node that runs the queue also moves tournaments on. Two that both did would do no harm.
    pub leadership: Option<Arc<dyn QueueLeadership>>,
    /// Its own threads, so that a long pairing holds up no match.
    pub blocking: BlockingPool,
    pub wake: Arc<Notify>,
}

/// What a step has read of the world.
#[derive(Default)]
struct Facts {
    ends: HashMap<MatchId, GameEnd>,
    departed: Vec<PlayerId>,
    ratings: HashMap<PlayerId, i32>,
    online: HashSet<PlayerId>,
}

/// A change, which may be tried more than once.
pub(super) trait Change: Fn(&mut Tournament, Timestamp) -> Result<()> + Clone + Send + Sync + 'static {}

impl<F: Fn(&mut Tournament, Timestamp) -> Result<()> + Clone + Send + Sync + 'static> Change for F {}

impl Director {
    pub async fn run(self: Arc<Self>) {
        let mut feed = self.store.feed_changes();
        loop {
            match self.pass().await {
                Ok(None) if self.leadership.is_none() => self.wake.notified().await,
                Ok(Some(due)) if due <= self.time.now().wall => tokio::select! {
                    () = feed.next() => {}
                    () = sleep(LOOK_AGAIN) => {}
                },
                Ok(Some(due)) if self.leadership.is_none() => tokio::select! {
                    () = self.wake.notified() => {}
                    () = self.time.sleep_until(due) => {}
                },
                _ => sleep(LOOK_AGAIN / 4).await,
            }
            sleep(BETWEEN_PASSES).await;
        }
    }

    /// Steps each tournament that is due, and returns the earliest deadline that it found.
    async fn pass(self: &Arc<Self>) -> Result<Option<Timestamp>> {
        if self.leadership.as_ref().is_some_and(|leadership| !leadership.runs_queue()) {
            return Ok(None);
        }
        let (deadlines, now) = (self.store.tournament_deadlines().await?, self.time.now().wall);
        let due: Vec<_> = deadlines.iter().filter(|&&(_, at)| at <= now).map(|&(id, _)| id).collect();
        // What fails is still due at the next pass.
        let steps = stream::iter(due).map(|id| self.clone().step(id, false, look_again));
        steps.buffer_unordered(TOURNAMENTS_AT_A_TIME).count().await;
        Ok(deadlines.into_iter().map(|(_, at)| at).min())
    }

    /// Makes a change, and all that follows from it. It goes on even if its caller does not. With `may_start`, the
    /// entrants' ratings are read afresh.
    pub(super) async fn change(
        self: &Arc<Self>,
        id: Uuid,
        may_start: bool,
        change: impl Change,
    ) -> Result<Arc<Snapshot>> {
        let changed = tokio::spawn(self.clone().step(id, may_start, change)).await.map_err(|_| Error::interrupted())?;
        self.wake.notify_one();
        changed
    }

    async fn step(self: Arc<Self>, id: Uuid, may_start: bool, change: impl Change) -> Result<Arc<Snapshot>> {
        let entry = self.cache.entry(id);
        let _changing = entry.changing.lock().await;
        loop {
            let (before, now) = (self.cache.current(id).await?, self.time.now().wall);
            let existing =
                self.store.find_matches(&Vec::from_iter(before.open_games.iter().map(|game| game.id))).await?;
            let facts = self.gather(&before.state, &existing, may_start, now).await?;
            let (old, change) = (before.clone(), change.clone());
            let after =
                match self.blocking.run(Payer::Player(id), move || decide(&old.state, &facts, change, now)).await?? {
                    None => before,
                    Some((after, save)) => {
                        if !self.store.change_tournament(save).await? {
                            continue;
                        }
                        Arc::new(after)
                    }
                };
            let has_work = |game: &OpenGame| game.must_stop || !existing.contains_key(&game.id);
            let games: Vec<_> = after.open_games.iter().copied().filter(has_work).collect();
            let work = stream::iter(games).map(|game| self.carry_out(&after.state.head.settings, game));
            work.buffer_unordered(MATCHES_AT_A_TIME).count().await;
            entry.publish(&after);
            return Ok(after);
        }
    }

    async fn gather(
        &self,
        state: &Tournament,
        existing: &HashMap<MatchId, bool>,
        may_start: bool,
        now: Timestamp,
    ) -> Result<Facts> {
        let mut facts = Facts::default();
        for (&id, _) in existing.iter().filter(|&(_, &is_over)| is_over) {
            facts.ends.extend(self.store.ended_record(id).await?.as_ref().and_then(GameEnd::of).map(|end| (id, end)));
        }
        if !state.head.status.is_over() {
            facts.departed = self.store.departed_entrants(state.id).await?;
        }
        if state.head.status == TournamentStatus::Scheduled && (may_start || state.is_due_to_start(now)) {
            let players: Vec<_> = state.entrants.iter().map(|entrant| entrant.player).collect();
            facts.ratings = self.ratings(&state.head.settings, &players).await?;
        }
        if state.head.status == TournamentStatus::Running && state.format().is_arena() {
            facts.online = self.presence.online(&state.players_not_seen_lately(now)).await;
        }
        Ok(facts)
    }

    pub(super) async fn ratings(
        &self,
        settings: &TournamentSettings,
        players: &[PlayerId],
    ) -> Result<HashMap<PlayerId, i32>> {
        self.store.ratings_in(&settings.spec.to_setup(&self.catalogue)?.pool(), players).await
    }

    /// A match that is to be stopped is made first if need be, so that no other node can make it afterwards.
    async fn carry_out(&self, settings: &TournamentSettings, game: OpenGame) -> Result<()> {
        let spec = &settings.spec;
        let mut setup = MatchSetup::new(&self.catalogue, &spec.game, &spec.options, rand::random())?;
        setup.set_rated(spec.rated)?;
        setup.set_clock(spec.clock)?;
        setup.set_tag(&settings.name)?;
        (setup.organised, setup.tournament) = (true, Some(game.board));
        let (roster, mut entrants) = (self.store.roster(game.players.into()).await?, Vec::new());
        for (seat, player) in (0..).zip(game.players) {
            let profile = roster.get(player).ok_or_else(Error::no_such_player)?.clone();
            entrants.push((seat, Entrant { profile, ratings: self.store.ratings(player).await?, wanted_seat: None }));
        }
        self.rooms.create(game.id, &setup, &entrants, None, true).await?;
        if game.must_stop {
            self.rooms.command(game.id, Command::Stop).await?;
        }
        Ok(())
    }
}

/// The tournament after a step, with the write for it, unless nothing has changed.
fn decide(
    before: &Tournament,
    facts: &Facts,
    change: impl Change,
    now: Timestamp,
) -> Result<Option<(Snapshot, TournamentSave)>> {
    let (mut state, surroundings) =
        (before.clone(), Surroundings { now, online: &facts.online, new_id: &Uuid::now_v7 });
    state.record_ends(&facts.ends);
    facts.departed.iter().try_for_each(|&player| state.withdraw(player, Withdrawal::Removed))?;
    for entrant in &mut state.entrants {
        entrant.rating = facts.ratings.get(&entrant.player).copied().unwrap_or(entrant.rating);
    }
    // So that the change meets a tie, or a tournament, that its last game has decided.
    state.settle(&surroundings);
    change(&mut state, now)?;
    state.advance(&surroundings);
    if state == *before {
        return Ok(None);
    }
    state.head.seq = before.head.seq + 1;
    let after = Snapshot::new(state);
    let save = TournamentSave::new(before, &after.state, now);
    Ok(Some((after, save)))
}

/// One that has yet to start is due only at its start, or because an entrant has gone. Even if they are back by now, it
/// is stored again, which puts its deadline right.
fn look_again(state: &mut Tournament, _: Timestamp) -> Result<()> {
    state.head.seq += u32::from(state.head.status == TournamentStatus::Scheduled);
    Ok(())
}
