//! What a client needs to know before it has a token.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::reply::JsonText;
use super::{AppState, Routes};
use crate::limits::{BODY_BYTES, CHAT_CHARS, FRAME_BYTES, MOVES_PER_MATCH, NAME_CHARS, PGN_BYTES, READ_TIMEOUT};
use crate::players::{PASSWORD_CHARS, Registration, TOKENS_PER_PLAYER};
use crate::room::ChatMode;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_server))
}

#[derive(Serialize, ToSchema)]
struct ServerInfo<'a> {
    version: &'a str,
    registration: Registration,
    chat: ChatMode,
    /// Reading and watching need a token too.
    private: bool,
    #[schema(example = "glicko2")]
    rating_system: &'a str,
    limits: ServerLimits,
}

/// The most that the server takes of each thing, unless the name says `min`.
#[derive(Serialize, ToSchema)]
struct ServerLimits {
    body_bytes: usize,
    pgn_bytes: usize,
    frame_bytes: usize,
    name_chars: usize,
    password_min_chars: usize,
    password_chars: usize,
    chat_chars: usize,
    chat_messages_per_channel: u32,
    moves_per_match: usize,
    tickets_per_player: usize,
    tokens_per_player: u32,
    watches_per_socket: usize,
    connections: u32,
    read_timeout_ms: u64,
    /// When false, neither the rates nor the limits on an address apply.
    rate_limits: bool,
    matches_per_player: u32,
    sockets_per_player: u32,
    rooms: u32,
    bot_games: u32,
    connections_per_address: u32,
    sockets_and_polls_per_address: u32,
    requests_per_second: u32,
    commands_per_second: u32,
    reads_per_second: u32,
    chat_messages_per_10_seconds: u32,
    invitations_per_minute: u32,
    failed_sign_ins_per_minute: u32,
    new_players_at_once: u32,
}

/// Describe the server
///
/// It needs no token, and ignores any that is sent.
#[utoipa::path(get, path = "/server", tag = "Server",
    responses((status = 200, description = "The server's version, modes and limits", body = ServerInfo)))]
async fn get_server(State(app): AppState) -> JsonText {
    let config = &app.config;
    JsonText::of(&ServerInfo {
        version: env!("CARGO_PKG_VERSION"),
        registration: config.admission.registration,
        chat: config.chat,
        private: config.admission.private,
        rating_system: app.ratings.name(),
        limits: ServerLimits {
            body_bytes: BODY_BYTES,
            pgn_bytes: PGN_BYTES,
            frame_bytes: FRAME_BYTES,
            name_chars: NAME_CHARS,
            password_min_chars: *PASSWORD_CHARS.start(),
            password_chars: *PASSWORD_CHARS.end(),
            chat_chars: CHAT_CHARS,
            chat_messages_per_channel: config.limits.max_chat_messages,
            moves_per_match: MOVES_PER_MATCH,
            tickets_per_player: config.limits.max_tickets,
            tokens_per_player: TOKENS_PER_PLAYER,
            watches_per_socket: config.limits.max_watches,
            connections: app.guard.connections.most(),
            read_timeout_ms: READ_TIMEOUT.as_millis() as u64,
            rate_limits: config.limits.are_on(),
            matches_per_player: config.limits.max_matches,
            sockets_per_player: config.limits.max_sockets,
            rooms: config.limits.max_rooms,
            bot_games: config.limits.max_bot_games,
            connections_per_address: config.limits.max_connections_per_address,
            sockets_and_polls_per_address: config.limits.max_waits_per_address,
            requests_per_second: config.limits.request_rate,
            commands_per_second: config.limits.command_rate,
            reads_per_second: config.limits.read_rate,
            chat_messages_per_10_seconds: config.limits.chat_rate,
            invitations_per_minute: config.limits.invitation_rate,
            failed_sign_ins_per_minute: config.limits.sign_in_failures,
            new_players_at_once: config.limits.sign_up_burst,
        },
    })
}
