//! The refusals that several uses of an account share.

use crate::domain::{Code, Error, TOKENS_PER_PLAYER, quoted};
use crate::store::AccountRefusal;

pub(super) fn invalid_token() -> Error {
    Code::Unauthorized.because("the token is not valid")
}

pub(super) fn name_taken(name: &str) -> Error {
    Code::NameTaken.because(format!("the name {}, or one that looks like it, is taken", quoted(name)))
}

pub(super) fn explain_refusal(refusal: AccountRefusal) -> Error {
    match refusal {
        AccountRefusal::NoSuchPlayer => Error::no_such_player(),
        AccountRefusal::TokenRevoked => invalid_token(),
        AccountRefusal::NameTaken(name) => name_taken(&name),
        AccountRefusal::HasRatedGames => Code::NotAllowed
            .because("an account with a rated game, past or present, cannot become a bot; make a new one"),
        AccountRefusal::TooManyTokens => {
            Code::NotAllowed.because(format!("you already hold {TOKENS_PER_PLAYER} tokens; revoke one first"))
        }
    }
}
