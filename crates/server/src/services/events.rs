//! The event feed, as an app reads it.

use std::collections::HashMap;
use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use super::matches::MatchLists;
use super::tournaments::TournamentReader;
use crate::domain::{Admin, Code, Event, EventType, Result};
use crate::store::{ReportFilter, Store};
use crate::wire::{EventData, EventPlayer, EventView, ReportItem, Time};

/// One query looks through this many events for the types that are wanted.
const SCANNED_AT_A_TIME: i64 = 50_000;

pub struct EventFeed {
    pub store: Store,
    pub lists: Arc<MatchLists>,
    pub tournaments: Arc<TournamentReader>,
    pub stopping: CancellationToken,
}

pub struct FeedRequest {
    /// Without it, the page starts at the oldest event that is kept.
    pub cursor: Option<FeedCursor>,
    /// None means all.
    pub types: Vec<EventType>,
    pub limit: u32,
    pub wait: Duration,
}

/// A position, with the start of its event's id if that is known. A restored database gives its positions out again.
#[derive(Clone, Copy)]
pub struct FeedCursor {
    position: i64,
    check: Option<u32>,
}

impl fmt::Display for FeedCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.position)?;
        self.check.map_or(Ok(()), |check| write!(f, "_{check:08x}"))
    }
}

impl FromStr for FeedCursor {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (position, check) = text.split_once('_').map_or((text, None), |(position, check)| (position, Some(check)));
        Ok(Self { position: position.parse()?, check: check.map(|check| u32::from_str_radix(check, 16)).transpose()? })
    }
}

impl EventFeed {
    /// The events after the cursor, once there are any or the wait is over, and the cursor that follows them.
    pub async fn read(&self, _: Admin, request: FeedRequest) -> Result<(Vec<EventView>, FeedCursor)> {
        let (mut changes, deadline) = (self.store.feed_changes(), Instant::now() + request.wait);
        if let Some(FeedCursor { position, check: Some(check) }) = request.cursor
            && position > self.store.feed_start().await?
            && self.cursor_at(position).await?.check != Some(check)
        {
            return Err(Code::Gone.because(
                "cursor: its event is not in this database, which may have been restored; start again without one",
            ));
        }
        let mut cursor = request.cursor.map(|cursor| cursor.position);
        loop {
            let (events, next) = self.read_now(cursor, &request.types, request.limit).await?;
            if !events.is_empty() || Instant::now() >= deadline || self.stopping.is_cancelled() {
                return Ok((self.describe(&events).await?, self.cursor_at(next).await?));
            }
            cursor = Some(next);
            let changed = self.stopping.run_until_cancelled(timeout_at(deadline, changes.next())).await;
            if changed.is_none() {
                return Ok((Vec::new(), self.cursor_at(next).await?));
            }
        }
    }

    async fn cursor_at(&self, position: i64) -> Result<FeedCursor> {
        let event = self.store.events(position..=position, &[], 1).await?.pop();
        Ok(FeedCursor { position, check: event.map(|(_, event)| event.id.as_fields().0) })
    }

    async fn read_now(&self, cursor: Option<i64>, types: &[EventType], limit: u32) -> Result<(Vec<Event>, i64)> {
        let end = self.store.feed_end().await?;
        let mut position = match cursor {
            Some(cursor) if (0..=end).contains(&cursor) => cursor,
            Some(_) => {
                return Err(Code::InvalidRequest.because("cursor: this is not a next_cursor of this server's feed"));
            }
            None => self.store.feed_start().await?,
        };
        let mut events = Vec::new();
        while position < end && events.len() < limit as usize {
            let (last, wanted) = (end.min(position + SCANNED_AT_A_TIME), limit - events.len() as u32);
            let found = self.store.events(position + 1..=last, types, wanted).await?;
            position = found.last().filter(|_| found.len() == wanted as usize).map_or(last, |&(position, _)| position);
            events.extend(found.into_iter().map(|(_, event)| event));
        }
        // Last, since the feed may have been trimmed meanwhile.
        if let Some(cursor) = cursor
            && cursor < self.store.feed_start().await?
        {
            return Err(
                Code::Gone.because("cursor: some of the events after it are no longer kept; start again without one")
            );
        }
        Ok((events, position))
    }

    /// Fills in what each event is about.
    pub(super) async fn describe(&self, events: &[Event]) -> Result<Vec<EventView>> {
        let [mut match_ids, mut player_ids, mut tournament_ids]: [Vec<_>; 3] = Default::default();
        let mut reports = Vec::new();
        for event in events {
            match event.kind {
                EventType::MatchStarted | EventType::MatchEnded | EventType::MatchVoided => {
                    match_ids.push(event.subject)
                }
                EventType::ReportCreated => {
                    let filter = ReportFilter { id: Some(event.subject), ..ReportFilter::default() };
                    reports.extend(self.store.reports(&filter, 1).await?.iter().map(ReportItem::from));
                }
                EventType::PlayerCreated | EventType::PlayerDeleted => player_ids.push(event.subject),
                EventType::TournamentStarted | EventType::TournamentRoundStarted | EventType::TournamentFinished => {
                    tournament_ids.push(event.subject)
                }
            }
        }
        let matches = self.lists.items(&self.store.summaries(&match_ids).await?).await?;
        let matches: HashMap<_, _> = matches.into_iter().map(|item| (item.id, item)).collect();
        let players = self.store.accounts_by_id(&player_ids).await?;
        let players: HashMap<_, _> = players.into_iter().map(|it| (it.account.profile.id, it.account)).collect();
        let tournaments = self.tournaments.views(&self.store.tournament_heads(&tournament_ids).await?).await?;
        let view = |&Event { id, kind, at, subject }: &Event| {
            let player = players.get(&subject).map(|account| EventPlayer {
                id: subject,
                name: account.profile.name.to_string(),
                bot: account.profile.bot,
                external_id: account.external_id().map(str::to_owned),
            });
            let data = EventData {
                r#match: matches.get(&subject).cloned(),
                player,
                tournament: tournaments.iter().find(|it| it.id == subject).cloned(),
                report: reports.iter().find(|it| it.id == subject).cloned(),
            };
            EventView { id, r#type: kind, at: Time(at), timestamp: Time(at), data }
        };
        Ok(events.iter().map(view).collect())
    }
}
