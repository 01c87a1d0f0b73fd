//! One game's stream. It watches as the player, who therefore counts as connected.

use axum::extract::State;
use axum::response::Response;
use serde_json::{Value, json};

use super::AppState;
use super::feed::{Feed, Source, respond};
use super::game::{Frame, Game};
use crate::api::extract::{Bearer, Id, SignedIn};
use crate::error::{Code, Error, Result};
use crate::record::Channel;
use crate::room::{Subscription, Viewer};

struct GameStream {
    feed: Feed,
    game: Game,
    opening: Option<Value>,
    _watching: Subscription,
}

pub async fn stream(State(app): AppState, me: SignedIn, token: Bearer, Id(id): Id) -> Result<Response> {
    let feed = Feed::open(app, &me, &token).await?;
    let watching = feed.app.hall.subscribe(id)?;
    watching.watch(Viewer::Player(me.id()), feed.outbox()).await?;
    let game = loop {
        if let Frame::Snapshot { view } = feed.frame().await.ok_or_else(Error::interrupted)? {
            break Game::new(*view)?;
        }
    };
    game.seat_of(me.id())?;
    if !game.has_started() {
        // Clients take any status but `started` for the end of the game.
        return Err(Code::NotFound.because("this game has not started"));
    }
    Ok(respond(GameStream { opening: Some(game.as_full()), feed, game, _watching: watching }))
}

impl Source for GameStream {
    async fn next(&mut self) -> Option<Value> {
        if let Some(full) = self.opening.take() {
            return Some(full);
        }
        // lichess-bot keeps a game's slot taken until its stream ends.
        while !self.game.is_over() {
            let seq = self.game.view.now.seq;
            match self.feed.frame().await? {
                Frame::Snapshot { view } => self.game.view = *view,
                Frame::Moved { played, now } => {
                    self.game.view.moves.push(played);
                    self.game.view.now = now;
                }
                Frame::Chat { channel: Channel::Players, player, text } => {
                    return Some(json!({"type": "chatLine", "room": "player", "username": player.name, "text": text}));
                }
                _ => {}
            }
            if self.game.view.now.seq != seq {
                return Some(self.game.as_state());
            }
        }
        None
    }
}
