//! Those whose chat a connection is not sent, because of a block either way.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use crate::domain::PlayerId;
use crate::wire::SharedFrame;

#[derive(Clone)]
pub struct Avoided {
    pub players: Arc<HashSet<PlayerId>>,
    /// When the read of them began, so that a slow one never replaces a later one.
    pub read_at: Instant,
}

impl Avoided {
    /// What is left of a frame without their messages.
    pub fn filter(&self, frame: SharedFrame) -> Option<SharedFrame> {
        let is_hidden = |player| self.players.contains(&player);
        match frame.value().filter(|value| value.has_chat_by(is_hidden)) {
            Some(value) => value.clone().without_chat_by(is_hidden).map(SharedFrame::from),
            None => Some(frame),
        }
    }
}
