//! Secrets, and their `_FILE` form, as Docker, Kubernetes and systemd supply it.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use encoding_rs::UTF_8;

use crate::domain::Result;

const MAX_BYTES: u64 = 64 * 1024;

/// Text that never shows in a log or in `--help`.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl FromStr for Secret {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        // Quotes around nothing, which `docker --env-file` keeps, must not become a token that anyone can guess.
        Ok(Self(Some(text.trim()).filter(|text| !matches!(*text, "\"\"" | "''")).unwrap_or_default().to_owned()))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[secret]")
    }
}

/// An empty value, as from `--admin-token "$UNSET"`, counts as not given.
pub fn non_empty(secret: &Option<Secret>) -> Option<&str> {
    secret.as_ref().map(Secret::expose).filter(|text| !text.is_empty())
}

fn warn_if_quoted(flag: &str, secret: &Option<Secret>) {
    let is_quoted = |text: &str| ['"', '\''].into_iter().any(|quote| text.starts_with(quote) && text.ends_with(quote));
    if non_empty(secret).is_some_and(is_quoted) {
        tracing::warn!("--{flag} is wrapped in quotes, which count as part of it; remove them if that is not meant");
    }
}

/// Fills `secret`, the value of `--{flag}`, from the file that `--{flag}-file` names, if it names one.
///
/// An empty name counts as not given. That is why `file` is no `PathBuf`, which clap refuses to leave empty.
pub fn fill_secret(flag: &str, secret: &mut Option<Secret>, file: &Option<OsString>) -> Result<(), String> {
    let Some(path) = file.as_ref().filter(|path| !path.is_empty()).map(Path::new) else {
        warn_if_quoted(flag, secret);
        return Ok(());
    };
    if non_empty(secret).is_some() {
        let variable = format!("BOARDHALL_{}", flag.to_uppercase().replace('-', "_"));
        return Err(format!("give --{flag} ({variable}) or --{flag}-file ({variable}_FILE), not both"));
    }
    *secret = Some(read(path).map_err(|cause| format!("--{flag}-file {path:?}: {cause}"))?);
    warn_if_quoted(flag, secret);
    Ok(())
}

fn read(path: &Path) -> Result<Secret, String> {
    let mut bytes = Vec::new();
    let length = File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read the file: {error}"))?;
    if length as u64 > MAX_BYTES {
        return Err(format!("the file is over {} KiB, too long for a secret", MAX_BYTES / 1024));
    }
    // Follows a byte order mark, so the UTF-16 that Windows PowerShell writes is read too.
    let (text, _, is_malformed) = UTF_8.decode(&bytes);
    let Ok(secret) = text.parse::<Secret>();
    match secret.expose() {
        "" => Err("the file is empty".into()),
        text if is_malformed || text.contains(char::is_control) => Err("the file must hold one line of text".into()),
        _ => Ok(secret),
    }
}
