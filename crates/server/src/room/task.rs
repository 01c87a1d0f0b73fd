//! The task that owns a room: it loads the match, takes messages one at a time, and leaves when idle.

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep_until};

use super::audience::{Audience, Watcher};
use super::computer::Prompter;
use super::hall::{Hall, Inbox};
use super::live::LiveMatch;
use super::message::{Body, Message, Request, Responder};
use super::presence::{Headcount, Herald, Seats};
use super::sweeper::LOOK_AHEAD_MS;
use crate::error::{Error, Result};
use crate::record::MatchId;
use crate::time::Now;

const IDLE_WHILE_OPEN: Duration = Duration::from_secs(30);
const IDLE_WITH_NO_MATCH: Duration = Duration::from_millis(50);
/// How soon a deadline is looked at again while nothing can be stored.
const RETRY_DEADLINE: Duration = Duration::from_millis(250);
/// A message that holds the room up for this long, in real time, has been waiting for the disk.
const STALL: Duration = Duration::from_millis(500);
const IDLE_ONCE_OVER: Duration = Duration::from_secs(2);

pub struct Room {
    id: MatchId,
    hall: Arc<Hall>,
    /// `None` until it is needed, and again whenever memory cannot be trusted.
    live: Option<LiveMatch>,
    /// No other node may load the match.
    is_claimed: bool,
    audience: Audience,
    /// A panic lost moves that only the journal has.
    must_fold_journal: bool,
    connected: Seats,
    herald: Herald,
    prompter: Prompter,
    idle_at: Instant,
    /// When the match's own time runs out.
    deadline: Option<Instant>,
}

impl Room {
    pub fn new(id: MatchId, hall: Arc<Hall>, live: Option<LiveMatch>) -> Self {
        let idle_at = Instant::now() + IDLE_WHILE_OPEN;
        Self {
            id,
            hall,
            is_claimed: live.is_some(),
            live,
            audience: Audience::default(),
            must_fold_journal: false,
            connected: Seats::default(),
            herald: Herald::default(),
            prompter: Prompter::default(),
            idle_at,
            deadline: None,
        }
    }

    pub async fn run(mut self: Box<Self>, mut mailbox: Inbox) {
        let mut timer = pin!(sleep_until(self.idle_at));
        loop {
            let message = tokio::select! {
                biased;
                message = mailbox.recv() => match message {
                    Some(message) => Some(message),
                    None => return,
                },
                () = &mut timer => None,
            };
            let step = match AssertUnwindSafe(self.step(message, &mailbox)).catch_unwind().await {
                Ok(step) => step,
                Err(_) => Box::pin(self.recover_from_panic()).await,
            };
            if step.is_break() {
                return;
            }
            // A timer that is too early only costs a look at the time, which is cheaper than moving it on every message.
            let wake_at = self.deadline.into_iter().chain(self.herald.due()).fold(self.idle_at, Instant::min);
            if timer.is_elapsed() || wake_at < timer.deadline() {
                timer.as_mut().reset(wake_at);
            }
        }
    }

    async fn step(&mut self, message: Option<Box<Message>>, mailbox: &Inbox) -> ControlFlow<()> {
        let was_busy = message.is_some();
        match message {
            Some(message) => {
                let began = std::time::Instant::now();
                self.receive(message).await?;
                let took = began.elapsed();
                if let Some(live) = self.live.as_mut().filter(|_| took >= STALL) {
                    live.excuse(took);
                }
            }
            None => Box::pin(self.tick(mailbox)).await?,
        }
        self.live.take_if(|live| live.is_in_doubt());
        if let Some(successor) = self.live.as_mut().and_then(LiveMatch::take_successor) {
            self.hall.adopt(successor);
        }
        if self.live.as_mut().is_some_and(LiveMatch::take_late_start) {
            Box::pin(self.fold()).await;
        }
        self.prompter.prompt(&self.hall, self.id, self.live.as_ref());
        self.notice_presence();
        if self.herald.due().is_some_and(|due| due <= Instant::now()) {
            Box::pin(self.announce_presence()).await;
        }
        self.deadline = self.next_deadline();
        let now = Instant::now();
        let idle_at = now + self.patience();
        if was_busy || self.idle_at <= now || idle_at < self.idle_at {
            self.idle_at = idle_at;
        }
        ControlFlow::Continue(())
    }

    /// The mailbox is read first, so a move that arrived in time is played before its flag can fall.
    async fn tick(&mut self, mailbox: &Inbox) -> ControlFlow<()> {
        if let Some(live) = &mut self.live {
            let services = &self.hall.services;
            let now = services.timeline.now();
            if mailbox.is_empty() {
                // If it cannot be stored, the deadline stays due.
                let _ = live.expire(services, &mut self.audience, now).await;
            }
        }
        self.live.take_if(|live| live.is_in_doubt());
        if Instant::now() >= self.idle_at {
            self.leave_if_unused(mailbox).await?;
        }
        ControlFlow::Continue(())
    }

