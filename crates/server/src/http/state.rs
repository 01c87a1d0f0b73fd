//! What handlers can ask for. Each names only the services that it uses, as `State(chat): Use<Chat>`.

use std::sync::Arc;

use axum::extract::{FromRef, State};

use super::origins::AllowedOrigins;
use super::server_info::{Addresses, ServerInfo};
use super::shutdown::Shutdown;
use crate::services::{
    Accounts, AuditLog, Auth, Backups, Blocks, Challenges, Chat, ClassLists, Clients, Club, Evaluations, EventFeed,
    Games, Ladders, LichessListeners, Limiter, Lobby, MatchCreation, MatchLists, MatchPlay, Matchmaking, Monitoring,
    Oidc, OwnData, PresenceLookup, Ratings, Reports, Reviews, TournamentReader, TournamentWatchers, Tournaments,
    Webhooks,
};
use crate::support::{Metrics, TrustedProxies};

pub type Use<T> = State<Arc<T>>;

macro_rules! api_state {
    ($($field:ident: $service:ty,)*) => {
        pub struct ApiServices {
            $(pub $field: Arc<$service>,)*
        }

        $(impl FromRef<ApiState> for Arc<$service> {
            fn from_ref(state: &ApiState) -> Self {
                state.0.$field.clone()
            }
        })*
    };
}

/// The router's state. It is one pointer, since it is cloned for every request.
#[derive(Clone)]
pub struct ApiState(pub Arc<ApiServices>);

api_state! {
    accounts: Accounts,
    audit: AuditLog,
    auth: Auth,
    backups: Backups,
    blocks: Blocks,
        challenges: Challenges,
    class_lists: ClassLists,
    club: Club,
    ladders: Ladders,
    own_data: OwnData,
    reports: Reports,
    reviews: Reviews,
    evaluations: Evaluations,
    chat: Chat,
    clients: Clients,
    creation: MatchCreation,
    events: EventFeed,
    games: Games,
    limiter: Limiter,
    listeners: LichessListeners,
    lists: MatchLists,
    lobby: Lobby,
    matchmaking: Matchmaking,
    metrics: Metrics,
    monitoring: Monitoring,
    oidc: Oidc,
    play: MatchPlay,
    presence: PresenceLookup,
    ratings: Ratings,
    tournaments: Tournaments,
    tournament_reader: TournamentReader,
    tournament_watchers: TournamentWatchers,
    webhooks: Webhooks,
    addresses: Addresses,
    info: ServerInfo,
    origins: AllowedOrigins,
    proxies: TrustedProxies,
    shutdown: Shutdown,
}
