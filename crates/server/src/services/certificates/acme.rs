//! Gets a certificate by ACME, and a new one when two thirds of its life have passed. In a cluster, the node that
//! runs the queue does so, and the others read it from the database.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use rustls::ClientConfig;
use rustls_acme::acme::{AcmeError, Problem};
use rustls_acme::{AcmeConfig, CertCache, EventError, OrderError, UseChallenge};
use tokio::time::sleep;

use super::acme_cache::AcmeCache;
use super::challenges::Challenges;
use super::current::CurrentCertificate;
use crate::domain::{Error, Result};
use crate::services::queue::QueueLeadership;
use crate::store::Store;
use crate::support::root_cause;

/// An authority allows only a few failures an hour.
const FIRST_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(15 * 60);
/// An authority may refuse any request for its nonce, and expects it again at once.
const MOST_STALE_NONCES: u32 = 12;
/// Timers stand still while a machine sleeps, so the date is looked at afresh this often.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(6 * 3_600);
const CHECK_LEADER_EVERY: Duration = Duration::from_secs(1);
const READ_EVERY: Duration = Duration::from_secs(30);

pub struct AcmeSettings {
    pub domains: Vec<String>,
    pub directory: String,
    pub email: Option<String>,
    /// For the connection to the authority.
    pub client: Arc<ClientConfig>,
}

pub struct Acme {
    settings: AcmeSettings,
    cache: AcmeCache,
    challenges: Arc<Challenges>,
    leadership: Option<Arc<dyn QueueLeadership>>,
}

impl Acme {
    pub fn new(
        settings: AcmeSettings,
        store: Store,
        current: Arc<CurrentCertificate>,
        challenges: Arc<Challenges>,
        leadership: Option<Arc<dyn QueueLeadership>>,
    ) -> Self {
        Self { settings, cache: AcmeCache { store, current }, challenges, leadership }
    }

    /// Serves the stored certificate, if there is one.
    pub async fn load(&self) -> Result<()> {
        let AcmeSettings { domains, directory, .. } = &self.settings;
        if self.cache.load_cert(domains, directory).await?.is_none() {
            self.cache.load_latest(directory).await?;
        }
        Ok(())
    }

    pub async fn run(self) {
        if self.cache.current.is_missing() {
            tracing::info!(domain = self.settings.domains.join(","), "waiting for a first certificate");
        }
        loop {
            let leads = self.leads();
            let change = async {
                while self.leads() == leads {
                    sleep(CHECK_LEADER_EVERY).await;
                }
            };
            tokio::select! {
                () = change => {}
                () = self.keep_ordering(), if leads => {}
                () = self.keep_reading(), if !leads => {}
            }
        }
    }

    fn leads(&self) -> bool {
        self.leadership.as_ref().is_none_or(|leadership| leadership.runs_queue())
    }

    async fn keep_reading(&self) {
        loop {
            let _ = self.load().await;
            sleep(if self.cache.current.is_missing() { CHECK_LEADER_EVERY } else { READ_EVERY }).await;
        }
    }

    async fn keep_ordering(&self) {
        let (mut pause, mut stale_nonces) = (FIRST_PAUSE, 0);
        loop {
            let Ok(error) = tokio::time::timeout(LOOK_AGAIN_AFTER, self.order_until_failure()).await else {
                (pause, stale_nonces) = (FIRST_PAUSE, 0);
                continue;
            };
            // The library does not export the type that holds the authority's reply, so only its text can be read.
            stale_nonces = if error.to_string().contains("badNonce") { stale_nonces + 1 } else { 0 };
            if (1..=MOST_STALE_NONCES).contains(&stale_nonces) {
                continue;
            }
            let (domain, cause) = (self.settings.domains.join(","), self.explain(&error));
            tracing::error!(domain, retry_seconds = pause.as_secs(), "cannot get a certificate: {cause}");
            sleep(pause).await;
            pause = (4 * pause).min(LONGEST_PAUSE);
        }
    }

    async fn order_until_failure(&self) -> EventError<Error, Error> {
        let AcmeSettings { domains, directory, email, client } = &self.settings;
        let mut events = AcmeConfig::new_with_client_config(domains, client.clone())
            .directory(directory)
            .contact(email.iter().map(|email| format!("mailto:{email}")))
            .challenge_type(UseChallenge::Http01)
            .cache(self.cache.clone())
            .state();
        *self.challenges.order.lock() = Some(events.resolver());
        loop {
            match events.next().await {
                // It goes on to order another.
                Some(Err(EventError::CachedCertParse(error))) => {
                    tracing::warn!(%error, "the stored certificate is damaged")
                }
                Some(Err(error)) => return error,
                _ => {}
            }
        }
    }

    /// The cause, and what to check.
    fn explain(&self, error: &EventError<Error, Error>) -> String {
        let directory = &self.settings.directory;
        match error {
            EventError::Order(OrderError::BadAuth(check)) => {
                let problems = check.challenges.iter().filter_map(|challenge| challenge.error.as_ref());
                let details: Vec<_> = problems.filter_map(|Problem { detail, .. }| detail.as_deref()).collect();
                format!(
                    "the authority could not reach this server ({}); check that the domain's DNS points to this \
                     machine, and that port 80 leads here from the internet; an AAAA record needs --listen [::]:443",
                    details.join("; ")
                )
            }
            EventError::Order(OrderError::Acme(AcmeError::HttpRequest(error))) => format!(
                "{directory} did not take the order ({}); check that this machine can reach it, and --domain, \
                 --acme-directory, --acme-ca and --acme-email",
                root_cause(error)
            ),
            error => error.to_string(),
        }
    }
}
