//! Who may sign up, and who may look in.

use std::ffi::OsString;

use clap::{Args, ValueEnum, ValueHint};
use serde::Serialize;
use utoipa::ToSchema;

use super::same_secret;
use crate::config::{Secret, boolean};
use crate::error::{Code, Result};
use crate::secret_file;

/// Who may sign up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Registration {
    /// Anyone
    Open,
    /// Whoever knows the registration code
    Code,
    /// Nobody: an admin makes the accounts
    Closed,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Members")]
pub struct Admission {
    /// Who may sign up
    #[arg(long, env = "BOARDHALL_REGISTRATION", value_name = "MODE", ignore_case = true, default_value = "open")]
    pub registration: Registration,

    /// The code that --registration code asks for
    #[arg(long, env = "BOARDHALL_REGISTRATION_CODE", value_name = "CODE", hide_env_values = true)]
    registration_code: Option<Secret>,

    /// A file that holds the registration code
    #[arg(long, env = "BOARDHALL_REGISTRATION_CODE_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    registration_code_file: Option<OsString>,

    /// Reading and watching need a token too
    #[arg(long, env = "BOARDHALL_PRIVATE", value_parser = boolean)]
    pub private: bool,
}

impl Admission {
    pub fn read_secret_file(&mut self) -> Result<(), String> {
        secret_file::fill("registration-code", &mut self.registration_code, &self.registration_code_file)
    }

    /// Refuses flags that cannot work, and warns of those that keep nobody out.
    pub fn check_flags(&self) -> Result<(), &'static str> {
        match self.registration {
            Registration::Code if self.code().is_none() => {
                return Err("--registration code needs a --registration-code");
            }
            Registration::Open if self.code().is_some() || self.private => {
                tracing::warn!("anyone can sign up; to keep strangers out, set --registration to code or closed");
            }
            _ => {}
        }
        Ok(())
    }

    pub fn check_sign_up(&self, offered: Option<&str>) -> Result<()> {
        let offered = offered.map(str::trim).filter(|code| !code.is_empty());
        let cause = match (self.registration, offered) {
            (Registration::Open, _) => return Ok(()),
            (Registration::Closed, _) => "registration is closed; an admin makes the accounts",
            (Registration::Code, None) => "code: signing up here needs the registration code",
            (Registration::Code, Some(offered)) if self.code().is_some_and(|code| same_secret(offered, code)) => {
                return Ok(());
            }
            (Registration::Code, Some(_)) => "code: this is not the registration code",
        };
        Err(Code::Forbidden.because(cause))
    }

    /// An empty variable, as Compose leaves an unset one, is no code.
    fn code(&self) -> Option<&str> {
        self.registration_code.as_ref().map(Secret::expose).filter(|code| !code.is_empty())
    }
}
