//! The Board API's seeks. Each is a ticket in the queue.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Extension, State};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::feed::{End, Feed, LineSource, stream_lines};
use super::fields::{Fields, unexpected};
use super::settings::{match_settings, real_time_clock, seat};
use crate::domain::{Code, Result, SignedIn, TimeControl};
use crate::http::Use;
use crate::services::{Clients, Games, MatchSettings, Matchmaking, SeatChoice, TicketSettings};
use crate::support::Meter;
use crate::wire::{TicketStatus, TicketView};

const POLL: Duration = Duration::from_secs(30);

pub async fn seek(
    State(games): Use<Games>,
    State(clients): Use<Clients>,
    State(matchmaking): Use<Matchmaking>,
    Extension(meter): Extension<Meter>,
    me: SignedIn,
    fields: Fields,
) -> Result<Response> {
    if !matches!(seat(&fields)?, SeatChoice::Random) {
        return Err(Code::InvalidRequest.because("color: the queue settles that here; challenge someone to choose it"));
    }
    if fields.text("ratingRange").is_some() {
        return Err(
            Code::InvalidRequest.because("ratingRange: the queue finds the closest rating here; leave this out")
        );
    }
    let MatchSettings { game, options, rated, clock, .. } = match_settings(&games, &fields)?;
    let clock = clock_in_minutes(&fields)?.or(clock);
    let is_real_time = clock.ok_or_else(|| Code::InvalidRequest.because("time: give that, or days"))?.is_real_time();
    let feed = Feed::open(&clients, &me, meter).await?;
    let ticket = matchmaking.join(&me, &TicketSettings { game, options, clock, rated: Some(rated) }).await?;
    if !is_real_time {
        return Ok(Json(json!({"id": ticket.id})).into_response());
    }
    Ok(stream_lines(Seek { feed, matchmaking, me, ticket }))
}

fn clock_in_minutes(fields: &Fields) -> Result<Option<TimeControl>> {
    let Some(text) = fields.text("time") else { return Ok(None) };
    let minutes = text.parse::<f64>().ok().filter(|minutes| (0.0..=180.0).contains(minutes));
    let seconds = minutes.ok_or_else(|| unexpected("time", "minutes from 0 to 180", text))? * 60.0;
    real_time_clock("time", seconds.round() as u32, fields.number("increment", 0..=180)?.unwrap_or(0)).map(Some)
}

/// It has no lines, and ends when the ticket is matched. Closing it leaves the queue.
struct Seek {
    feed: Feed,
    matchmaking: Arc<Matchmaking>,
    me: SignedIn,
    ticket: TicketView,
}

impl LineSource for Seek {
    async fn next(&mut self) -> Result<Value, End> {
        while self.ticket.status == TicketStatus::Waiting {
            self.ticket = self.feed.unless_closed(self.matchmaking.poll(&self.me, self.ticket.id, POLL)).await??;
        }
        Err(End::Finished)
    }
}

impl Drop for Seek {
    fn drop(&mut self) {
        if self.ticket.status == TicketStatus::Waiting {
            let (matchmaking, me, ticket) = (self.matchmaking.clone(), self.me.clone(), self.ticket.id);
            tokio::spawn(async move { matchmaking.cancel(&me, ticket).await });
        }
    }
}
