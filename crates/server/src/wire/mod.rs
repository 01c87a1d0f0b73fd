//! The JSON that clients and the server exchange about matches. Each type is declared once, here, and serves the
//! HTTP replies, the socket frames, the Lichess adapter, the cluster and the OpenAPI description.

mod chat;
mod client_frames;
mod clock;
mod csv;
mod encoding;
mod events;
mod lean;
mod lobby;
mod matches;
mod moves;
mod offers;
mod pgn;
mod reports;
mod reviews;
mod server_frames;
mod shared_frame;
mod tickets;
mod tournaments;

pub use chat::ChatView;
pub use client_frames::{ClientFrame, MoveFrame};
pub use clock::ClockView;
pub use encoding::{InOrder, Time, to_json, to_json_sized};
pub use events::{EventData, EventPlayer, EventView};
pub use lean::{LeanFields, LeanFrame};
pub use lobby::{LobbyView, OnlinePlayers, OpenMatches, QueueView};
pub use matches::{BoardView, MatchItem, MatchView, MoveView, PlayerRef, Position, ResultView, SeatedPlayer};
pub use moves::{MoveList, MoveText};
pub use pgn::{to_annotated_pgn, to_pgn};
pub use reports::{ReportItem, ReportView};
pub use reviews::{EvaluationView, ReviewView};
pub use server_frames::{ChatFrame, Moved, RequestId, ServerFrame};
pub use shared_frame::SharedFrame;
pub use tickets::{TicketStatus, TicketView};
pub use tournaments::{
    ByeView, OutcomeView, PairingView, RequestedBye, RoundResult, RoundView, StandingView, TournamentFormat,
    TournamentView,
};

pub use self::csv::{csv_rows, text_cell, to_csv};
