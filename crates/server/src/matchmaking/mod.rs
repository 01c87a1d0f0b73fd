//! The queue as a service: it keeps the time for the pure parts, and turns their pairs into matches.

mod desk;
#[cfg(test)]
mod model;
mod queue;
mod strategy;
mod tickets;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

pub use desk::{Desk, QueueCall};
pub use strategy::{ClosestRating, FirstCome, Strategy};
pub use tickets::{TicketStatus, TicketView, Wish};

use crate::error::Result;
use crate::metrics::Metrics;
use crate::peers::Peers;
use crate::record::{Persona, PlayerId};
use crate::room::Hall;
use crate::sockets::Switchboard;
use strategy::Millis;
use tickets::{Pairing, Tickets};

const RETRY_EVERY: Duration = Duration::from_millis(500);
const LONGEST_SLEEP: Millis = 3_600_000;

pub struct Matchmaker {
    tickets: Mutex<Tickets>,
    hall: Arc<Hall>,
    switchboard: Arc<Switchboard>,
    peers: Peers,
    tickets_per_player: usize,
    metrics: Arc<Metrics>,
    started: Instant,
    changed: Notify,
    stopping: CancellationToken,
}

impl Matchmaker {
    pub fn start(
        strategy: Box<dyn Strategy>,
        tickets_per_player: usize,
        metrics: Arc<Metrics>,
        hall: Arc<Hall>,
        switchboard: Arc<Switchboard>,
        peers: Peers,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        let matchmaker = Arc::new(Self {
            tickets: Mutex::new(Tickets::new(strategy)),
            hall,
            switchboard,
            peers,
            tickets_per_player,
            metrics,
            started: Instant::now(),
            changed: Notify::new(),
            stopping: stopping.clone(),
        });
        tokio::spawn(stopping.run_until_cancelled_owned(matchmaker.clone().keep_time()));
        matchmaker
    }

    /// Joins the queue. If a partner is already waiting, the ticket comes back matched.
    pub async fn join(self: &Arc<Self>, wish: Wish) -> Result<TicketView> {
        let player = wish.entrant.persona.id;
        self.lapse().await;
        let (view, first_tries) = {
            let mut tickets = self.tickets.lock();
            let now = self.now();
            self.advance(&mut tickets, now);
            let id = tickets.open(wish, self.tickets_per_player, now)?;
            (tickets.follow(id, player)?, self.advance(&mut tickets, now))
        };
        self.changed.notify_one();
        for first_try in first_tries {
            let _ = first_try.await;
        }
        Ok(*view.borrow())
    }

    /// The ticket, once it is no longer waiting or `wait` has run out.
    pub async fn poll(&self, id: Uuid, player: PlayerId, wait: Duration) -> Result<TicketView> {
        let mut view = self.tickets.lock().follow(id, player)?;
        let _attending = Attending { matchmaker: self, player };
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

    pub fn cancel(&self, id: Uuid, player: PlayerId) -> Result<()> {
        self.tickets.lock().cancel(id, player, self.now())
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

    pub fn is_waiting(&self, player: PlayerId) -> bool {
        self.tickets.lock().is_waiting(player)
    }

    pub fn rename(&self, persona: &Persona) {
        self.tickets.lock().rename(persona);
    }

    /// Restarts the time after which the player's tickets lapse.
    pub fn attend(&self, player: PlayerId) {
        self.tickets.lock().attend(player, self.now());
    }

    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    async fn keep_time(self: Arc<Self>) {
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
        let doubtful = self.tickets.lock().under_review(now);
        let online = self.switchboard.online(&doubtful).await;
        self.tickets.lock().lapse(now, |player| online.contains(&player));
    }

    /// Makes the pairs that are due, and answers the first try at storing each new match.
    fn advance(self: &Arc<Self>, tickets: &mut Tickets, now: Millis) -> Vec<JoinHandle<()>> {
        if !self.peers.runs_queue() {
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

    async fn try_to_seat(&self, id: Uuid, pairing: &Pairing, again: bool) -> bool {
        let [first, second] = &pairing.wishes;
        let entrants = [(0, first.entrant.clone()), (1, second.entrant.clone())];
        if self.hall.create(id, &first.setup, &entrants, again).await.is_err() {
            return false;
        }
        let mut tickets = self.tickets.lock();
        for ticket in pairing.tickets {
            tickets.close(ticket, Some(id), self.now());
        }
        true
    }
}

/// Counts the end of a poll as attendance, even if the client hangs up.
struct Attending<'a> {
    matchmaker: &'a Matchmaker,
    player: PlayerId,
}

impl Drop for Attending<'_> {
    fn drop(&mut self) {
        self.matchmaker.attend(self.player);
    }
}
