//! Certificates for `localhost`, and a client that trusts nothing else.

use std::fs;
use std::path::{Path, PathBuf};

use rcgen::{CertifiedKey, generate_simple_self_signed};
use reqwest::redirect::Policy;
use reqwest::{Certificate, Client};
use tempfile::TempDir;

pub struct Certified {
    folder: TempDir,
}

impl Certified {
    pub fn new() -> Self {
        let certified = Self { folder: TempDir::new().unwrap() };
        certified.renew();
        certified
    }

    pub fn renew(&self) {
        let CertifiedKey { cert, key_pair } = generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        fs::write(self.certificate(), cert.pem()).unwrap();
        fs::write(self.key(), key_pair.serialize_pem()).unwrap();
    }

    pub fn certificate(&self) -> String {
        self.file("certificate.pem").display().to_string()
    }

    pub fn key(&self) -> String {
        self.file("key.pem").display().to_string()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// It trusts the certificate as it is now.
    pub fn client(&self) -> Client {
        client_trusting(&fs::read(Path::new(&self.certificate())).unwrap())
    }
}

/// It follows no redirect, and makes a new connection for each request.
pub fn client_trusting(authority: &[u8]) -> Client {
    let client = Client::builder()
        .tls_built_in_root_certs(false)
        .add_root_certificate(Certificate::from_pem(authority).unwrap());
    client.no_proxy().redirect(Policy::none()).pool_max_idle_per_host(0).tls_info(true).build().unwrap()
}
