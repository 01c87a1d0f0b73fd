//! Reading a database URL.

use super::options::OpenError;

pub fn is_sqlite(url: &str) -> bool {
    scheme_of(url) == "sqlite"
}

pub(super) fn scheme_of(url: &str) -> String {
    url.split_once(':').unwrap_or_default().0.to_ascii_lowercase()
}

/// The driver ignores what it does not know, and a misspelt `sslmode` would go unnoticed.
pub(super) fn check_parameters(url: &str, is_known: impl Fn(&str, &str) -> bool) -> Result<(), OpenError> {
    let (_, query) = url.split_once('?').unwrap_or_default();
    match form_urlencoded::parse(query.as_bytes()).find(|(name, value)| !is_known(name, value)) {
        Some((name, _)) => Err(OpenError::BadUrl(format!("its parameter {name:?} is not supported"))),
        None => Ok(()),
    }
}
