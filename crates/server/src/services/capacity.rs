//! Whether there is room for one more match. Matches under way are never turned away.

use std::sync::Arc;

use crate::domain::{Account, Code, Entrant, MatchId, PlayerId, Result, SignedIn};
use crate::rooms::{BotGames, RoomRegistry};
use crate::store::Store;
use crate::support::ClientAddress;

pub struct CapacitySettings {
    pub max_matches_per_player: u32,
    pub max_rooms: u32,
}

pub struct Capacity {
    settings: CapacitySettings,
    store: Store,
    registry: Arc<RoomRegistry>,
    bot_games: Arc<BotGames>,
}

impl Capacity {
    pub fn new(
        settings: CapacitySettings,
        store: Store,
        registry: Arc<RoomRegistry>,
        bot_games: Arc<BotGames>,
    ) -> Self {
        Self { settings, store, registry, bot_games }
    }

    /// The player, ready to sit down in a new match or in `joining`, if they may have one more.
    pub async fn admit(&self, me: &SignedIn, joining: Option<MatchId>) -> Result<Entrant> {
        if joining.is_none() {
            self.check_rooms()?;
        }
        let most = self.settings.max_matches_per_player;
        if self.store.count_open_seats(me.id(), joining).await? >= most {
            return Err(
                Code::NotAllowed.because(format!("you have {most} unfinished matches; finish or abort one first"))
            );
        }
        self.admit_unchecked(&me.account).await
    }

    /// As [`Self::admit`], for an organiser's match, to which no limit applies.
    pub async fn admit_unchecked(&self, account: &Account) -> Result<Entrant> {
        Ok(Entrant {
            profile: account.profile.clone(),
            ratings: self.store.ratings(account.profile.id).await?,
            wanted_seat: None,
        })
    }

    pub fn check_rooms(&self) -> Result<()> {
        if self.registry.count() >= self.settings.max_rooms as usize {
            return Err(Code::Unavailable.because("the server holds as many matches as it can"));
        }
        Ok(())
    }

    pub fn check_bots(&self, player: PlayerId, address: Option<ClientAddress>) -> Result<()> {
        self.bot_games.admit(player, address).map(drop)
    }
}
