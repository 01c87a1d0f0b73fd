//! Fills in each layer's own settings from the flags.

use std::time::Duration;

use super::flags::{Config, StrategyName};
use crate::domain::{CHAT_CHARS, METADATA_BYTES, MOVES_PER_MATCH, NAME_CHARS, PlayerId, TOKENS_PER_PLAYER};
use crate::http::{BODY_BYTES, FRAME_BYTES, PGN_BYTES, READ_TIMEOUT, ServerInfo, ServerLimits};
use crate::rooms::{BotGames, RoomSettings};
use crate::services::{
    AccountSettings, AuthSettings, CapacitySettings, ClosestRating, FirstCome, LimiterSettings, MatchmakerSettings,
    OidcSettings, PASSWORD_CHARS, ReviewSettings, Strategy,
};
use crate::support::{LiveSettings, Quota, RateLimiter};

impl Config {
    pub(crate) fn room_settings(&self) -> RoomSettings {
        RoomSettings {
            max_chat_messages: self.limits.max_chat_messages,
            first_move_ms: i64::from(self.first_move_seconds) * 1_000,
            away_ms: i64::from(self.away_seconds) * 1_000,
            grace_ms: i64::from(self.grace_seconds) * 1_000,
        }
    }

    pub(crate) fn chat_rate(&self) -> RateLimiter<PlayerId> {
        RateLimiter::new("chat messages", self.limits.chat_rate, Duration::from_secs(10)).enabled(self.limits.are_on())
    }

    pub(crate) fn invitation_rate(&self) -> RateLimiter<PlayerId> {
        RateLimiter::new("invitations", self.limits.invitation_rate, Duration::from_secs(60))
            .enabled(self.limits.are_on())
    }

    pub(crate) fn entry_rate(&self) -> RateLimiter<PlayerId> {
        RateLimiter::new("players entered in tournaments", 200, Duration::from_secs(600)).enabled(self.limits.are_on())
    }

    pub(crate) fn report_rate(&self) -> RateLimiter<PlayerId> {
        RateLimiter::new("reports", 10, Duration::from_secs(3_600)).enabled(self.limits.are_on())
    }

    pub(crate) fn password_rate(&self) -> RateLimiter<PlayerId> {
        RateLimiter::new("new passwords", 2_000, Duration::from_secs(3_600)).enabled(self.limits.are_on())
    }

    pub(crate) fn limiter_settings(&self) -> LimiterSettings {
        let limits = &self.limits;
        LimiterSettings {
            is_enabled: limits.are_on(),
            address_rate: limits.address_rate,
            requests_per_second: limits.request_rate,
            commands_per_second: limits.command_rate,
            reads_per_second: limits.read_rate,
            sign_up_burst: limits.sign_up_burst,
            max_connections: limits.max_connections,
            max_connections_per_address: limits.max_connections_per_address,
            max_waits_per_address: limits.max_waits_per_address,
            max_sockets_per_player: limits.max_sockets,
        }
    }

    pub(crate) fn capacity_settings(&self) -> CapacitySettings {
        CapacitySettings { max_matches_per_player: self.limits.max_matches, max_rooms: self.limits.max_rooms }
    }

    pub(crate) fn bot_games(&self) -> BotGames {
        let limits = &self.limits;
        let share = |most| if limits.are_on() { most } else { u32::MAX };
        BotGames {
            total: Quota::new(limits.max_bot_games),
            by_player: Quota::new(share(limits.max_bot_games_per_player)),
            by_address: Quota::new(share(limits.max_bot_games_per_address)),
        }
    }

    pub(crate) fn review_settings(&self) -> ReviewSettings {
        ReviewSettings {
            threads: self.review_threads(),
            max_queued: self.reviews.max_reviews,
            has_rate_limits: self.limits.are_on(),
        }
    }

    pub(crate) fn matchmaker_settings(&self) -> MatchmakerSettings {
        let strategy: Box<dyn Strategy> = match self.matchmaking {
            StrategyName::Score => Box::new(ClosestRating { gap: self.queue_gap, widen_per_second: self.queue_widen }),
            StrategyName::FirstCome => Box::new(FirstCome),
        };
        MatchmakerSettings { strategy, tickets_per_player: self.limits.max_tickets }
    }

    pub(crate) fn account_settings(&self, club: LiveSettings) -> AccountSettings {
        AccountSettings {
            club,
            has_admin_token: self.admin_token().is_some(),
            has_rate_limits: self.limits.are_on(),
            sign_in_failures: self.limits.sign_in_failures,
        }
    }

    pub(crate) fn oidc_settings(&self) -> Result<Option<OidcSettings>, &'static str> {
        self.oidc.settings(self.public_url().as_deref())
    }

    pub(crate) fn auth_settings(&self) -> AuthSettings {
        AuthSettings {
            admin_token: self.admin_token().map(str::to_owned),
            metrics_token: self.metrics_token().map(str::to_owned),
        }
    }

    /// `connections` may be fewer than the flag asks for, because of the limit on open files.
    pub(crate) fn server_info(&self, connections: u32) -> ServerInfo {
        let limits = &self.limits;
        ServerInfo {
            rating_system: self.ratings.system().name(),

            oidc_name: self.public_url().and(self.oidc.name()),
            limits: ServerLimits {
                body_bytes: BODY_BYTES,
                pgn_bytes: PGN_BYTES,
                frame_bytes: FRAME_BYTES,
                metadata_bytes: METADATA_BYTES,
                name_chars: NAME_CHARS,
                password_min_chars: *PASSWORD_CHARS.start(),
                password_chars: *PASSWORD_CHARS.end(),
                chat_chars: CHAT_CHARS,
                chat_messages_per_channel: limits.max_chat_messages,
                moves_per_match: MOVES_PER_MATCH,
                tickets_per_player: limits.max_tickets,
                tokens_per_player: TOKENS_PER_PLAYER,
                watches_per_socket: limits.max_watches,
                connections,
                read_timeout_ms: READ_TIMEOUT.as_millis() as u64,
                away_ms: self.room_settings().away_ms,
                rate_limits: limits.are_on(),
                matches_per_player: limits.max_matches,
                sockets_per_player: limits.max_sockets,
                rooms: limits.max_rooms,
                bot_games: limits.max_bot_games,
                connections_per_address: limits.max_connections_per_address,
                sockets_and_polls_per_address: limits.max_waits_per_address,
                requests_per_second: limits.request_rate,
                commands_per_second: limits.command_rate,
                reads_per_second: limits.read_rate,
                chat_messages_per_10_seconds: limits.chat_rate,
                invitations_per_minute: limits.invitation_rate,
                failed_sign_ins_per_minute: limits.sign_in_failures,
                new_players_at_once: limits.sign_up_burst,
                bot_games_per_player: limits.max_bot_games_per_player,
                bot_games_per_address: limits.max_bot_games_per_address,
                address_requests_per_second: limits.address_rate,
            },
        }
    }
}
