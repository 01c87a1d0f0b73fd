//! The one error type for refusing a request: a stable code, and the cause in words.

use std::borrow::Cow;
use std::fmt;
use std::hash::Hash;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request was refused, for programs to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ErrorCode)]
pub enum Code {
    InvalidRequest,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    NameTaken,
    MatchFull,
    NotInProgress,
    NotYourTurn,
    StaleMove,
    NotAllowed,
    TooLarge,
    IllegalMove,
    InvalidOptions,
    KeyReused,
    InProgress,
    Gone,
    RateLimited,
    Unavailable,
}

impl Code {
    pub fn because(self, detail: impl Into<Cow<'static, str>>) -> Error {
        Error { code: self, detail: detail.into(), retry_after_seconds: 1, is_misdirected: false, is_damaged: false }
    }
}

/// Writes the code as a reply spells it.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{detail}")]
pub struct Error {
    pub code: Code,
    pub detail: Cow<'static, str>,
    /// Meant only for `rate_limited` and `unavailable`.
    pub retry_after_seconds: u32,
    /// The request never reached the node in charge, so nothing was done and it is safe to send again.
    pub is_misdirected: bool,
    /// The fault is in one stored record, so a list can go on without it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_damaged: bool,
}

impl Error {
    pub fn rate_limited(what: &str, wait: Duration) -> Self {
        let seconds = wait.as_secs_f64().ceil() as u32;
        Self {
            retry_after_seconds: seconds,
            ..Code::RateLimited.because(format!("too many {what}; try again in {seconds} s"))
        }
    }

    /// For work that was dropped before it finished.
    pub fn interrupted() -> Self {
        Code::Unavailable.because("the request was interrupted; read the state, then try again")
    }

    pub fn misdirected() -> Self {
        Self {
            is_misdirected: true,
            ..Code::Unavailable.because("the node in charge of this cannot be reached just now")
        }
    }

    pub fn damaged(detail: impl Into<Cow<'static, str>>) -> Self {
        Self { is_damaged: true, ..Code::Unavailable.because(detail) }
    }

    /// For a write whose key another holds. If that one has committed, its result takes the place of this.
    pub fn key_in_use() -> Self {
        Code::InProgress.because("a request with this Idempotency-Key is under way; try again in a moment")
    }

    pub fn shutting_down() -> Self {
        Code::Unavailable.because("the server is shutting down")
    }

    pub fn is_not_found(&self) -> bool {
        self.code == Code::NotFound
    }

    pub fn no_token() -> Self {
        Code::Unauthorized.because("this needs a token, as \"Authorization: Bearer TOKEN\"")
    }

    pub fn outranked() -> Self {
        Code::Forbidden.because("only an admin can do this to an organiser's or an admin's account")
    }

    pub fn no_such_match() -> Self {
        Code::NotFound.because("there is no match with this id")
    }

    pub fn no_such_tournament() -> Self {
        Code::NotFound.because("there is no tournament with this id")
    }

    pub fn no_such_player() -> Self {
        Code::NotFound.because("there is no such player")
    }
}

/// Quotes a client's text in an error, cut short so that errors stay small.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
