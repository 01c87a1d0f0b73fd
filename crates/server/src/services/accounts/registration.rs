//! Who may sign up.

use clap::ValueEnum;
use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{Code, Result, same_secret};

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

pub struct RegistrationPolicy {
    pub mode: Registration,
    pub code: Option<String>,
}

impl RegistrationPolicy {
    pub fn check(&self, offered: Option<&str>) -> Result<()> {
        let offered = offered.map(str::trim).filter(|code| !code.is_empty());
        let cause = match (self.mode, offered) {
            (Registration::Open, _) => return Ok(()),
            (Registration::Closed, _) => "registration is closed; an admin makes the accounts",
            (Registration::Code, None) => "code: signing up here needs the registration code",
            (Registration::Code, Some(offered))
                if self.code.as_ref().is_some_and(|code| same_secret(offered, code)) =>
            {
                return Ok(());
            }
            (Registration::Code, Some(_)) => "code: this is not the registration code",
        };
        Err(Code::Forbidden.because(cause))
    }
}
