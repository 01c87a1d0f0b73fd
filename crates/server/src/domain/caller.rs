//! Who is making a request.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::{Code, Error, Result};
use super::ids::PlayerId;
use super::record::{Account, Role};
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

/// Proof that the caller holds the admin token, or is an admin. A use case that is for admins takes it as an argument.
#[derive(Clone, Copy)]
pub struct Admin(Option<PlayerId>);

/// Proof that the caller is at least an organiser.
#[derive(Clone, Copy)]
pub enum Staff {
    Organiser(PlayerId),
    Admin(Admin),
}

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
            Self::Player(me) if me.account.role == Role::Admin => Ok(Admin(Some(me.id()))),
            Self::Player(_) => Err(Code::Forbidden.because("this needs the admin token, or an admin's")),
            Self::Anonymous => Err(Error::no_token()),
        }
    }

    pub fn staff(&self) -> Result<Staff> {
        match self {
            Self::Player(me) if me.account.role == Role::Organiser => Ok(Staff::Organiser(me.id())),
            Self::Player(me) if me.account.role == Role::Player => {
                Err(Code::Forbidden.because("this needs the admin token, or an organiser's or an admin's"))
            }
            _ => self.admin().map(Staff::Admin),
        }
    }
}

impl SignedIn {
    pub fn id(&self) -> PlayerId {
        self.account.profile.id
    }
}

impl Admin {
    pub fn verify(offered: &str, admin_token: &str) -> Option<Self> {
        same_secret(offered, admin_token).then_some(Self(None))
    }
}

impl Staff {
    /// Nothing for the admin token.
    pub fn account(self) -> Option<PlayerId> {
        match self {
            Self::Organiser(id) => Some(id),
            Self::Admin(Admin(id)) => id,
        }
    }

    pub fn is_admin(self) -> bool {
        matches!(self, Self::Admin(_))
    }

    /// Whether they may change, or be given a token for, an account with this role.
    pub fn manages(self, role: Role) -> bool {
        self.is_admin() || role == Role::Player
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
