//! The frames that the server sends on a socket.

use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use tungstenite::Utf8Bytes;
use utoipa::ToSchema;
use uuid::Uuid;

use super::chat::ChatView;
use super::clock::ClockView;
use super::encoding::to_json_sized;
use super::lobby::LobbyView;
use super::matches::{MatchView, MoveView, Position, ResultView};
use super::offers::OffersView;
use super::tournaments::{StandingView, TournamentView};
use crate::domain::{Cause, Channel, Code, MatchState, PlayTime};

/// Chosen by the client, and sent back in the one answer to its frame.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum RequestId {
    #[schema(value_type = f64)]
    Number(serde_json::Number),
    #[schema(value_type = String)]
    Text(CompactString),
}

/// One text frame from the server. Ignore types that you do not know.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerFrame {
    /// The frame with this `id` succeeded.
    Ok {
        id: RequestId,
    },
    /// A frame was refused; `id` is null if it had none.
    Error {
        id: Option<RequestId>,
        code: Code,
        detail: String,
    },
    /// The whole match, replacing whatever the client holds.
    Snapshot {
        match_id: Uuid,
        seq: u32,
        #[serde(rename = "match")]
        view: Arc<MatchView>,
        /// The last 100 messages that this viewer may read.
        chat: Vec<ChatView>,
        spectators: usize,
        /// In a real-time match in progress, by seat: how long until it counts as away, or null if it is connected.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        away_in_ms: Option<Vec<Option<i64>>>,
    },
    Moved(Box<Moved>),
    /// Any change that is not a move.
    Updated {
        match_id: Uuid,
        seq: u32,
        cause: Cause,
        #[serde(rename = "match")]
        view: Arc<MatchView>,
    },
    Chat(ChatFrame),
    /// An admin removed this message.
    ChatRemoved {
        match_id: Uuid,
        channel: Channel,
        n: u32,
    },
    /// Sent to all of a player's sockets, watching or not.
    MatchStarted {
        match_id: Uuid,
    },
    /// Sent to all of the invited player's sockets.
    Invited {
        match_id: Uuid,
    },
    /// For a socket that watches the lobby: every part at first, and then those that change, at most once a second.
    Lobby(Box<LobbyView>),
    /// For a socket that watches a tournament: at once, and then after changes, which are gathered for a moment.
    Tournament {
        tournament_id: Uuid,
        seq: u32,
        tournament: Box<TournamentView>,
        /// The first ten lines.
        standings: Vec<StandingView>,
    },
    /// Follows arrivals and departures, gathered for a moment.
    Presence {
        match_id: Uuid,
        /// By seat.
        connected: Vec<bool>,
        spectators: usize,
        /// In a real-time match in progress, by seat: how long until it counts as away, or null if it is connected.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        away_in_ms: Option<Vec<Option<i64>>>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Moved {
    pub match_id: Uuid,
    pub seq: u32,
    /// After the move.
    pub ply: usize,
    #[serde(flatten)]
    pub played: MoveView,
    #[serde(flatten)]
    pub position: Position,
    pub clock: Option<ClockView>,
    pub offers: OffersView,
    /// Null unless this move ended the game.
    pub result: Option<ResultView>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ChatFrame {
    pub match_id: Uuid,
    #[serde(flatten)]
    pub message: ChatView,
}

impl ServerFrame {
    /// The frame for a match's latest move.
    pub fn moved(state: &MatchState, now: PlayTime, first_move_in_ms: Option<i64>) -> Option<Self> {
        let (record, summary) = (&state.record, state.summary());
        Some(Self::Moved(Box::new(Moved {
            match_id: record.id,
            seq: summary.seq,
            ply: record.moves.len(),
            played: record.moves.last()?.into(),
            position: Position::of_match(state),
            clock: summary.clock.as_ref().map(|clock| ClockView::at(clock, now, first_move_in_ms)),
            offers: OffersView::of(summary),
            result: ResultView::of(summary),
        })))
    }

    /// Whether it holds a message by someone who `is_hidden`.
    pub fn has_chat_by(&self, is_hidden: impl Fn(Uuid) -> bool) -> bool {
        match self {
            Self::Chat(frame) => is_hidden(frame.message.player.id),
            Self::Snapshot { chat, .. } => chat.iter().any(|message| is_hidden(message.player.id)),
            _ => false,
        }
    }

    /// What is left of it without those messages.
    pub fn without_chat_by(mut self, is_hidden: impl Fn(Uuid) -> bool) -> Option<Self> {
        if let Self::Snapshot { chat, .. } = &mut self {
            chat.retain(|message| !is_hidden(message.player.id));
        }
        Some(self).filter(|frame| !frame.has_chat_by(is_hidden))
    }

    /// The match and its rematch, if this frame reports that one was agreed.
    pub fn rematch(&self) -> Option<(Uuid, Uuid)> {
        match self {
            Self::Updated { match_id, cause: Cause::Rematch, view, .. } => Some((*match_id, view.rematch_id?)),
            _ => None,
        }
    }

    /// About how long its text is, without the cost of writing that.
    pub fn estimated_bytes(&self) -> usize {
        match self {
            Self::Snapshot { view, chat, .. } => {
                view.estimated_bytes() + chat.iter().map(|message| 150 + message.text.len()).sum::<usize>()
            }
            Self::Updated { view, .. } => view.estimated_bytes(),
            Self::Moved(moved) => 400 + 8 * moved.position.legal_moves.len(),
            Self::Chat(frame) => 200 + frame.message.text.len(),
            Self::Ok { id: RequestId::Text(id) } => 50 + id.len(),
            Self::Error { id: Some(RequestId::Text(id)), detail, .. } => 80 + id.len() + detail.len(),
            Self::Tournament { standings, .. } => {
                1_000 + standings.iter().map(|line| 300 + 60 * line.results.len()).sum::<usize>()
            }
            Self::Lobby(lobby) => lobby.estimated_bytes(),
            _ => 120,
        }
    }

    /// Text that any number of sockets can share.
    pub fn encode(&self) -> Utf8Bytes {
        to_json_sized(self, self.estimated_bytes() * 9 / 8).into()
    }
}
