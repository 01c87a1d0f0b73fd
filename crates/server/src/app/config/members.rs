//! The flags that say who may sign up, and who may look in.

use std::ffi::OsString;

use clap::{Args, ValueHint};

use super::parsers::parse_boolean;
use super::secret::{Secret, fill_secret, non_empty};
use crate::services::{Registration, RegistrationPolicy, TournamentMakers};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Members")]
pub struct MemberFlags {
    /// Who may sign up
    #[arg(long, env = "BOARDHALL_REGISTRATION", value_name = "MODE", ignore_case = true, default_value = "open")]
    pub registration: Registration,

    /// The code that --registration code asks for
    #[arg(long, env = "BOARDHALL_REGISTRATION_CODE", value_name = "CODE", hide_env_values = true)]
    registration_code: Option<Secret>,

    /// A file that holds the registration code
    #[arg(long, env = "BOARDHALL_REGISTRATION_CODE_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    registration_code_file: Option<OsString>,

    /// Who may make tournaments
    #[arg(long, env = "BOARDHALL_TOURNAMENTS", value_name = "WHO", ignore_case = true, default_value = "organisers")]
    pub tournaments: TournamentMakers,

    /// Reading and watching need a token too
    #[arg(long, env = "BOARDHALL_PRIVATE", value_parser = parse_boolean)]
    pub private: bool,
}

impl MemberFlags {
    pub fn read_secret_file(&mut self) -> Result<(), String> {
        fill_secret("registration-code", &mut self.registration_code, &self.registration_code_file)
    }

    /// Refuses flags that cannot work, and warns of those that keep nobody out.
    pub fn check(&self) -> Result<(), &'static str> {
        let has_code = non_empty(&self.registration_code).is_some();
        match self.registration {
            Registration::Code if !has_code => return Err("--registration code needs a --registration-code"),
            Registration::Open if has_code || self.private => {
                tracing::warn!("anyone can sign up; to keep strangers out, set --registration to code or closed");
            }
            _ => {}
        }
        Ok(())
    }

    pub fn policy(&self) -> RegistrationPolicy {
        RegistrationPolicy { mode: self.registration, code: non_empty(&self.registration_code).map(str::to_owned) }
    }
}