    fn next_deadline(&self) -> Option<Instant> {
        let services = &self.hall.services;
        let due_in_ms = self.live.as_ref()?.due_in_ms(services, &self.audience, services.timeline.now())?;
        let due_in = Duration::from_millis(due_in_ms.max(0).unsigned_abs());
        Some(Instant::now() + if services.store.is_up() { due_in } else { due_in.max(RETRY_DEADLINE) })
    }

    /// How long the room stays with nothing to do.
    fn patience(&self) -> Duration {
        match &self.live {
            Some(live) if live.summary().status().is_over() => IDLE_ONCE_OVER,
            Some(_) => IDLE_WHILE_OPEN,
            None if self.must_fold_journal || self.audience.size() > 0 => IDLE_ONCE_OVER,
            None => IDLE_WITH_NO_MATCH,
        }
    }

    async fn receive(&mut self, message: Box<Message>) -> ControlFlow<()> {
        let Message { body, responder, arrived, posted } = *message;
        match body {
            Body::Request(request) => self.request(request, arrived, posted, responder).await,
            Body::Close => {
                Box::pin(self.fold()).await;
                return ControlFlow::Break(());
            }
            Body::Vacate => responder.answer(Box::pin(self.vacate()).await),
            body => Box::pin(self.housekeep(body, responder)).await,
        }
        ControlFlow::Continue(())
    }

    async fn request(&mut self, request: Request, arrived: Now, posted: std::time::Instant, responder: Responder) {
        if self.live.is_none()
            && let Err(error) = Box::pin(self.load()).await
        {
            let counted = match request {
                Request::Command(command) if error.is_not_found() => self.hall.services.count_refused(&command),
                _ => Ok(()),
            };
            return responder.answer(counted.and(Err(error)));
        }
        let Some(live) = &mut self.live else { return };
        let services = &self.hall.services;
        // An outage since it arrived has taken play time back.
        let arrived = Now { play: arrived.play.min(services.timeline.play()), ..arrived };
        if live.due_in_ms(services, &self.audience, arrived).is_some_and(|due| due <= 0)
            && let Err(error) = Box::pin(live.expire(services, &mut self.audience, arrived)).await
        {
            return responder.fail(error);
        }
        if let Some(player) = request.sender() {
            live.see_player(player, arrived);
        }
        match request {
            Request::View(_) => responder.succeed(|| live.view_json(&self.audience)),
            Request::RemoveChat { channel, n } => {
                responder.answer(
                    Box::pin(live.remove_chat(services, &self.audience, channel, n)).await.map(|()| String::new()),
                );
            }
            Request::Pgn(_) => responder.answer(live.pgn()),
            Request::Command(command) => {
                live.command(services, &mut self.audience, command, arrived, posted, responder).await
            }
            Request::Chat { author, text } => {
                responder.answer(Box::pin(live.chat(services, &self.audience, author, text, arrived)).await);
            }
        }
    }

    async fn housekeep(&mut self, body: Body, responder: Responder) {
        let needs_match = match &body {
            Body::Watch { .. } | Body::Poll { .. } | Body::Wake => true,
            Body::Recovered => self.is_claimed,
            Body::Fold => self.must_fold_journal,
            Body::Create { again, .. } => *again,
            Body::Request(_) | Body::Leave(_) | Body::Rename(_) | Body::Vacate | Body::Close => false,
        };
        let was_loaded = self.live.is_some();
        let loaded = if needs_match { self.load().await } else { Ok(()) };
        match (body, &mut self.live) {
            (Body::Create { .. }, Some(live)) => responder.succeed(|| live.view_json(&self.audience)),
            (Body::Create { state, roster, .. }, None) if loaded.as_ref().err().is_none_or(Error::is_not_found) => {
                let created = async {
                    self.claim().await?;
                    LiveMatch::create(&self.hall.services, *state, roster).await
                };
                match created.await {
                    Ok(live) => {
                        let live = self.live.insert(live);
                        responder.succeed(|| live.view_json(&self.audience));
                    }
                    Err(error) => responder.fail(error),
                }
            }
            (Body::Watch { id, viewer, outbox }, Some(live)) => {
                self.audience.add(id, Watcher { viewer, outbox: outbox.clone() }, live.summary());
                outbox.send(live.snapshot(&self.audience, viewer));
                self.herald.shown(self.audience.headcount(live.summary()));
                responder.succeed(String::new);
            }
            (Body::Poll { id, viewer, after }, Some(live)) => {
                if let Some(player) = viewer.player() {
                    live.see_player(player, self.hall.services.timeline.now());
                }
                self.audience.add_poll(id, viewer, after, responder);
                live.answer_polls(&mut self.audience);
            }
            (Body::Leave(id), _) => {
                self.audience.remove(id);
                responder.succeed(String::new);
            }
            (Body::Recovered, Some(live)) => {
                live.resume();
                // Their clocks have run on, and ours have not.
                if was_loaded && live.summary().flag_at().is_some() {
                    live.refresh(&self.audience);
                }
            }
            (Body::Wake, Some(_)) => responder.succeed(String::new),
            (Body::Rename(persona), Some(live)) => live.rename(&self.audience, &persona),
            (Body::Fold, _) => _ = self.fold().await,
            _ => responder.fail(loaded.err().unwrap_or_else(Error::interrupted)),
        }
    }

