//! Checks what a player asks the queue for.

use std::sync::Arc;
use std::time::Duration;

use boardhall_core::Catalogue;
use serde_json::Value;
use uuid::Uuid;

use super::interface::Queue;
use super::tickets::TicketRequest;
use crate::domain::{Code, MatchSetup, Result, SignedIn, TimeControl};
use crate::services::capacity::Capacity;
use crate::services::meetings::Meetings;
use crate::wire::TicketView;

pub struct Matchmaking {
    catalogue: Catalogue,
    capacity: Arc<Capacity>,
    queue: Arc<dyn Queue>,
    meetings: Meetings,
}

/// The match that a player is looking for, as they gave it.
pub struct TicketSettings {
    pub game: String,
    pub options: Value,
    pub clock: Option<TimeControl>,
    /// Rated by default, where the settings allow.
    pub rated: Option<bool>,
}

impl Matchmaking {
    pub fn new(catalogue: Catalogue, capacity: Arc<Capacity>, queue: Arc<dyn Queue>, meetings: Meetings) -> Self {
        Self { catalogue, capacity, queue, meetings }
    }

    pub async fn join(&self, me: &SignedIn, wanted: &TicketSettings) -> Result<TicketView> {
        // A fixed seed lets two requests for a random start compare equal. Programs meet only each other.
        let settings = format!("{} {}", self.check(wanted, 0)?.fingerprint(), me.account.profile.bot).into();
        let setup = self.check(wanted, rand::random())?;
        let avoided = self.meetings.avoided_by(&me.account).await?.into_iter().collect();
        self.queue.join(TicketRequest { setup, entrant: self.capacity.admit(me, None).await?, settings, avoided }).await
    }

    pub async fn poll(&self, me: &SignedIn, ticket: Uuid, wait: Duration) -> Result<TicketView> {
        self.queue.poll(ticket, me.id(), wait).await
    }

    pub async fn cancel(&self, me: &SignedIn, ticket: Uuid) -> Result<()> {
        self.queue.cancel(ticket, me.id()).await
    }

    pub async fn cancel_all(&self, me: &SignedIn) -> Result<()> {
        self.queue.leave(me.id()).await
    }

    fn check(&self, wanted: &TicketSettings, seed: u64) -> Result<MatchSetup> {
        let mut setup = MatchSetup::new(&self.catalogue, &wanted.game, &wanted.options, seed)?;
        if setup.seat_count() != 2 {
            return Err(
                Code::InvalidOptions.because("the queue makes matches for two; create this one and share its id")
            );
        }
        setup.set_clock(wanted.clock)?;
        setup.set_rated(wanted.rated.unwrap_or(setup.is_rateable()))?;
        Ok(setup)
    }
}
