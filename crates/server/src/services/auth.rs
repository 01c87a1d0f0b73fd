//! Turns a token into a [`Caller`].

use std::sync::Arc;

use super::accounts::Accounts;
use crate::domain::{Admin, Caller, Code, Result, Viewer, hash_token, same_secret};

pub struct AuthSettings {
    pub admin_token: Option<String>,
    pub metrics_token: Option<String>,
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
        match self.verify_admin(token) {
            Some(admin) => Ok(Caller::Admin(admin)),
            None => self.accounts.authenticate(hash_token(token)).await.map(Caller::Player),
        }
    }

    /// Who the token seems to belong to, without asking the database. It decides whose turn a request takes, and no more.
    pub fn presume(&self, token: &str) -> Viewer {
        let owner = || self.accounts.known_owner(&hash_token(token)).map_or(Viewer::Anonymous, Viewer::Player);
        self.verify_admin(token).map_or_else(owner, |_| Viewer::Admin)
    }

    fn verify_admin(&self, token: &str) -> Option<Admin> {
        Admin::verify(token, self.settings.admin_token.as_ref()?)
    }

    pub fn is_private(&self) -> bool {
        self.accounts.club.get().private
    }

    /// A server that nobody runs has no admin routes.
    pub async fn require_admin_routes(&self, caller: Option<&Caller>) -> Result<()> {
        let is_staff = caller.is_some_and(|caller| caller.staff().is_ok());
        if self.settings.admin_token.is_some() || is_staff || self.accounts.has_staff().await? {
            return Ok(());
        }
        Err(Code::NotFound
            .because("this server has no admin routes; they need --admin-token, or the link in its start-up output"))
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
