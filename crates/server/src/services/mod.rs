//! The use cases. Each is written once, with its checks, for HTTP, sockets, the Lichess adapter and the cluster alike.
//!
//! Where one needs other nodes, it declares a small trait, which the cluster implements and a single server goes without.

mod accounts;
mod auth;
mod capacity;
mod chat;
mod clients;
mod clock_watchdog;
mod events;
mod games;
mod idempotency;
mod lichess_listeners;
mod limiter;
mod lobby;
mod matches;
mod monitoring;
mod oidc;
mod presence;
mod queue;
mod ratings;
mod retention;
mod sweeper;
mod tournaments;
mod webhooks;

pub use accounts::{
    AccountInvalidator, AccountSettings, Accounts, AdminChange, NameChange, NewAccount, OpenedSession, OwnChange,
    PASSWORD_CHARS, Registration, RegistrationPolicy, RemoteAccounts,
};
pub use auth::{Auth, AuthSettings};
pub use capacity::{Capacity, CapacitySettings};
pub use chat::{Chat, ChatSearch};
pub use clients::{Clients, ConnectedClient};
pub use clock_watchdog::ClockWatchdog;
pub use events::{EventFeed, FeedRequest};
pub use games::Games;
pub use lichess_listeners::{LichessListeners, LichessNotice, RemoteListeners};
pub use limiter::{Limiter, LimiterSettings};
pub use lobby::{Lobby, LobbySubscription};
pub use matches::{MatchCreation, MatchLists, MatchPlay, MatchSearch, MatchSettings, SeatChoice, Seating};
pub use monitoring::{ClusterStatus, Monitoring};
pub use oidc::{Authorization, Oidc, OidcSettings, Proof, RequiredClaim};
pub use presence::{PresenceLookup, RemotePresence};
pub use queue::{
    ClosestRating, FirstCome, Matchmaker, MatchmakerSettings, Matchmaking, Queue, QueueLeadership, Strategy,
    TicketRequest, TicketSettings,
};
pub use ratings::{LeaderboardRequest, PoolName, RatingSpan, Ratings, adopt_rating_system};
pub use retention::Retention;
pub use sweeper::Sweeper;
pub use tournaments::{
    Director, NewTournament, SettingsChange, TournamentCache, TournamentMakers, TournamentReader,
    TournamentSubscription, TournamentWatchers, Tournaments,
};
pub use webhooks::Webhooks;
