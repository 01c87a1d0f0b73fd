//! The flags that say who may sign up, and who may look in. One that is given outranks the admin's setting.

use std::ffi::OsString;

use clap::{Args, ValueHint};

use super::parsers::parse_boolean;
use super::secret::{Secret, fill_secret, non_empty};
use crate::domain::{ChatMode, ClubChange, ClubSettings, Registration, TournamentMakers};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Members")]
pub struct MemberFlags {
    /// The club's name, for its pages [default: Boardhall]
    #[arg(long, env = "BOARDHALL_CLUB_NAME", value_name = "NAME")]
    club_name: Option<String>,

    /// Who may sign up [default: open]

    #[arg(long, env = "BOARDHALL_REGISTRATION", value_name = "MODE", ignore_case = true)]
    registration: Option<Registration>,

    /// The code that --registration code asks for
    #[arg(long, env = "BOARDHALL_REGISTRATION_CODE", value_name = "CODE", hide_env_values = true)]
    registration_code: Option<Secret>,

    /// A file that holds the registration code
    #[arg(long, env = "BOARDHALL_REGISTRATION_CODE_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    registration_code_file: Option<OsString>,

    /// Who may make tournaments [default: organisers]
    #[arg(long, env = "BOARDHALL_TOURNAMENTS", value_name = "WHO", ignore_case = true)]
    tournaments: Option<TournamentMakers>,

    /// Reading and watching need a token too
    #[arg(long, env = "BOARDHALL_PRIVATE", value_parser = parse_boolean)]
    private: bool,
}

impl MemberFlags {
    pub fn read_secret_file(&mut self) -> Result<(), String> {
        fill_secret("registration-code", &mut self.registration_code, &self.registration_code_file)
    }

    /// The settings that these flags and `chat` give. It refuses those that cannot work.
    pub fn given(&self, chat: Option<ChatMode>) -> Result<ClubChange, String> {
        let registration_code = non_empty(&self.registration_code).map(str::to_owned);
        if self.registration == Some(Registration::Code) && registration_code.is_none() {
            return Err("--registration code needs a --registration-code".to_owned());
        }
        let named = ClubChange { name: self.club_name.clone(), ..ClubChange::default() };
        let name = named.checked().map_err(|error| format!("--club-{error}"))?.name;
        let (registration, private, tournaments) = (self.registration, self.private.then_some(true), self.tournaments);
        Ok(ClubChange { name, registration, registration_code, private, chat, tournaments })
    }
}

pub fn warn_if_open_by_mistake(settings: &ClubSettings, flags: &ClubChange) {
    if settings.registration == Registration::Open && (flags.registration_code.is_some() || settings.private) {
        tracing::warn!("anyone can sign up; to keep strangers out, set --registration to code or closed");
    }
}
