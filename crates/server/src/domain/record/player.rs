//! A player as they are stored.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::error::{Code, Result};
use crate::domain::ids::PlayerId;

#[derive(Clone, Debug)]
pub struct Account {
    pub profile: Profile,
    pub muted: bool,
    pub banned: bool,
    /// They cannot rename or delete the account.
    pub managed: bool,
    pub identity: Option<Box<Identity>>,
    pub role: Role,
    pub group: Option<Box<str>>,
    pub real_name: Option<Box<str>>,
    /// An organiser has had its password or a token of it.
    pub is_known_to_organiser: bool,
    /// They block someone, or are blocked. Few do, which spares the rest a query.
    pub has_blocks: bool,
}

/// What a player may do to the club.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Player,
    /// Runs tournaments and matches, deals with reports, and manages the accounts of plain players.
    #[serde(alias = "organizer")]
    Organiser,
    /// May do all that the admin token may.
    Admin,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Organiser => "organiser",
            Self::Admin => "admin",
        }
    }

    /// A role that this release does not know gives no rights.
    pub fn named(name: &str) -> Self {
        [Self::Organiser, Self::Admin].into_iter().find(|role| role.name() == name).unwrap_or_default()
    }
}

/// Who a player is elsewhere.
#[derive(Clone, Debug)]
pub struct Identity {
    /// An OpenID Connect issuer, or empty for the app that holds the admin token.
    pub issuer: String,
    pub subject: String,
}

impl Identity {
    pub fn external(id: &str) -> Result<Self> {
        if !(1..=255).contains(&id.chars().count()) || id.contains(char::is_control) || id.trim() != id {
            return Err(Code::InvalidRequest
                .because("external_id: it has 1 to 255 characters, with no control ones and no space at an end"));
        }
        Ok(Self { issuer: String::new(), subject: id.to_owned() })
    }
}

impl Account {
    /// A plain player's, with nothing set.
    pub fn new(profile: Profile) -> Self {
        Self {
            profile,
            muted: false,
            banned: false,
            managed: false,
            identity: None,
            role: Role::Player,
            group: None,
            real_name: None,
            is_known_to_organiser: false,
            has_blocks: false,
        }
    }

    pub fn external_id(&self) -> Option<&str> {
        self.identity.as_ref().filter(|identity| identity.issuer.is_empty()).map(|identity| &*identity.subject)
    }
}

/// What anyone may know of a player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Profile {
    pub id: PlayerId,
    pub name: CompactString,
    pub bot: bool,
}

/// Why a player has left the server for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Departure {
    Banned,
    Deleted,
}

/// The names behind some ids. Matches store ids alone, so that a new name shows everywhere.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roster(Vec<Profile>);

impl Roster {
    pub fn ids(&self) -> impl Iterator<Item = PlayerId> {
        self.0.iter().map(|profile| profile.id)
    }

    pub fn get(&self, id: PlayerId) -> Option<&Profile> {
        self.0.iter().find(|profile| profile.id == id)
    }

    /// Returns whether the player is among these.
    pub fn rename(&mut self, profile: &Profile) -> bool {
        self.0.iter_mut().find(|known| known.id == profile.id).map(|known| known.clone_from(profile)).is_some()
    }

    pub fn put(&mut self, profile: Profile) {
        self.0.retain(|known| known.id != profile.id);
        self.0.push(profile);
    }
}

impl FromIterator<Profile> for Roster {
    fn from_iter<I: IntoIterator<Item = Profile>>(profiles: I) -> Self {
        Self(profiles.into_iter().collect())
    }
}
