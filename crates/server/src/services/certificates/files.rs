//! A certificate that something else renews.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::current::CurrentCertificate;
use crate::support::read_certified_key;

const READ_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct CertificateFiles {
    pub chain: PathBuf,
    pub key: PathBuf,
}

impl CertificateFiles {
    pub fn load(&self, current: &CurrentCertificate) -> Result<(), String> {
        let certificate = read_certified_key(&self.chain, &self.key);
        certificate.map(|it| current.set(it)).map_err(|error| format!("--tls-cert and --tls-key: {error}"))
    }

    /// A renewal writes one file after the other, so the old certificate stays until the two agree.
    pub async fn follow(self, current: Arc<CurrentCertificate>) {
        let mut last_error = None;
        loop {
            sleep(READ_EVERY).await;
            let (files, current) = (self.clone(), current.clone());
            let error = spawn_blocking(move || files.load(&current)).await.ok().and_then(Result::err);
            if let Some(error) = error.as_ref().filter(|_| error != last_error) {
                tracing::warn!(error, "keeping the certificate that was read before");
            }
            last_error = error;
        }
    }
}
