//! Short texts that organisers write: a club's name, a group's, or a player's real one.

use unicode_normalization::UnicodeNormalization;

use super::error::{Code, Result};
use super::limits::LABEL_CHARS;
use super::names;

/// The text as it will be stored. It may be empty.
pub fn clean_line(field: &str, typed: &str) -> Result<String> {
    let text: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    if text.chars().count() > LABEL_CHARS || typed.trim().contains(char::is_control) {
        return Err(
            Code::InvalidRequest.because(format!("{field}: it has at most {LABEL_CHARS} characters, on one line"))
        );
    }
    Ok(text)
}

/// The same for every way of writing one group's name, so that `7b` finds `7B`.
pub fn group_key(name: &str) -> String {
    names::fold(&name.split_whitespace().collect::<Vec<_>>().join(" "))
}
