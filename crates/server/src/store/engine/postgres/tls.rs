//! What each `sslmode` checks of the database's certificate.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::SingleCertAndKey;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres::config::SslMode;
use x509_cert::Certificate;
use x509_cert::der::{Decode, Encode};

use super::parameters::Parameters;
use crate::support::{
    certificate_expiry, crypto_provider, read_certificates, read_certified_key, root_store, system_certificates,
};

pub struct TlsSettings {
    pub mode: SslMode,
    pub second_mode: Option<SslMode>,
    pub config: ClientConfig,
}

#[derive(Debug)]
struct Verifier {
    /// With none, any certificate will do.
    roots: Option<RootCertStore>,
    /// Those of `sslrootcert`. A self-signed certificate may stand there for itself.
    listed: Vec<CertificateDer<'static>>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

/// Takes the parameters that concern TLS out of `parameters`. Over a Unix socket, they mean nothing.
pub fn take_tls_settings(parameters: &mut Parameters, is_local: bool) -> Result<TlsSettings, String> {
    let [mode, root, certificate, key] =
        ["sslmode", "sslrootcert", "sslcert", "sslkey"].map(|name| parameters.remove(name));
    let is_system = root.as_deref() == Some("system");
    let name = mode.map_or((if is_system { "verify-full" } else { "prefer" }).to_owned(), |mode| mode.to_lowercase());
    let (mode, second_mode) = match &*name {
        "disable" => (SslMode::Disable, None),
        "allow" | "prefer" | "require" | "verify-ca" | "verify-full" if is_local => (SslMode::Disable, None),
        "allow" => (SslMode::Disable, Some(SslMode::Prefer)),
        "prefer" => (SslMode::Prefer, Some(SslMode::Disable)),
        "require" | "verify-ca" | "verify-full" => (SslMode::Require, None),
        _ => return Err("sslmode must be disable, allow, prefer, require, verify-ca or verify-full".to_owned()),
    };
    let uses_tls = mode != SslMode::Disable || second_mode.is_some();
    let provider = crypto_provider();
    let (checks_name, algorithms) = (name == "verify-full", provider.signature_verification_algorithms);
    let mut verifier = Verifier { roots: None, listed: Vec::new(), checks_name, algorithms };
    let usual =
        |name| std::env::home_dir().map(|home| home.join(".postgresql").join(name)).filter(|file| file.exists());
    verifier.roots = match root.map(PathBuf::from).or_else(|| usual("root.crt")) {
        _ if !uses_tls => None,
        Some(_) if is_system && checks_name => Some(root_store(system_certificates())),
        Some(_) if is_system => return Err("sslrootcert=system needs sslmode=verify-full".to_owned()),
        Some(_) if let Some(list) = usual("root.crl") => {
            return Err(format!(
                "{list:?} lists revoked certificates, which is not supported; run as a user who has no such file"
            ));
        }
        Some(file) => {
            verifier.listed = read_certificates(&file).map_err(|error| format!("sslrootcert: {error}"))?;
            Some(root_store(verifier.listed.clone()))
        }
        None if checks_name => Some(RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() }),
        None if name == "verify-ca" => {
            let cause =
                "sslmode=verify-ca needs sslrootcert=FILE, as anyone can get a certificate from a public authority";
            return Err(format!("{cause}; or use sslmode=verify-full"));
        }
        None => None,
    };
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let builder =
        builder.map_err(|error| error.to_string())?.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
    let mut config = match (certificate.filter(|_| uses_tls), key.filter(|_| uses_tls)) {
        (Some(certificate), Some(key)) => {
            let own = read_certified_key(Path::new(&certificate), Path::new(&key));
            let own = own.map_err(|error| format!("sslcert and sslkey: {error}"))?;
            builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(own)))
        }
        (None, None) => builder.with_no_client_auth(),
        _ => return Err("sslcert and sslkey must be given together".to_owned()),
    };
    config.alpn_protocols = vec![b"postgresql".to_vec()];
    Ok(TlsSettings { mode, second_mode, config })
}

/// What an operator can do about a failed handshake.
pub fn advice(error: &Error) -> Option<&'static str> {
    let Error::InvalidCertificate(fault) = error else { return None };
    Some(match fault {
        CertificateError::UnknownIssuer | CertificateError::BadSignature => {
            "give the certificate of the authority that signed it as sslrootcert=FILE"
        }
        CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
            "connect by one of its subject alternative names, or use sslmode=verify-ca"
        }
        CertificateError::Expired | CertificateError::ExpiredContext { .. } => "renew it",
        _ => "to be verified, it must be an X.509 version 3 certificate for a server, so have it issued again",
    })
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let is_listed = self.listed.iter().any(|listed| listed == certificate)
            && certificate_expiry(certificate).is_some_and(|expiry| expiry > now.as_secs());
        if let Some(roots) = self.roots.as_ref().filter(|_| !is_listed) {
            let parsed = ParsedCertificate::try_from(certificate)?;
            verify_server_cert_signed_by_trust_anchor(&parsed, roots, intermediates, now, self.algorithms.all)?;
        }
        if self.checks_name {
            verify_server_name(&ParsedCertificate::try_from(certificate)?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    /// By the bare key, as rustls cannot read the version 1 certificates that `openssl x509 -req` makes.
    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key =
            Certificate::from_der(certificate).and_then(|read| read.tbs_certificate.subject_public_key_info.to_der());
        let key = key.map_err(|_| CertificateError::BadEncoding)?;
        crypto::verify_tls13_signature_with_raw_key(message, &key.into(), signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
