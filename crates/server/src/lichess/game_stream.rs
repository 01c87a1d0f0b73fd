//! One game's stream. It watches as the player, who therefore counts as connected.

use std::collections::VecDeque;
use std::time::Duration;

use axum::extract::{Extension, State};
use axum::response::Response;
use boardhall_core::Seat;
use futures_util::future::OptionFuture;
use serde_json::{Value, json};
use tokio::time::sleep_until;

use super::absence::Absence;
use super::feed::{End, Feed, LineSource, stream_lines};
use super::game::Game;
use crate::domain::{Channel, Code, Error, Result, SignedIn, Viewer};
use crate::http::{Id, ServerInfo, Use};
use crate::rooms::Subscription;
use crate::services::{Clients, LichessListeners, LichessNotice, MatchPlay};
use crate::support::{LARGE_BYTES, Meter, Reservation};
use crate::wire::{ChatFrame, ServerFrame};

struct GameStream {
    feed: Feed,
    game: Game,
    opponent: Seat,
    absence: Absence,
    allowed_away: Duration,
    unsent: VecDeque<Value>,
    meter: Meter,
    /// For this stream's own copy of a long game, and how much it covers.
    memory: Option<(Reservation, usize)>,
    _watching: Subscription,
}

pub async fn stream(
    State(clients): Use<Clients>,
    State(play): Use<MatchPlay>,
    State(listeners): Use<LichessListeners>,
    State(info): Use<ServerInfo>,
    Extension(meter): Extension<Meter>,
    me: SignedIn,
    Id(id): Id,
) -> Result<Response> {
    let feed = Feed::open(&clients, &me, meter.clone()).await?;
    let watching = play.watch(Viewer::Player(me.id()), id, feed.inbox.clone()).await?;
    let (game, away_in_ms) = loop {
        let frame = feed.next().await.map_err(|_| Error::interrupted())?;
        if let Some(ServerFrame::Snapshot { view, away_in_ms, .. }) = frame.value() {
            break (Game::new(view.clone())?, away_in_ms.clone());
        }
    };
    let opponent = 1 - game.seat_of(me.id())?;
    if !game.has_started() {
        // Clients take any status but `started` for the end of the game.
        return Err(Code::NotFound.because("this game has not started"));
    }
    tokio::spawn(async move { listeners.notify(me.id(), LichessNotice::Streaming(id)).await });
    let mut stream = GameStream {
        unsent: [game.as_full()].into(),
        feed,
        game,
        opponent,
        absence: Absence::default(),
        allowed_away: Duration::from_millis(info.limits.away_ms.unsigned_abs()),
        meter,
        memory: None,
        _watching: watching,
    };
    stream.observe(away_in_ms.as_deref());
    stream.reserve_memory()?;
    Ok(stream_lines(stream))
}

impl GameStream {
    fn reserve_memory(&mut self) -> Result<()> {
        let bytes = self.game.view.estimated_bytes();
        if bytes > self.memory.as_ref().map_or(LARGE_BYTES, |(_, reserved)| *reserved) {
            self.memory = Some((self.meter.reserve(bytes + LARGE_BYTES)?, bytes + LARGE_BYTES));
        }
        Ok(())
    }

    fn observe(&mut self, away_in_ms: Option<&[Option<i64>]>) {
        let ms = away_in_ms.and_then(|seats| *seats.get(usize::from(self.opponent))?);
        self.absence.observe(ms.map(|ms| Duration::from_millis(ms.unsigned_abs())));
    }

    fn receive(&mut self, frame: &ServerFrame) -> Result<()> {
        let seq = self.game.view.seq;
        match frame {
            ServerFrame::Snapshot { view, away_in_ms, .. } => {
                self.game.view = view.clone();
                self.observe(away_in_ms.as_deref());
            }
            ServerFrame::Updated { view, .. } => self.game.view = view.clone(),
            ServerFrame::Presence { away_in_ms, .. } => self.observe(away_in_ms.as_deref()),
            ServerFrame::Moved(moved) => {
                self.game.apply(moved);
                if moved.played.seat == self.opponent {
                    self.unsent.extend(self.absence.opponent_moved(self.allowed_away));
                } else {
                    self.absence.player_moved();
                }
            }
            ServerFrame::Chat(ChatFrame { message, .. }) if message.channel == Channel::Players => {
                let (username, text) = (&message.player.name, &message.text);
                self.unsent
                    .push_back(json!({"type": "chatLine", "room": "player", "username": username, "text": text}));
            }
            _ => {}
        }
        if self.game.view.seq != seq {
            self.reserve_memory()?;
            self.unsent.push_back(self.game.as_state());
        }
        Ok(())
    }
}

impl LineSource for GameStream {
    async fn next(&mut self) -> Result<Value, End> {
        // lichess-bot keeps a game's slot taken until its stream ends.
        while self.unsent.is_empty() && !self.game.is_over() {
            tokio::select! {
                biased;
                frame = self.feed.next() => frame?.value().map_or(Ok(()), |frame| self.receive(frame))?,
                Some(()) = OptionFuture::from(self.absence.tell_at.map(sleep_until)) => return Ok(self.absence.tell()),
            }
        }
        self.unsent.pop_front().ok_or(End::Finished)
    }
}
