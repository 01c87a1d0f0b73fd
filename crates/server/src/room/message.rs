//! What a room is sent, and how it answers.

use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::state::{Command, MatchState};
use crate::error::{Error, Result};
use crate::record::{Channel, Persona, PlayerId, Roster};
use crate::sockets::{Answer, Sink};
use crate::time::Now;

pub type WatcherId = u64;

/// Who is looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewer {
    Anonymous,
    Player(PlayerId),
    Admin,
}

impl Viewer {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(id) => Some(id),
            Self::Anonymous | Self::Admin => None,
        }
    }
}

/// A question or an order for a match, answered with JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Answers the Match.
    View(Viewer),
    /// Answers PGN, not JSON.
    Pgn(Viewer),
    /// Answers the Match afterwards.
    Command(Command),
    /// Answers the message as stored. The text must have been through `clean_text`.
    Chat { author: Persona, text: String },
    /// Answers nothing.
    RemoveChat { channel: Channel, n: u32 },
}

impl Request {
    /// The player whom this shows to be present.
    pub fn sender(&self) -> Option<PlayerId> {
        match self {
            Self::View(viewer) | Self::Pgn(viewer) => viewer.player(),
            Self::Command(Command::Act(player, _)) => Some(*player),
            Self::Command(Command::Join(entrant)) => Some(entrant.persona.id),
            Self::Chat { author, .. } => Some(author.id),
            Self::RemoveChat { .. } | Self::Command(Command::Stop | Command::Withdraw(..)) => None,
        }
    }
}

pub enum Responder {
    Caller(oneshot::Sender<Result<String>>),
    /// A socket hears only `ok`, since the events say the rest.
    Socket(Answer),
    /// Someone further off, who may or may not want the body.
    Relay(Box<dyn FnOnce(Result<String>) + Send + Sync>, bool),
    Nobody,
}

impl Responder {
    pub fn wants_body(&self) -> bool {
        matches!(self, Self::Caller(_) | Self::Relay(_, true))
    }

    /// `body` runs only if someone will read it.
    pub fn succeed(self, body: impl FnOnce() -> String) {
        match self {
            Self::Caller(caller) if !caller.is_closed() => drop(caller.send(Ok(body()))),
            Self::Socket(answer) => answer.give(Ok(())),
            Self::Relay(relay, wants_body) => relay(Ok(if wants_body { body() } else { String::new() })),
            Self::Caller(_) | Self::Nobody => {}
        }
    }

    pub fn answer(self, result: Result<String>) {
        match result {
            Ok(body) => self.succeed(|| body),
            Err(error) => self.fail(error),
        }
    }

    pub fn fail(self, error: Error) {
        match self {
            Self::Caller(caller) => drop(caller.send(Err(error))),
            Self::Socket(answer) => answer.give(Err(error)),
            Self::Relay(relay, _) => relay(Err(error)),
            Self::Nobody => {}
        }
    }
}

pub struct Message {
    pub body: Body,
    pub responder: Responder,
    pub arrived: Now,
    /// The same moment, finely enough to measure latency.
    pub posted: Instant,
}

pub enum Body {
    Request(Request),
    /// Stores a new match. `again` allows for an earlier attempt that may have landed.
    Create {
        state: Box<MatchState>,
        roster: Roster,
        again: bool,
    },
    /// Sends a snapshot, and then every event.
    Watch {
        id: WatcherId,
        viewer: Viewer,
        outbox: Arc<dyn Sink>,
    },
    /// Answers the Match once its `seq` is past `after`.
    Poll {
        id: WatcherId,
        viewer: Viewer,
        after: u32,
    },
    Leave(WatcherId),
    /// Saves the journalled moves into the match's row.
    Fold,
    /// Loads the match, so that its deadline is watched.
    Wake,
    /// A player has a new name.
    Rename(Persona),
    /// The database is back.
    Recovered,
    /// Lets go of the match, with its clock paused if that can still be stored. Fails if there was none.
    Vacate,
    /// Folds, and ends the room for good.
    Close,
}
