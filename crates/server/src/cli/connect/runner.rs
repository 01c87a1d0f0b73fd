//! Sees one match through: takes its seat, runs the program, and sends its moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::api::Api;
use super::budget::Budget;
use super::slots::{Claim, Slots};
use super::view::Match;
use crate::cli::output::{note, printable};
use crate::cli::programs::{Executable, Fault, Orphans, Program, Turn};
use crate::domain::{Code, Error, Result};

/// A match that is not being played against a real-time clock gives up its slot after this long, if none is free.
const IDLE: Duration = Duration::from_secs(10);
const REMATCH_WAIT: Duration = Duration::from_secs(120);

type Views = watch::Receiver<Arc<Match>>;

pub struct Runner {
    pub api: Api,
    /// Told when the list of matches, or the number of free slots, may have changed.
    pub changed: Notify,
    pub me: Uuid,
    pub executable: Executable,
    orphans: Orphans,
    pub slots: Slots,
    move_ms: Option<u64>,
    faults_in_a_row: AtomicU32,
}

impl Runner {
    pub fn new(api: Api, me: Uuid, executable: Executable, max_games: usize, move_ms: Option<u64>) -> Self {
        let (orphans, slots) = (Orphans::adopt(), Slots::new(max_games));
        Self { api, changed: Notify::new(), me, executable, orphans, slots, move_ms, faults_in_a_row: 0.into() }
    }

    pub fn faults_in_a_row(&self) -> u32 {
        self.faults_in_a_row.load(Ordering::Relaxed)
    }

    /// Its slot is claimed at once, before the future has run.
    pub fn attend(self: Arc<Self>, open: Match) -> impl Future<Output = ()> {
        let (id, slot) = (open.id, self.slots.claim());
        async move {
            if let Err(error) = self.join_and_play(open, slot).await {
                log(id, &error.detail);
                // The match may be found and tried again, which must not happen in a tight loop.
                sleep(Duration::from_secs(2)).await;
            }
            self.changed.notify_one();
        }
    }

    async fn join_and_play(&self, mut open: Match, mut slot: Claim) -> Result<()> {
        let id = open.id;
        if !self.executable.can_play(&open.game, &open.options) {
            log(id, "declined, since UCI is only for orthodox chess and Chess960");
            return self.post(id, "abort", None).await.map(drop);
        }
        if !slot.is_granted() {
            log(id, "waiting for one of the --max-games to end");
        }
        if open.seat_of(self.me).is_none() {
            slot.granted().await;
            open = self.post(id, "join", None).await?;
        }
        let seat = open.seat_of(self.me).ok_or_else(Error::interrupted)?;
        let (latest, mut views) = watch::channel(Arc::new(open));
        let playing = async {
            self.play(seat, slot, &mut views).await?;
            self.changed.notify_one();
            let last = views.wait_for(|view| view.is_over_for(seat)).await.map_err(|_| Error::interrupted())?.clone();
            log(id, &last.ending_for(seat));
            if last.opponents(self.me).any(|opponent| !opponent.bot) {
                let _ = timeout(REMATCH_WAIT, self.accept_rematch(seat, &mut views)).await;
            }
            Ok(())
        };
        tokio::select! {
            outcome = playing => outcome,
            outcome = self.follow(&latest, seat) => outcome,
        }
    }

    /// Keeps a poll open, which also shows the seat as connected while the program thinks.
    async fn follow(&self, latest: &watch::Sender<Arc<Match>>, seat: u8) -> Result<()> {
        loop {
            let seen = latest.borrow().clone();
            let path = format!("/matches/{}?after={}&wait=10", seen.id, seen.seq);
            let view = Arc::new(self.api.call::<Match>(Method::GET, &path, None).await?);
            latest.send_replace(view.clone());
            for (kind, agreed) in [("draw", &view.offers.draw), ("takeback", &view.offers.takeback)] {
                if view.is_in_progress() && !agreed.is_empty() && !agreed.contains(&seat) {
                    let path = format!("/matches/{}/offers/{kind}", view.id);
                    let _ = self.api.try_once::<Match>(Method::DELETE, &path, None).await;
                }
            }
        }
    }

