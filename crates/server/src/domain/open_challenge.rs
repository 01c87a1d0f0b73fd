//! A match that a player has opened for two others. Its maker has no seat, so its tag says whose it is.

use super::ids::PlayerId;

/// How such a tag begins.
pub const OPEN_CHALLENGE: &str = "open challenge by ";

pub fn open_challenge_tag(player: PlayerId) -> String {
    format!("{OPEN_CHALLENGE}{player}")
}
