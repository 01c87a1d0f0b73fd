//! The use cases. Each is written once, with its checks, for HTTP, sockets, the Lichess adapter and the cluster alike.
//!
//! Where one needs other nodes, it declares a small trait, which the cluster implements and a single server goes without.

mod accounts;
mod audit;
mod auth;
mod backups;
mod blocks;
mod capacity;
mod certificates;
mod chat;
mod clients;
mod clock_watchdog;
mod club;
mod events;
mod fair_play;
mod games;
mod idempotency;
mod ladders;
mod lichess_listeners;
mod limiter;
mod lobby;
mod matches;
mod meetings;
mod monitoring;
mod oidc;
mod own_data;
mod presence;
mod queue;
mod ratings;
mod reports;
mod retention;
mod reviews;
mod sweeper;
mod tournaments;
mod webhooks;

pub use accounts::{
    AccountInvalidator, AccountSearch, AccountSettings, Accounts, AdminChange, CacheLease, ClassLists, NameChange,
    NewAccount, NewAdmin, OpenedSession, OwnChange, PASSWORD_CHARS, RemoteAccounts, Slip, spare_setup_code,
};
pub use audit::AuditLog;
pub use auth::{Auth, AuthSettings};
pub use backups::Backups;
pub use blocks::Blocks;
pub use capacity::{Capacity, CapacitySettings};
pub use certificates::{Acme, AcmeSettings, CertificateFiles, Challenges, CurrentCertificate, RemoteChallenges};
pub use chat::{Chat, ChatSearch};
pub use clients::{Clients, ConnectedClient};
pub use clock_watchdog::ClockWatchdog;
pub use club::{Club, RemoteSettings};
pub use events::{EventFeed, FeedRequest};
pub use fair_play::FairPlay;
pub use games::Games;
pub use ladders::{Ladders, ResultSearch};
pub use lichess_listeners::{LichessListeners, LichessNotice, RemoteListeners};
pub use limiter::{Limiter, LimiterSettings};
pub use lobby::{Lobby, LobbySubscription};
pub use matches::{ChessExport, MatchCreation, MatchLists, MatchPlay, MatchSearch, MatchSettings, SeatChoice, Seating};
pub use meetings::Meetings;
pub use monitoring::{ClusterStatus, Monitoring};
pub use oidc::{Authorization, Oidc, OidcSettings, Proof, RequiredClaim};
pub use own_data::OwnData;
pub use presence::{PresenceLookup, RemotePresence};
pub use queue::{
    ClosestRating, FirstCome, Matchmaker, MatchmakerSettings, Matchmaking, Queue, QueueLeadership, Strategy,
    TicketRequest, TicketSettings,
};
pub use ratings::{LeaderboardRequest, PoolName, RatingSpan, Ratings, adopt_rating_system};
pub use reports::{NewReport, Reports};
pub use retention::Retention;
pub use reviews::{EnginePool, Evaluations, ReviewSettings, Reviews};
pub use sweeper::Sweeper;
pub use tournaments::{
    Director, NewTournament, SettingsChange, TournamentCache, TournamentReader, TournamentSubscription,
    TournamentWatchers, Tournaments,
};
pub use webhooks::Webhooks;
