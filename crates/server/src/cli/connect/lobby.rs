//! Finds the account's matches and invitations, gives each a task, and keeps a ticket in the queue.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use reqwest::Method;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use tokio::task::JoinSet;
use tokio::time::timeout;
use uuid::Uuid;

use super::runner::Runner;
use super::view::Match;
use super::wake_ups::listen;
use crate::cli::output::note;
use crate::domain::{Code, Error, Result};
use crate::wire::{TicketStatus, TicketView};

/// Frames and tickets can be lost when a node fails.
const LOOK_AGAIN: Duration = Duration::from_secs(5);
/// A broken program would otherwise lose rated games as fast as it could be paired.
const MOST_FAULTS_IN_A_ROW: u32 = 3;

pub struct Lobby {
    runner: Arc<Runner>,
    /// The body of `POST /queue`.
    ticket: Option<Value>,
    /// The ticket that it holds, as far as it knows.
    held: Option<Uuid>,
    attended: HashSet<Uuid>,
    /// Matches that the account is seated in and the program cannot play, once that has been said.
    unplayable: HashSet<Uuid>,
}

#[derive(Deserialize)]
struct Page {
    items: Vec<Match>,
    next_cursor: Option<String>,
}

impl Lobby {
    pub fn new(runner: Arc<Runner>, ticket: Option<Value>) -> Self {
        Self { runner, ticket, held: None, attended: HashSet::new(), unplayable: HashSet::new() }
    }

    /// Returns only if the server refuses the account or its ticket.
    pub async fn run(&mut self, tasks: &mut JoinSet<Option<Uuid>>) -> Error {
        let runner = self.runner.clone();
        tasks.spawn(async move {
            listen(&runner.api, &runner.changed).await;
            None
        });
        loop {
            while let Some(ended) = tasks.try_join_next() {
                ended.ok().flatten().map(|id| self.attended.remove(&id));
            }
            if let Err(error) = self.look(tasks).await {
                return error;
            }
            let _ = timeout(LOOK_AGAIN, self.runner.changed.notified()).await;
        }
    }

    async fn look(&mut self, tasks: &mut JoinSet<Option<Uuid>>) -> Result<()> {
        // The ticket is read before the list, so that the match which it has led to is counted before it is renewed.
        if let Some(id) = self.held {
            let ticket = self.runner.api.call::<TicketView>(Method::GET, &format!("/queue/{id}"), None).await;
            self.held.take_if(|_| !ticket.is_ok_and(|ticket| ticket.status == TicketStatus::Waiting));
        }
        let mut found = self.list().await?;
        self.unplayable.retain(|id| found.iter().any(|open| open.id == *id));
        found.retain(|open| self.is_for_the_program(open));
        // Games under way come before invitations, and then the oldest first.
        found.sort_by_key(|open| (!open.is_in_progress(), open.id));
        for open in found.into_iter().filter(|open| self.attended.insert(open.id)) {
            let (id, attending) = (open.id, self.runner.clone().attend(open));
            tasks.spawn(async move {
                attending.await;
                Some(id)
            });
        }
        if self.runner.faults_in_a_row() >= MOST_FAULTS_IN_A_ROW && self.ticket.take().is_some() {
            note(&format!("No longer queueing: the program has failed in {MOST_FAULTS_IN_A_ROW} games in a row"));
        }
        let Some(ticket) = self.ticket.as_ref().filter(|_| self.runner.slots.has_room_to_queue()) else {
            self.leave_queue().await;
            return Ok(());
        };
        if self.held.is_none() {
            match self.runner.api.call::<TicketView>(Method::POST, "/queue", Some(ticket)).await {
                Ok(ticket) => self.held = Some(ticket.id),
                // The account has too many matches or tickets for now.
                Err(error) if error.code == Code::NotAllowed => {}
                Err(error) => return Err(error.code.because(format!("--queue: {error}"))),
            }
        }
        Ok(())
    }

    fn is_for_the_program(&mut self, open: &Match) -> bool {
        let Some(seat) = open.seat_of(self.runner.me) else { return true };
        let can_play = self.runner.executable.can_play(&open.game, &open.options);
        if !can_play && self.unplayable.insert(open.id) {
            note(&format!("match {}: left alone, since UCI is only for orthodox chess and Chess960", open.id));
        }
        can_play && !open.is_over_for(seat)
    }

    async fn list(&self) -> Result<Vec<Match>> {
        let (mut found, mut query) = (Vec::new(), String::new());
        loop {
            let page: Page = self.runner.api.call(Method::GET, &format!("/me/matches{query}"), None).await?;
            found.extend(page.items);
            let Some(cursor) = page.next_cursor else { return Ok(found) };
            query = format!("?cursor={cursor}");
        }
    }

    /// If this fails, the server drops the ticket a minute after the account has gone.
    pub async fn leave_queue(&self) {
        if let Some(id) = self.held {
            let path = format!("/queue/{id}");
            let _ =
                timeout(Duration::from_secs(2), self.runner.api.try_once::<IgnoredAny>(Method::DELETE, &path, None))
                    .await;
        }
    }
}
