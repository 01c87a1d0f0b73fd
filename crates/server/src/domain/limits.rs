//! Fixed bounds on what a match or an account can hold.

pub const NAME_CHARS: usize = 32;
pub const CHAT_CHARS: usize = 500;
pub const TAG_CHARS: usize = 100;
pub const LABEL_CHARS: usize = 60;
pub const METADATA_BYTES: usize = 2_048;
pub const MOVES_PER_MATCH: usize = 3_000;
/// Signing in past this many revokes the oldest.
pub const TOKENS_PER_PLAYER: u32 = 20;
