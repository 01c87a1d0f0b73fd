//! Who is making a request.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::{Code, Error, Result};
use super::ids::PlayerId;
use super::record::Account;
use super::time::Timestamp;
use super::tokens::{TokenHash, same_secret};

/// The identity that a request's token proved.
#[derive(Clone)]
pub enum Caller {
    Anonymous,
    Player(SignedIn),
    Admin(Admin),
}

/// A player, and the token that they presented.
#[derive(Clone)]
pub struct SignedIn {
    pub account: Arc<Account>,
    pub token: TokenHash,
    pub expires_at: Option<Timestamp>,
}

/// Proof that the caller holds the admin token. A use case that is for admins takes it as an argument.
#[derive(Clone, Copy)]
pub struct Admin(());

/// As much of a [`Caller`] as decides what they may see of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewer {
    Anonymous,
    Player(PlayerId),
    Admin,
}

impl Caller {
    pub fn viewer(&self) -> Viewer {
        match self {
            Self::Anonymous => Viewer::Anonymous,
            Self::Player(me) => Viewer::Player(me.id()),
            Self::Admin(_) => Viewer::Admin,
        }
    }

    pub fn player(&self) -> Result<&SignedIn> {
        match self {
            Self::Player(me) => Ok(me),
            Self::Admin(_) => Err(Code::Forbidden.because("the admin token is not a player's")),
            Self::Anonymous => Err(Error::no_token()),
        }
    }

    pub fn admin(&self) -> Result<Admin> {
        match self {
            Self::Admin(admin) => Ok(*admin),
            Self::Player(_) => Err(Code::Forbidden.because("this needs the admin token")),
            Self::Anonymous => Err(Error::no_token()),
        }
    }
}

impl SignedIn {
    pub fn id(&self) -> PlayerId {
        self.account.profile.id
    }
}

impl Admin {
    /// The only way to make one is to present the right token.
    pub fn verify(offered: &str, admin_token: &str) -> Option<Self> {
        same_secret(offered, admin_token).then_some(Self(()))
    }
}

impl Viewer {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(id) => Some(id),
            Self::Anonymous | Self::Admin => None,
        }
    }
}
