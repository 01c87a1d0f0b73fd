//! The pure part of the server: records, match state, ratings and identity. It does no I/O and reads no clock.

mod caller;
mod chat_rules;
mod class_list;
mod club;
mod error;
mod events;
mod idempotency;
mod ids;
mod labels;
mod lichess_variant;
mod limits;
pub mod names;
mod open_challenge;
mod ratings;
mod record;
mod report;
mod review;
mod state;
mod time;
mod tokens;
mod tournament;

pub use caller::{Admin, Caller, SignedIn, Staff, Viewer};
pub use chat_rules::{ChatMode, PHRASES, check_readable, clean_text, own_channel};
pub use class_list::{ClassList, ListedPlayer, MOST_ROWS};
pub use club::{ClubChange, ClubSettings, Registration, TournamentMakers};
pub use error::{Code, Error, Result, quoted};
pub use events::{Event, EventType};
pub use idempotency::{IdempotencyKey, Made};
pub use ids::{MatchId, PlayerId, match_before_rematch, promised_rematch_id};
pub use labels::{clean_line, group_key};
pub use lichess_variant::LichessVariant;
pub use limits::{CHAT_CHARS, METADATA_BYTES, MOVES_PER_MATCH, NAME_CHARS, TOKENS_PER_PLAYER};
pub use names::StoredName;
pub use open_challenge::{OPEN_CHALLENGE, open_challenge_tag};
pub use ratings::{
    Glicko2, PlayerRating, PlayerRatings, Points, RatingSystem, check_rating, pool_name, rate_match, rounded_rating,
};
pub use record::{
    AbortReason, Account, BuiltInBot, Channel, ChatMessage, Clock, Departure, HeldAs, Identity, JournalLine,
    MatchRecord, MoveRecord, OfferKind, Profile, ProgramFault, Reason, ResultCause, Role, Roster, SeatRecord, Status,
    Summary, TimeControl, Verdict, Visibility,
};
pub use report::{Report, ReportStatus};
pub use review::{Finding, Judgement, ReplayedGame, Review, ReviewStatus, ReviewedMove, Score};
pub use state::{
    AcceptedAmendment, AcceptedMove, Action, BotAction, BotTask, Cause, Change, ClaimKind, Command, Decision,
    DecisionContext, Entrant, MatchSetup, MatchSpec, MatchState, Playout, Replay, ReplayError, Replayed, Stage,
    find_game,
};
pub use time::{DAY_MS, Now, Period, PlayTime, Timestamp};
pub use tokens::{
    Revocation, TokenHash, clean_label, generate_password, generate_token, hash_token, same_secret, token_id,
};
pub use tournament::{
    EntryMode, Format, GameEnd, Head, OpenGame, Pace, Place, Round, Surroundings, Tiebreaks, Tournament,
    TournamentSettings, TournamentStatus, Venue, Withdrawal,
};
