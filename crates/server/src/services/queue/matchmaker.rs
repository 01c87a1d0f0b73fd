//! Runs the queue in this process: keeps the time for the pure parts, and turns their pairs into matches.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::interface::{Queue, QueueLeadership};
use super::strategy::{Millis, Strategy};
use super::tickets::{Pairing, TicketRequest, Tickets};
use crate::domain::{PlayerId, Profile, Result};
use crate::rooms::Rooms;
use crate::services::presence::PresenceLookup;
use crate::support::Metrics;
use crate::wire::{QueueView, TicketStatus, TicketView};

const RETRY_EVERY: Duration = Duration::from_millis(500);
const LONGEST_SLEEP: Millis = 3_600_000;

pub struct MatchmakerSettings {
    pub strategy: Box<dyn Strategy>,
    pub tickets_per_player: usize,
}

pub struct Matchmaker {
    tickets: Mutex<Tickets>,
    tickets_per_player: usize,
    rooms: Rooms,
    presence: Arc<PresenceLookup>,
    /// Absent on a single server, which always runs the queue.
    leadership: Option<Arc<dyn QueueLeadership>>,
    metrics: Arc<Metrics>,
    started: Instant,
    changed: Notify,
    stopping: CancellationToken,
}

impl Matchmaker {
    pub fn start(
        settings: MatchmakerSettings,
        rooms: Rooms,
        presence: Arc<PresenceLookup>,
        leadership: Option<Arc<dyn QueueLeadership>>,
        metrics: Arc<Metrics>,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        let matchmaker = Arc::new(Self {
            tickets: Mutex::new(Tickets::new(settings.strategy)),
            tickets_per_player: settings.tickets_per_player,
            rooms,
            presence,
            leadership,
            metrics,
            started: Instant::now(),
            changed: Notify::new(),
            stopping: stopping.clone(),
        });
        tokio::spawn(stopping.run_until_cancelled_owned(matchmaker.clone().run_timers()));
        matchmaker
    }

    async fn open_ticket(self: &Arc<Self>, request: TicketRequest) -> Result<TicketView> {
        let player = request.entrant.profile.id;
        self.lapse().await;
        let (view, first_tries) = {
            let mut tickets = self.tickets.lock();
            let now = self.now();
            self.advance(&mut tickets, now);
            let id = tickets.open(request, self.tickets_per_player, now)?;
            (tickets.follow(id, player)?, self.advance(&mut tickets, now))
        };
        self.changed.notify_one();
        for first_try in first_tries {
            let _ = first_try.await;
        }
        Ok(*view.borrow())
    }

    async fn wait_for_ticket(&self, id: Uuid, player: PlayerId, wait: Duration) -> Result<TicketView> {
        let mut view = self.tickets.lock().follow(id, player)?;
        let _polling = PollGuard { matchmaker: self, player };
        tokio::select! {
            biased;
            _ = view.wait_for(|ticket| ticket.status != TicketStatus::Waiting) => {}
            () = sleep(wait) => {}
            () = self.stopping.cancelled() => {}
        }
        if view.has_changed().is_err() {
            self.tickets.lock().follow(id, player)?;
        }
        Ok(*view.borrow())
    }

    /// Takes a player out of every queue.
    pub fn cancel_all(&self, player: PlayerId) {
        self.tickets.lock().cancel_all(player, self.now());
    }

    /// For when another node takes the queue over.
    pub fn forget_all(&self) {
        self.tickets.lock().forget_all();
    }

    /// How many tickets wait for a partner.
    pub fn depth(&self) -> usize {
        self.tickets.lock().depth()
    }

    pub fn keep_apart(&self, player: PlayerId, others: impl IntoIterator<Item = PlayerId>) {
        self.tickets.lock().keep_apart(player, others);
        self.changed.notify_one();
    }

    pub fn rename(&self, profile: &Profile) {
        self.tickets.lock().rename(profile);
    }

