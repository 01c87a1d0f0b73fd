//! The task that owns a room: it loads the match, takes messages one at a time, and leaves when idle.

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::audience::{Audience, Watcher};
use super::hall::Hall;
use super::live::LiveMatch;
use super::message::{Body, Message, Request, Responder};
use crate::error::{Error, Result};
use crate::record::MatchId;
use crate::time::Now;

const IDLE_WHILE_OPEN: Duration = Duration::from_secs(30);
const IDLE_WITH_NO_MATCH: Duration = Duration::from_millis(50);
const IDLE_ONCE_OVER: Duration = Duration::from_secs(2);

pub struct Room {
    id: MatchId,
    hall: Arc<Hall>,
    /// `None` until it is needed, and again whenever memory cannot be trusted.
    live: Option<LiveMatch>,
    audience: Audience,
    /// A panic lost moves that only the journal has.
    must_fold_journal: bool,
    connected: u8,
    idle_at: Instant,
}

impl Room {
    pub fn new(id: MatchId, hall: Arc<Hall>) -> Self {
        let idle_at = Instant::now() + IDLE_WHILE_OPEN;
        Self { id, hall, live: None, audience: Audience::default(), must_fold_journal: false, connected: 0, idle_at }
    }

    pub async fn run(mut self: Box<Self>, mut mailbox: mpsc::Receiver<Box<Message>>) {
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
            if timer.is_elapsed() || self.idle_at < timer.deadline() {
                timer.as_mut().reset(self.idle_at);
            }
        }
    }

    async fn step(&mut self, message: Option<Box<Message>>, mailbox: &mpsc::Receiver<Box<Message>>) -> ControlFlow<()> {
        match message {
            Some(message) => self.receive(message).await?,
            None if Instant::now() < self.idle_at => return ControlFlow::Continue(()),
            None => Box::pin(self.leave_if_unused(mailbox)).await?,
        }
        self.live.take_if(|live| live.is_in_doubt());
        self.report_presence();
        self.idle_at = Instant::now()
            + match &self.live {
                Some(live) if live.summary().status().is_over() => IDLE_ONCE_OVER,
                Some(_) => IDLE_WHILE_OPEN,
                None if self.must_fold_journal || self.audience.watchers().next().is_some() => IDLE_ONCE_OVER,
                None => IDLE_WITH_NO_MATCH,
            };
        ControlFlow::Continue(())
    }

    async fn receive(&mut self, message: Box<Message>) -> ControlFlow<()> {
        let Message { body, responder, arrived } = *message;
        match body {
            Body::Request(request) => self.request(request, arrived, responder).await,
            Body::Close => {
                Box::pin(self.fold()).await;
                return ControlFlow::Break(());
            }
            body => Box::pin(self.housekeep(body, responder)).await,
        }
        ControlFlow::Continue(())
    }

    async fn request(&mut self, request: Request, arrived: Now, responder: Responder) {
        if self.live.is_none()
            && let Err(error) = Box::pin(self.load()).await
        {
            return responder.fail(error);
        }
        let Some(live) = &mut self.live else { return };
        let services = &self.hall.services;
        match request {
            Request::View(_) => responder.succeed(|| live.view_json(&self.audience)),
            Request::Pgn => responder.answer(live.pgn()),
            Request::Command(command) => live.command(services, &mut self.audience, command, arrived, responder).await,
            Request::Chat { author, text } => {
                responder.answer(Box::pin(live.chat(services, &self.audience, author, text, arrived)).await);
            }
        }
    }

    async fn housekeep(&mut self, body: Body, responder: Responder) {
        let needs_match = match &body {
            Body::Watch { .. } | Body::Poll { .. } | Body::Recovered => true,
            Body::Fold => self.must_fold_journal,
            Body::Create { again, .. } => *again,
            Body::Request(_) | Body::Leave(_) | Body::Close => false,
        };
        let loaded = if needs_match { self.load().await } else { Ok(()) };
        match (body, &self.live) {
            (Body::Create { .. }, Some(live)) => responder.succeed(|| live.view_json(&self.audience)),
            (Body::Create { state, roster, .. }, None) if loaded.as_ref().err().is_none_or(Error::is_not_found) => {
                match LiveMatch::create(&self.hall.services, *state, roster).await {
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
                responder.succeed(String::new);
            }
            (Body::Poll { id, viewer, after }, Some(live)) => {
                self.audience.add_poll(id, viewer, after, responder);
                live.answer_polls(&mut self.audience);
            }
            (Body::Leave(id), _) => {
                self.audience.remove(id);
                responder.succeed(String::new);
            }
            (Body::Fold, _) => _ = self.fold().await,
            _ => responder.fail(loaded.err().unwrap_or_else(Error::interrupted)),
        }
    }

    /// Loads the match if need be. Whoever was watching gets a fresh snapshot.
    async fn load(&mut self) -> Result<()> {
        if self.live.is_some() {
            return Ok(());
        }
        let services = &self.hall.services;
        if self.must_fold_journal {
            services.store.fold_journal().await?;
            self.must_fold_journal = false;
        }
        let live = self.live.insert(LiveMatch::load(services, self.id).await?);
        self.audience.reseat(live.summary());
        self.audience.take_newly_seated();
        for watcher in self.audience.watchers() {
            watcher.outbox.send(live.snapshot(&self.audience, watcher.viewer));
        }
        live.answer_polls(&mut self.audience);
        Ok(())
    }

    /// Answers whether the match's row can now be loaded without this room.
    async fn fold(&mut self) -> bool {
        match &mut self.live {
            Some(live) => live.fold(&self.hall.services).await.is_ok(),
            None => !self.must_fold_journal,
        }
    }

    async fn leave_if_unused(&mut self, mailbox: &mpsc::Receiver<Box<Message>>) -> ControlFlow<()> {
        if self.live.is_none() && self.audience.watchers().next().is_some() {
            // Its watchers are waiting to learn the outcome of a write.
            let _ = self.load().await;
        }
        if Hall::is_unused(mailbox) && self.fold().await && self.hall.release(self.id, mailbox) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    async fn recover_from_panic(&mut self) -> ControlFlow<()> {
        tracing::error!(id = %self.id, "a room panicked, and will be loaded again");
        self.live = None;
        self.must_fold_journal = true;
        self.idle_at = Instant::now() + IDLE_ONCE_OVER;
        // A match that panics as it loads stays unavailable, and costs nothing else.
        if AssertUnwindSafe(self.load()).catch_unwind().await.is_err() {
            self.live = None;
        }
        ControlFlow::Continue(())
    }

    fn report_presence(&mut self) {
        let connected = self.live.as_ref().map_or(0, |live| live.connected(&self.audience));
        if connected != self.connected {
            self.connected = connected;
            self.hall.set_connected(self.id, connected);
        }
    }
}
