//! Keeps an ACME account and its certificate in the database, where every node finds them.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use rustls_acme::{AccountCache, CertCache};
use tokio::time::sleep;

use super::current::CurrentCertificate;
use crate::domain::{Error, Result};
use crate::store::Store;
use crate::support::crypto_provider;

const RETRY_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct AcmeCache {
    pub store: Store,
    pub current: Arc<CurrentCertificate>,
}

impl AcmeCache {
    /// After a change of names, the last certificate still serves those that it has until the next one comes.
    pub async fn load_latest(&self, directory: &str) -> Result<()> {
        self.store.certificate(&latest_name(directory)).await?.inspect(|pem| self.serve(pem));
        Ok(())
    }

    /// `pem` is a key, and then its chain.
    fn serve(&self, pem: &[u8]) {
        let chain = CertificateDer::pem_slice_iter(pem).flatten().collect();
        let key = PrivateKeyDer::from_pem_slice(pem).ok();
        if let Some(certificate) = key.and_then(|key| CertifiedKey::from_der(chain, key, &crypto_provider()).ok()) {
            self.current.set(certificate);
        }
    }
}

fn latest_name(directory: &str) -> String {
    format!("latest certificate from {directory}")
}

fn name(kind: &str, subjects: &[String], directory: &str) -> String {
    format!("{kind} for {} from {directory}", subjects.join(","))
}

#[async_trait]
impl CertCache for AcmeCache {
    type EC = Error;

    async fn load_cert(&self, domains: &[String], directory: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.store.certificate(&name("certificate", domains, directory)).await?.inspect(|pem| self.serve(pem)))
    }

    /// It outlasts an outage, as an authority gives only a few certificates a week.
    async fn store_cert(&self, domains: &[String], directory: &str, pem: &[u8]) -> Result<()> {
        for name in [name("certificate", domains, directory), latest_name(directory)] {
            while self.store.save_certificate(name.clone(), pem.to_vec()).await.is_err() {
                sleep(RETRY_EVERY).await;
            }
        }
        self.serve(pem);
        Ok(())
    }
}

#[async_trait]
impl AccountCache for AcmeCache {
    type EA = Error;

    async fn load_account(&self, contacts: &[String], directory: &str) -> Result<Option<Vec<u8>>> {
        self.store.certificate(&name("account", contacts, directory)).await
    }

    async fn store_account(&self, contacts: &[String], directory: &str, key: &[u8]) -> Result<()> {
        self.store.save_certificate(name("account", contacts, directory), key.to_vec()).await
    }
}
