//! Turns a token into a [`Caller`].

use std::sync::Arc;

use super::accounts::Accounts;
use crate::domain::{Admin, Caller, Code, Result, hash_token, same_secret};

pub struct AuthSettings {
    pub admin_token: Option<String>,
    pub metrics_token: Option<String>,
    /// Reading and watching need a token too.
    pub is_private: bool,
}

pub struct Auth {
    settings: AuthSettings,
    accounts: Arc<Accounts>,
}

impl Auth {
    pub fn new(settings: AuthSettings, accounts: Arc<Accounts>) -> Self {
        Self { settings, accounts }
    }

    pub async fn identify(&self, token: &str) -> Result<Caller> {
        let token = token.trim();
        match self.settings.admin_token.as_ref().and_then(|expected| Admin::verify(token, expected)) {
            Some(admin) => Ok(Caller::Admin(admin)),
            None => self.accounts.authenticate(hash_token(token)).await.map(Caller::Player),
        }
    }

    pub fn is_private(&self) -> bool {
        self.settings.is_private
    }

    pub fn require_admin_routes(&self) -> Result<()> {
        let none = || Code::NotFound.because("this server has no admin routes; they need --admin-token");
        self.settings.admin_token.as_ref().map(drop).ok_or_else(none)
    }

    /// Never asks the database, whose outage is what a scrape is there to report.
    pub fn check_metrics_reader(&self, offered: Result<Option<&str>>) -> Result<()> {
        let accepted = [&self.settings.metrics_token, &self.settings.admin_token];
        if accepted.iter().all(|token| token.is_none()) {
            return Err(
                Code::NotFound.because("this server shows no metrics; they need --metrics-token or --admin-token")
            );
        }
        match offered? {
            Some(offered) if accepted.into_iter().flatten().any(|token| same_secret(offered, token)) => Ok(()),
            _ => Err(Code::Unauthorized.because("this needs the metrics token, as \"Authorization: Bearer TOKEN\"")),
        }
    }
}
