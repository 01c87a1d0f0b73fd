//! Where a server's certificate comes from, if it has one.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::config::Config;
use crate::domain::Result;
use crate::services::{Acme, AcmeSettings, CertificateFiles, Challenges, CurrentCertificate, QueueLeadership};
use crate::store::Store;

pub(super) struct CertificateSource {
    /// Absent without HTTPS.
    pub current: Option<Arc<CurrentCertificate>>,
    files: Option<CertificateFiles>,
    pub acme: Option<AcmeSettings>,
}

impl CertificateSource {
    /// Reads the files that the flags name, so that a mistake shows before the database is touched.
    pub fn new(config: &Config) -> Result<Self, String> {
        let (current, files) = (config.https.is_on().then(Arc::default), config.https.files());
        if let Some((files, current)) = files.as_ref().zip(current.as_deref()) {
            files.load(current)?;
        }
        Ok(Self { current, files, acme: config.https.acme()? })
    }

    /// Returns the task that keeps the certificate fresh.
    pub async fn start(
        self,
        store: Store,
        challenges: Arc<Challenges>,
        leadership: Option<Arc<dyn QueueLeadership>>,
    ) -> Result<BoxFuture<'static, ()>> {
        Ok(match (self.current, self.files, self.acme) {
            (Some(current), Some(files), _) => files.follow(current).boxed(),
            (Some(current), _, Some(settings)) => {
                let acme = Acme::new(settings, store, current, challenges, leadership);
                acme.load().await?;
                acme.run().boxed()
            }
            _ => async {}.boxed(),
        })
    }
}
