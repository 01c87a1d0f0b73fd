//! The pure part of the server: records, match state, ratings and identity. It does no I/O and reads no clock.

mod caller;
mod chat_rules;
mod error;
mod events;
mod idempotency;
mod ids;
mod lichess_variant;
mod limits;
pub mod names;
mod ratings;
mod record;
mod state;
mod time;
mod tokens;
mod tournament;

pub use caller::{Admin, Caller, SignedIn, Viewer};
pub use chat_rules::{ChatMode, check_readable, clean_text, own_channel};
pub use error::{Code, Error, Result, quoted};
pub use events::{Event, EventType};
pub use idempotency::{IdempotencyKey, Made};
pub use ids::{MatchId, PlayerId};
pub use lichess_variant::LichessVariant;
pub use limits::{CHAT_CHARS, METADATA_BYTES, MOVES_PER_MATCH, NAME_CHARS, TOKENS_PER_PLAYER};
pub use names::StoredName;
pub use ratings::{Glicko2, PlayerRating, PlayerRatings, Points, RatingSystem, pool_name, rate_match, rounded_rating};
pub use record::{
    AbortReason, Account, BuiltInBot, Channel, ChatMessage, Clock, Departure, HeldAs, Identity, JournalLine,
    MatchRecord, MoveRecord, OfferKind, Profile, ProgramFault, Reason, ResultCause, Roster, SeatRecord, Status,
    Summary, TimeControl, Verdict, Visibility,
};
pub use state::{
    AcceptedAmendment, AcceptedMove, Action, BotAction, BotTask, Cause, Change, ClaimKind, Command, Decision,
    DecisionContext, Entrant, MatchSetup, MatchSpec, MatchState, Playout, Replay, ReplayError, Replayed, Stage,
    find_game,
};
pub use time::{DAY_MS, Now, PlayTime, Timestamp};
pub use tokens::{Revocation, TokenHash, clean_label, generate_token, hash_token, same_secret, token_id};
pub use tournament::{
    EntryMode, Format, GameEnd, Head, OpenGame, Pace, Place, Round, Surroundings, Tiebreaks, Tournament,
    TournamentSettings, TournamentStatus, Venue, Withdrawal,
};
