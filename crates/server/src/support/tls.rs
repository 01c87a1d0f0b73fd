//! What the server's uses of TLS share: certificates from files, and the cause of a failed handshake.

use std::error::Error;
use std::io;
use std::path::Path;
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use rustls::{InconsistentKeys, RootCertStore};
use x509_cert::Certificate;
use x509_cert::der::Decode;

#[expect(deprecated, reason = "the other provider needs more than a C compiler to build")]
pub fn crypto_provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// The certificates in a PEM file. An error names the file.
pub fn read_certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    let certificates = CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let some = certificates.and_then(|all| if all.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(all) });
    some.map_err(|error| describe(file, "certificate", &error))
}

/// A chain of certificates and its key, from their PEM files.
pub fn read_certified_key(chain: &Path, key: &Path) -> Result<CertifiedKey, String> {
    let certificates = read_certificates(chain)?;
    let private =
        PrivateKeyDer::from_pem_file(key).map_err(|error| describe(key, "unencrypted private key", &error))?;
    CertifiedKey::from_der(certificates, private, &crypto_provider()).map_err(|error| match error {
        rustls::Error::InconsistentKeys(InconsistentKeys::KeyMismatch) => {
            format!("{key:?} is not the key of the first certificate in {chain:?}")
        }
        rustls::Error::InvalidCertificate(_) => {
            format!("{chain:?} does not begin with a sound X.509 version 3 certificate")
        }
        _ => format!("{key:?} is not an RSA key of 2048 to 4096 bits, nor a P-256, P-384 or Ed25519 key"),
    })
}

fn describe(file: &Path, wanted: &str, error: &pem::Error) -> String {
    match error {
        pem::Error::Io(error) => format!("cannot read {file:?}: {error}"),
        _ => format!("{file:?} holds no {wanted} in PEM form"),
    }
}

/// The authorities that the operating system trusts.
pub fn system_certificates() -> Vec<CertificateDer<'static>> {
    rustls_native_certs::load_native_certs().certs
}

pub fn root_store(certificates: Vec<CertificateDer<'static>>) -> RootCertStore {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    roots
}

/// In seconds since 1970.
pub fn certificate_expiry(certificate: &CertificateDer<'_>) -> Option<u64> {
    Some(Certificate::from_der(certificate).ok()?.tbs_certificate.validity.not_after.to_unix_duration().as_secs())
}

/// The fault of TLS that caused an error, if one did.
pub fn tls_error_in<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a rustls::Error> {
    std::iter::successors(Some(error), |&error| error.source())
        .find_map(|error| error.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref())
}
