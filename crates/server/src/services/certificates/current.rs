//! The certificate that new connections are shown.

use std::sync::Arc;

use parking_lot::RwLock;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use crate::support::certificate_expiry;

#[derive(Debug, Default)]
pub struct CurrentCertificate(RwLock<Option<Arc<CertifiedKey>>>);

impl CurrentCertificate {
    pub fn is_missing(&self) -> bool {
        self.0.read().is_none()
    }

    /// In seconds since 1970.
    pub fn expiry(&self) -> Option<u64> {
        certificate_expiry(self.0.read().as_ref()?.cert.first()?)
    }

    pub(super) fn set(&self, certificate: CertifiedKey) {
        let certificate = Arc::new(certificate);
        let earlier = self.0.write().replace(certificate.clone());
        if earlier.is_none_or(|earlier| earlier.cert != certificate.cert) {
            let expiry = self.expiry().and_then(|seconds| jiff::Timestamp::from_second(seconds as i64).ok());
            let expires = expiry.map(tracing::field::display);
            if expiry.is_some_and(|at| at < jiff::Timestamp::now()) {
                tracing::warn!(expires, "the certificate for HTTPS has expired, and browsers will refuse it");
            } else {
                tracing::info!(expires, "serving HTTPS with a new certificate");
            }
        }
    }
}

impl ResolvesServerCert for CurrentCertificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        self.0.read().clone()
    }
}