    /// Returns once the match is over for this seat, or it has resigned.
    async fn play(&self, seat: u8, slot: Claim, views: &mut Views) -> Result<()> {
        let (mut program, mut slot, mut next_seq) = (None, Some(slot), 0);
        loop {
            let view = views.borrow_and_update().clone();
            let is_my_turn = view.turn == Some(seat) && view.seq >= next_seq;
            let is_live = view.is_in_progress() && view.real_time_clock().is_some();
            if view.is_over_for(seat) {
                self.faults_in_a_row.store(0, Ordering::Relaxed);
                break;
            } else if program.is_none() && (is_my_turn || is_live) {
                slot.get_or_insert_with(|| self.slots.claim()).granted().await;
                let names: Vec<_> = view.opponents(self.me).map(|opponent| opponent.name.as_str()).collect();
                log(view.id, &format!("playing {} against {}", view.game, names.join(", ")));
                program = Some(Program::start(&self.executable, &self.orphans));
            } else if let Some(running) = program.take_if(|_| is_my_turn) {
                let ended = views.wait_for(|view| view.is_over_for(seat));
                let Some((kept, seq)) = self.take_turn(running, &view, seat, async { drop(ended.await) }).await? else {
                    return Ok(());
                };
                (program, next_seq) = (Some(kept), seq);
            } else {
                let moved_on = views.wait_for(|later| later.seq > view.seq);
                if timeout(IDLE, moved_on).await.is_err() && !is_live && !self.slots.has_room() {
                    (program, slot) = (None, None);
                    self.changed.notify_one();
                }
            }
        }
        if let Some(program) = program {
            program.finish().await;
        }
        Ok(())
    }

    /// Unless the program fails, returns it and the first `seq` at which its next turn could be. It is not waited for
    /// once the match has `ended`.
    async fn take_turn(
        &self,
        mut program: Program,
        view: &Match,
        seat: u8,
        ended: impl Future<Output = ()>,
    ) -> Result<Option<(Program, u32)>> {
        let moves: Vec<_> = view.moves.iter().map(|played| played.text.clone()).collect();
        let Budget { remaining_ms, limit, pace } = Budget::of(view, seat, self.move_ms, program.has_moved());
        let turn = Turn {
            game: &view.game,
            options: &view.options,
            seat,
            position: &view.position,
            board: &view.board,
            legal_moves: &view.legal_moves,
            moves: &moves,
            remaining_ms,
            start_position: &view.start_position,
            limit,
            pace,
        };
        let chosen = tokio::select! {
            chosen = program.choose(&turn) => chosen,
            () = ended => return Ok(Some((program, view.seq + 1))),
        };
        let fault = match chosen {
            Ok(text) => match self.post(view.id, "moves", Some(&json!({"move": text, "ply": moves.len()}))).await {
                Err(error) if matches!(error.code, Code::IllegalMove | Code::InvalidRequest | Code::TooLarge) => {
                    Fault::illegal(error)
                }
                Err(error) if !matches!(error.code, Code::NotInProgress | Code::NotYourTurn | Code::StaleMove) => {
                    return Err(error);
                }
                reply => return Ok(Some((program, reply.map_or(view.seq + 1, |after| after.seq)))),
            },
            Err(fault) => fault,
        };
        let (fault, report) = program.fail(fault, &turn).await;
        log(view.id, &report);
        self.faults_in_a_row.fetch_add(1, Ordering::Relaxed);
        match self.post(view.id, "resign", Some(&json!({"cause": fault.cause}))).await {
            Err(error) if error.code != Code::NotInProgress => Err(error),
            _ => Ok(None),
        }
    }

    async fn accept_rematch(&self, seat: u8, views: &mut Views) -> Result<()> {
        let is_offered = |view: &Arc<Match>| !view.offers.rematch.is_empty() && !view.offers.rematch.contains(&seat);
        let offered = views.wait_for(|view| is_offered(view) || view.rematch_id.is_some()).await;
        let id = offered.map(|view| view.id).map_err(|_| Error::interrupted())?;
        self.slots.claim().granted().await;
        self.post(id, "offers/rematch", None).await.map(drop)
    }

    async fn post(&self, id: Uuid, action: &str, body: Option<&Value>) -> Result<Match> {
        self.api.call(Method::POST, &format!("/matches/{id}/{action}"), body).await
    }
}

fn log(id: Uuid, text: &str) {
    note(&printable(&format!("match {id}: {text}")));
}
