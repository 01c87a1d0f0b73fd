//! The refusals that several uses of an account share.

use crate::domain::{Code, Error, TOKENS_PER_PLAYER};
use crate::store::AccountRefusal;

pub(super) fn invalid_token() -> Error {
    Code::Unauthorized.because("the token is not valid")
}

/// Both are valid names, so neither needs escaping, which would spoil a joiner.
pub(super) fn name_taken(wanted: &str, other: &str) -> Error {
    Code::NameTaken.because(if wanted == other {
        format!(r#"the name "{wanted}" is taken"#)
    } else {
        format!(r#"the name "{other}" is taken, and "{wanted}" is too much like it"#)
    })
}

pub(in crate::services) fn explain_refusal(refusal: AccountRefusal) -> Error {
    match refusal {
        AccountRefusal::NoSuchPlayer => Error::no_such_player(),
        AccountRefusal::TokenRevoked => invalid_token(),
        AccountRefusal::NameTaken { wanted, other } => name_taken(&wanted, &other),
        AccountRefusal::HasRatedGames => Code::NotAllowed
            .because("an account with a rated game, past or present, cannot become a bot; make a new one"),
        AccountRefusal::Outranked => Error::outranked(),
        AccountRefusal::LastAdmin => {
            Code::NotAllowed.because("this is the club's only admin; make someone else one first")
        }
        AccountRefusal::NoSuchSetupCode => {
            Code::Forbidden.because("this link has been used, or has expired; `boardhall admin-link` makes another")
        }
        AccountRefusal::KeyInUse => Error::key_in_use(),
        AccountRefusal::IdentityTaken => Error::interrupted(),
        AccountRefusal::TooManyTokens => {
            Code::NotAllowed.because(format!("you already hold {TOKENS_PER_PLAYER} tokens; revoke one first"))
        }
    }
}
