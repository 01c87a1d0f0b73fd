//! When a game's stream says that the opponent has gone, and that they are back.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::Instant;

/// Time to reload a page.
const BLINK: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Absence {
    /// Whether they have been connected since their last move. Someone who plays by requests alone never is.
    was_connected: bool,
    claim_at: Option<Instant>,
    /// When the next line is due.
    pub tell_at: Option<Instant>,
    is_told: bool,
}

impl Absence {
    /// `claim_in` is how long before a win can be claimed, unless they are connected.
    pub fn observe(&mut self, claim_in: Option<Duration>) {
        let now = Instant::now();
        let Some(left) = claim_in else {
            (self.was_connected, self.claim_at, self.tell_at) = (true, None, self.is_told.then_some(now));
            return;
        };
        let wait = match (self.is_told, self.was_connected) {
            (true, _) => left,
            (false, true) => left.min(BLINK),
            (false, false) => left / 2,
        };
        self.claim_at = Some(now + left);
        self.tell_at = self.tell_at.filter(|_| !self.is_told).or(Some(now + wait));
    }

    /// `allowed` is how long anyone may be away.
    pub fn opponent_moved(&mut self, allowed: Duration) -> Option<Value> {
        self.claim_at?;
        let was_told = std::mem::take(self).is_told;
        self.observe(Some(allowed));
        was_told.then(back)
    }

    /// A win can be claimed only on the opponent's turn, so it is said again then.
    pub fn player_moved(&mut self) {
        if self.is_told {
            self.tell_at.get_or_insert_with(Instant::now);
        }
    }

    /// The line that is due at `tell_at`.
    pub fn tell(&mut self) -> Value {
        let now = Instant::now();
        (self.is_told, self.tell_at) = (self.claim_at.is_some(), self.claim_at.filter(|&at| at > now));
        self.claim_at.map_or_else(back, |at| {
            json!({"type": "opponentGone", "gone": true, "claimWinInSeconds": (at - now).as_millis().div_ceil(1_000)})
        })
    }
}

fn back() -> Value {
    json!({"type": "opponentGone", "gone": false})
}
