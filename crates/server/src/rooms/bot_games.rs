//! Counts the games that keep the built-in bots busy: in all, for each player, and for each address.

use std::time::Duration;

use crate::domain::{Code, Error, PlayerId, Result};
use crate::support::{ClientAddress, Permit, Quota};

pub struct BotGames {
    pub total: Quota<()>,
    pub by_player: Quota<PlayerId>,
    /// Games that have been loaded again have no address, and share one count.
    pub by_address: Quota<Option<ClientAddress>>,
}

/// One game's place in the counts, given back when this is dropped.
pub struct BotGamePermit {
    _permits: (Permit<()>, Permit<PlayerId>, Permit<Option<ClientAddress>>),
}

impl BotGames {
    /// A game that has begun plays on even if this fails. It is then not counted, so it keeps nobody else out.
    pub fn admit(&self, player: PlayerId, address: Option<ClientAddress>) -> Result<BotGamePermit> {
        if self.total.most() == 0 {
            return Err(Code::NotAllowed.because("bot_level: this server has no built-in bots"));
        }
        let too_many =
            |whose| Error::rate_limited(&format!("games against the computer at once {whose}"), IDLE_BOT_GAME);
        let own = self.by_player.take(player, 1).ok_or_else(|| too_many("for you"))?;
        let nearby = self.by_address.take(address, 1).ok_or_else(|| too_many("from this address"))?;
        let full = || Code::Unavailable.because("the built-in bots are playing as many games as they can");
        Ok(BotGamePermit { _permits: (self.total.take((), 1).ok_or_else(full)?, own, nearby) })
    }
}

/// A game in which nothing has happened for this long does not count.
pub const IDLE_BOT_GAME: Duration = Duration::from_secs(10);
