//! One game's stream. It watches as the player, who therefore counts as connected.

use axum::extract::{Extension, State};
use axum::response::Response;
use serde_json::{Value, json};

use super::feed::{Feed, LineSource, stream_lines};
use super::game::Game;
use crate::domain::{Channel, Code, Error, Result, SignedIn, Viewer};
use crate::http::{Id, Use};
use crate::rooms::Subscription;
use crate::services::{Clients, MatchPlay};
use crate::support::{LARGE_BYTES, Meter, Reservation};
use crate::wire::{ChatFrame, ServerFrame};

struct GameStream {
    feed: Feed,
    game: Game,
    opening: Option<Value>,
    meter: Meter,
    /// For this stream's own copy of a long game, and how much it covers.
    memory: Option<(Reservation, usize)>,
    _watching: Subscription,
}

pub async fn stream(
    State(clients): Use<Clients>,
    State(play): Use<MatchPlay>,
    Extension(meter): Extension<Meter>,
    me: SignedIn,
    Id(id): Id,
) -> Result<Response> {
    let feed = Feed::open(&clients, &me, meter.clone()).await?;
    let watching = play.watch(Viewer::Player(me.id()), id, feed.inbox.clone()).await?;
    let game = loop {
        if let Some(ServerFrame::Snapshot { view, .. }) = feed.next().await.ok_or_else(Error::interrupted)?.value() {
            break Game::new(view.clone())?;
        }
    };
    game.seat_of(me.id())?;
    if !game.has_started() {
        // Clients take any status but `started` for the end of the game.
        return Err(Code::NotFound.because("this game has not started"));
    }
    let mut stream = GameStream { opening: Some(game.as_full()), feed, game, meter, memory: None, _watching: watching };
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
}

impl LineSource for GameStream {
    async fn next(&mut self) -> Option<Value> {
        if let Some(full) = self.opening.take() {
            return Some(full);
        }
        // lichess-bot keeps a game's slot taken until its stream ends.
        while !self.game.is_over() {
            let seq = self.game.view.seq;
            match self.feed.next().await?.value() {
                Some(ServerFrame::Snapshot { view, .. } | ServerFrame::Updated { view, .. }) => {
                    self.game.view = view.clone()
                }
                Some(ServerFrame::Moved(moved)) => self.game.apply(moved),
                Some(ServerFrame::Chat(ChatFrame { message, .. })) if message.channel == Channel::Players => {
                    let (username, text) = (&message.player.name, &message.text);
                    return Some(json!({"type": "chatLine", "room": "player", "username": username, "text": text}));
                }
                _ => {}
            }
            if self.game.view.seq != seq {
                self.reserve_memory().ok()?;
                return Some(self.game.as_state());
            }
        }
        None
    }
}
