//! The settings that an admin can change while the server runs.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::chat_rules::ChatMode;
use super::error::{Code, Result};
use super::labels::clean_line;
use super::tokens::same_secret;

/// Who may sign up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Registration {
    /// Anyone
    Open,
    /// Whoever knows the registration code
    Code,
    /// Nobody: an admin makes the accounts
    Closed,
}

/// Who may make tournaments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum TournamentMakers {
    /// Only organisers and admins
    #[value(alias = "organizers")]
    Organisers,
    /// Any player, who then runs their own
    Members,
}

/// The settings that are in force. It has no `Debug`, so its code cannot be logged.
#[derive(Clone, PartialEq, Serialize, ToSchema)]
pub struct ClubSettings {
    pub name: String,
    pub registration: Registration,
    /// Empty if there is none.
    pub registration_code: String,
    /// Reading and watching need a token too.
    pub private: bool,
    pub chat: ChatMode,
    pub tournaments: TournamentMakers,
}

/// Some of the settings. What is absent stays as it is.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClubChange {
    /// Up to 60 characters. Anyone can read it, even on a private server.
    pub name: Option<String>,
    pub registration: Option<Registration>,
    /// Up to 60 characters.
    pub registration_code: Option<String>,
    pub private: Option<bool>,
    pub chat: Option<ChatMode>,
    pub tournaments: Option<TournamentMakers>,
}

impl Default for ClubSettings {
    fn default() -> Self {
        Self {
            name: "Boardhall".to_owned(),
            registration: Registration::Open,
            registration_code: String::new(),
            private: false,
            chat: ChatMode::All,
            tournaments: TournamentMakers::Organisers,
        }
    }
}

impl ClubSettings {
    pub fn with(self, change: &ClubChange) -> Self {
        let change = change.clone();
        Self {
            name: change.name.unwrap_or(self.name),
            registration: change.registration.unwrap_or(self.registration),
            registration_code: change.registration_code.unwrap_or(self.registration_code),
            private: change.private.unwrap_or(self.private),
            chat: change.chat.unwrap_or(self.chat),
            tournaments: change.tournaments.unwrap_or(self.tournaments),
        }
    }

    pub fn check_sign_up(&self, offered: Option<&str>) -> Result<()> {
        let offered = offered.map(str::trim).filter(|code| !code.is_empty());
        let cause = match (self.registration, offered) {
            (Registration::Open, _) => return Ok(()),
            (Registration::Closed, _) => "registration is closed; an admin makes the accounts",
            (Registration::Code, None) => "code: signing up here needs the registration code",
            (Registration::Code, Some(offered)) if same_secret(offered, &self.registration_code) => return Ok(()),
            (Registration::Code, Some(_)) => "code: this is not the registration code",
        };
        Err(Code::Forbidden.because(cause))
    }
}

impl ClubChange {
    pub fn checked(mut self) -> Result<Self> {
        self.name = self.name.map(|name| clean_line("name", &name)).transpose()?;
        self.registration_code =
            self.registration_code.map(|code| clean_line("registration_code", &code)).transpose()?;
        if self.name.as_deref() == Some("") {
            return Err(Code::InvalidRequest.because("name: the club needs one"));
        }
        Ok(self)
    }

    /// Those that are present, by name.
    pub fn fields(&self) -> serde_json::Map<String, serde_json::Value> {
        let all = serde_json::json!(self).as_object().cloned().unwrap_or_default();
        all.into_iter().filter(|(_, value)| !value.is_null()).collect()
    }
}