    fn note_seen(&self, player: PlayerId) {
        self.tickets.lock().note_seen(player, self.now());
    }

    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    async fn run_timers(self: Arc<Self>) {
        loop {
            self.lapse().await;
            let due = {
                let mut tickets = self.tickets.lock();
                let now = self.now();
                self.advance(&mut tickets, now);
                tickets.next_due().unwrap_or(Millis::MAX).min(now + LONGEST_SLEEP)
            };
            tokio::select! {
                () = sleep_until(self.started + Duration::from_millis(due)) => {}
                () = self.changed.notified() => {}
            }
        }
    }

    async fn lapse(&self) {
        let now = self.now();
        let due = self.tickets.lock().under_review(now);
        let online = self.presence.online(&due).await;
        self.tickets.lock().lapse(now, |player| online.contains(&player));
    }

    /// Makes the pairs that are due, and returns the first try at storing each new match.
    fn advance(self: &Arc<Self>, tickets: &mut Tickets, now: Millis) -> Vec<JoinHandle<()>> {
        if self.leadership.as_ref().is_some_and(|leadership| !leadership.runs_queue()) {
            tickets.forget_all();
        }
        std::iter::from_fn(|| tickets.take_pairing(now))
            .map(|pairing| tokio::spawn(self.clone().seat(pairing)))
            .collect()
    }

    async fn seat(self: Arc<Self>, pairing: Pairing) {
        for waited in pairing.waited {
            self.metrics.paired_after(Duration::from_millis(waited));
        }
        let id = Uuid::now_v7();
        if self.try_to_seat(id, &pairing, false).await {
            return;
        }
        // The failed write may have landed, so these two stay paired, under the same id, until the database is back.
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(async move {
            while !self.try_to_seat(id, &pairing, true).await {
                sleep(RETRY_EVERY).await;
            }
        }));
    }

    async fn try_to_seat(&self, id: Uuid, pairing: &Pairing, is_retry: bool) -> bool {
        let [first, second] = &pairing.requests;
        let entrants = [(0, first.entrant.clone()), (1, second.entrant.clone())];
        if self.rooms.create(id, &first.setup, &entrants, None, is_retry).await.is_err() {
            return false;
        }
        let mut tickets = self.tickets.lock();
        for ticket in pairing.tickets {
            tickets.close(ticket, Some(id), self.now());
        }
        true
    }
}

impl Queue for Arc<Matchmaker> {
    fn join(&self, request: TicketRequest) -> BoxFuture<'_, Result<TicketView>> {
        Box::pin(self.open_ticket(request))
    }

    fn poll(&self, id: Uuid, player: PlayerId, wait: Duration) -> BoxFuture<'_, Result<TicketView>> {
        Box::pin(self.wait_for_ticket(id, player, wait))
    }

    fn cancel(&self, id: Uuid, player: PlayerId) -> BoxFuture<'_, Result<()>> {
        Box::pin(std::future::ready(self.tickets.lock().cancel(id, player, self.now())))
    }

    fn leave(&self, player: PlayerId) -> BoxFuture<'_, Result<()>> {
        self.cancel_all(player);
        Box::pin(std::future::ready(Ok(())))
    }

    fn summary(&self) -> BoxFuture<'_, Result<Vec<QueueView>>> {
        Box::pin(std::future::ready(Ok(self.tickets.lock().summary())))
    }

    fn is_waiting(&self, player: PlayerId) -> BoxFuture<'_, Result<bool>> {
        Box::pin(std::future::ready(Ok(self.tickets.lock().is_waiting(player))))
    }

    fn keep_alive(&self, player: PlayerId) {
        self.note_seen(player);
    }
}

/// Counts the end of a poll as a sign of the player, even if the client hangs up.
struct PollGuard<'a> {
    matchmaker: &'a Matchmaker,
    player: PlayerId,
}

impl Drop for PollGuard<'_> {
    fn drop(&mut self) {
        self.matchmaker.note_seen(self.player);
    }
}