    /// Loads the match if need be. Whoever was watching gets a fresh snapshot.
    async fn load(&mut self) -> Result<()> {
        if self.live.is_some() {
            return Ok(());
        }
        self.claim().await?;
        let services = &self.hall.services;
        if self.must_fold_journal {
            services.store.fold_journal().await?;
            self.must_fold_journal = false;
        }
        let live = self.live.insert(LiveMatch::load(services, self.id).await?);
        self.audience.reseat(live.summary());
        self.audience.take_newly_seated();
        live.refresh(&self.audience);
        live.answer_polls(&mut self.audience);
        Ok(())
    }

    async fn claim(&mut self) -> Result<()> {
        if !self.is_claimed {
            self.hall.services.store.claim(self.id).await?;
            self.is_claimed = true;
        }
        Ok(())
    }

    /// If the release cannot be stored, the end of this node's epoch does the same.
    async fn release(&mut self) {
        self.live = None;
        if std::mem::take(&mut self.is_claimed) {
            let _ = self.hall.services.store.release(self.id).await;
        }
    }

    async fn vacate(&mut self) -> Result<String> {
        let had_match = self.is_claimed;
        if let Some(live) = &mut self.live {
            live.pause();
        }
        if self.fold().await {
            self.release().await;
        }
        (self.live, self.is_claimed) = (None, false);
        self.audience.dismiss();
        had_match.then(String::new).ok_or_else(Error::misdirected)
    }

    /// Answers whether the match's row can now be loaded without this room.
    async fn fold(&mut self) -> bool {
        match &mut self.live {
            Some(live) => live.fold(&self.hall.services).await.is_ok(),
            None => !self.must_fold_journal,
        }
    }

    async fn leave_if_unused(&mut self, mailbox: &Inbox) -> ControlFlow<()> {
        if self.live.is_none() && self.audience.size() > 0 {
            // Its watchers are waiting to learn the outcome of a write.
            let _ = self.load().await;
        }
        let soon = Instant::now() + Duration::from_millis(LOOK_AHEAD_MS.unsigned_abs());
        let keeps_time = self.live.as_ref().is_some_and(|live| live.summary().is_live())
            || self.next_deadline().is_some_and(|deadline| deadline <= soon);
        if !keeps_time && Hall::is_unused(mailbox) && self.fold().await {
            self.release().await;
            if self.hall.release(self.id, mailbox) {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    async fn recover_from_panic(&mut self) -> ControlFlow<()> {
        tracing::error!(id = %self.id, "a room panicked, and will be loaded again");
        self.live = None;
        self.must_fold_journal = true;
        self.idle_at = Instant::now() + IDLE_ONCE_OVER;
        self.deadline = None;
        self.herald = Herald::default();
        // A match that panics as it loads stays unavailable, and costs nothing else.
        if AssertUnwindSafe(self.load()).catch_unwind().await.is_err() {
            self.live = None;
        }
        ControlFlow::Continue(())
    }

    fn notice_presence(&mut self) {
        let headcount =
            self.live.as_ref().map_or_else(Headcount::default, |live| self.audience.headcount(live.summary()));
        if headcount.connected != self.connected {
            if let Some(live) = &mut self.live {
                live.see_off(self.connected, headcount.connected);
            }
            self.connected = headcount.connected;
            self.hall.set_connected(self.id, headcount.connected);
        }
        match &self.live {
            Some(_) => self.herald.notice(headcount, self.audience.size()),
            None => self.herald = Herald::default(),
        }
    }

    async fn announce_presence(&mut self) {
        let Some(live) = &self.live else { return };
        let headcount = self.audience.headcount(live.summary());
        if self.herald.announces(headcount, Instant::now()) {
            let frame = live.presence(headcount);
            self.audience.tell_players(&frame);
            self.audience.tell_spectators(&frame).await;
        }
    }
}
