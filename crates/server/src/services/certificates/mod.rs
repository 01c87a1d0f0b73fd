//! The certificate for HTTPS: from the operator's files, or from an ACME authority.

mod acme;
mod acme_cache;
mod challenges;
mod current;
mod files;

pub use acme::{Acme, AcmeSettings};
pub use challenges::{Challenges, RemoteChallenges};
pub use current::CurrentCertificate;
pub use files::CertificateFiles;
