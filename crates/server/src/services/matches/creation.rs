//! Making a match: for a player, or for an organiser.

use std::sync::Arc;

use boardhall_core::{Catalogue, Seat};
use compact_str::CompactString;
use serde_json::{Map, Value};
use uuid::Uuid;

use crate::domain::{
    Code, Entrant, IdempotencyKey, LichessVariant, Made, MatchSetup, PlayerId, Profile, Result, SignedIn, Staff,
    Status, TimeControl, Viewer, Visibility, open_challenge_tag, quoted,
};
use crate::rooms::Rooms;
use crate::services::accounts::Accounts;
use crate::services::capacity::Capacity;
use crate::services::fair_play::FairPlay;
use crate::services::games::play_all;
use crate::services::idempotency::once;
use crate::services::lichess_listeners::LichessListeners;
use crate::services::limiter::Limiter;
use crate::services::meetings::Meetings;
use crate::store::{MatchFilter, Store};
use crate::support::{BlockingPool, ClientAddress, Payer, RateLimiter, TimeSource};
use crate::wire::MatchView;

const OPEN_CHALLENGES: u32 = 50;

/// The settings of a new match, as a client gave them.
#[derive(Default)]
pub struct MatchSettings {
    pub game: String,
    pub options: Value,
    /// Moves already played, to continue an earlier game.
    pub moves: Vec<CompactString>,
    pub clock: Option<TimeControl>,
    pub rated: bool,
    pub visibility: Visibility,
    pub waits_for_players: bool,
    pub metadata: Option<Map<String, Value>>,
    pub key: Option<IdempotencyKey>,
}

/// Where the creator sits, and who fills the other seats. With neither `invite` nor `bot_level`, anyone may.
pub struct Seating<'a> {
    pub seat: SeatChoice,
    /// An id or a name.
    pub invite: Option<&'a str>,
    pub bot_level: Option<u8>,
}

#[derive(Clone, Copy)]
pub enum SeatChoice {
    Number(u64),
    Random,
    /// Refused once the number of seats is known, so that the error can say what is allowed.
    Unreadable,
}

pub struct MatchCreation {
    pub catalogue: Catalogue,
    pub blocking: BlockingPool,
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub rooms: Rooms,
    pub accounts: Arc<Accounts>,
    pub capacity: Arc<Capacity>,
    pub limiter: Arc<Limiter>,
    pub listeners: Arc<LichessListeners>,
    pub meetings: Meetings,
    pub fair_play: FairPlay,
    pub invitation_rate: RateLimiter<PlayerId>,
}

impl MatchCreation {
    /// Makes a match, and seats its creator.
    pub async fn create(
        &self,
        me: &SignedIn,
        address: ClientAddress,
        settings: MatchSettings,
        seating: Seating<'_>,
    ) -> Result<Made<Arc<MatchView>>> {
        self.once(settings.key, self.seat_creator(me, address, settings, seating)).await
    }

    /// Makes an unlisted match with every seat free, for whoever is given its id.
    pub async fn open(&self, me: &SignedIn, address: ClientAddress, settings: MatchSettings) -> Result<Arc<MatchView>> {
        let settings = MatchSettings { visibility: Visibility::Unlisted, ..settings };
        let (mut setup, tag) = (self.check(settings, Payer::Address(address)).await?, open_challenge_tag(me.id()));
        setup.set_tag(&tag)?;
        self.capacity.check_rooms()?;
        let waiting =
            MatchFilter { status: Some(Status::Waiting), tag: Some(&tag), sees_all: true, ..MatchFilter::default() };
        if self.store.list_matches(&waiting, OPEN_CHALLENGES).await?.len() == OPEN_CHALLENGES as usize {
            return Err(Code::NotAllowed.because(format!("{OPEN_CHALLENGES} open challenges of yours are waiting")));
        }
        self.invitation_rate.spend(me.id())?;
        self.rooms.create(Uuid::now_v7(), &setup, &[], Some(address), false).await
    }

    /// Starts a match between `players`, each an id or a name, in seat order.
    pub async fn organise(
        &self,
        _: Staff,
        settings: MatchSettings,
        players: &[String],
        tag: Option<&str>,
    ) -> Result<Made<Arc<MatchView>>> {
        self.once(settings.key, self.seat_players(settings, players, tag)).await
    }

    async fn once(
        &self,
        key: Option<IdempotencyKey>,
        make: impl Future<Output = Result<Arc<MatchView>>>,
    ) -> Result<Made<Arc<MatchView>>> {
        once(&self.store, key, self.time.now().wall, make, |id| self.rooms.view(id, Viewer::Anonymous)).await
    }

    async fn seat_creator(
        &self,
        me: &SignedIn,
        address: ClientAddress,
        settings: MatchSettings,
        seating: Seating<'_>,
    ) -> Result<Arc<MatchView>> {
        let given_moves = settings.moves.len();
        let is_set_up = given_moves > 0 || ["position", "matrix"].iter().any(|name| !settings.options[name].is_null());
        let mut setup = self.check(settings, Payer::Address(address)).await?;
        if let Some(invitee) = seating.invite {
            setup.invitee = Some(self.check_invitation(me, invitee, &setup).await?);
        }
        let seat = seating.seat.pick(setup.seat_count())?;
        let mut entrants = vec![(seat, self.capacity.admit(me, None).await?)];
        if let Some(level) = seating.bot_level {
            if is_set_up {
                self.fair_play.check_chosen_position(me.id(), setup.game().name(), "a bot from a position").await?;
            }
            entrants.extend(setup.bots(level, seat)?);
            self.capacity.check_bots(me.id(), Some(address))?;
        }
        self.limiter.given_moves.spend_some(address, given_moves as f64)?;
        self.rooms.create(Uuid::now_v7(), &setup, &entrants, Some(address), false).await
    }

    async fn seat_players(
        &self,
        settings: MatchSettings,
        players: &[String],
        tag: Option<&str>,
    ) -> Result<Arc<MatchView>> {
        let mut setup = self.check(settings, Payer::Server).await?;
        tag.map(|tag| setup.set_tag(tag)).transpose()?;
        setup.organised = true;
        let seats = setup.seat_count();
        if players.len() != seats {
            return Err(
                Code::InvalidRequest.because(format!("players: the game has {seats} seats, not {}", players.len()))
            );
        }
        let mut entrants: Vec<(Seat, Entrant)> = Vec::new();
        for (seat, player) in (0..).zip(players) {
            let account = self.accounts.find(player).await?;
            if entrants.iter().any(|(_, seated)| seated.profile.id == account.profile.id) {
                return Err(Code::InvalidRequest.because(format!("players: {} is named twice", quoted(player))));
            }
            if account.banned {
                return Err(Code::NotAllowed.because(format!("players: {} is banned", quoted(player))));
            }
            entrants.push((seat, self.capacity.admit_unchecked(&account).await?));
        }
        self.rooms.create(Uuid::now_v7(), &setup, &entrants, None, false).await
    }

    async fn check(&self, settings: MatchSettings, payer: Payer) -> Result<MatchSetup> {
        let MatchSettings { game, options, moves, clock, rated, visibility, waits_for_players, metadata, key } =
            settings;
        let mut setup = MatchSetup::new(&self.catalogue, &game, &options, rand::random())?;
        if !moves.is_empty() {
            setup = play_all(&self.blocking, payer, setup, moves, MatchSetup::play_next).await?;
        }
        setup.set_rated(rated)?;
        setup.set_clock(clock)?;
        if let Some(metadata) = metadata {
            self.store.require_current_peers("metadata")?;
            setup.set_metadata(&metadata)?;
        }
        (setup.visibility, setup.waits_for_players, setup.key) = (visibility, waits_for_players, key);
        Ok(setup)
    }

    async fn check_invitation(&self, me: &SignedIn, invitee: &str, setup: &MatchSetup) -> Result<Profile> {
        let account = self.accounts.find(invitee).await?;
        let invitee = &account.profile;
        if account.banned {
            return Err(Code::NotAllowed.because("invite: that player cannot play here"));
        }
        if invitee.id == me.id() {
            return Err(Code::InvalidRequest.because("invite: you cannot invite yourself"));
        }
        self.meetings.check_invitation(&me.account, &account).await?;
        // Someone who listens with a Lichess client would never see an invitation to a game that it cannot play.
        if let Err(error) = LichessVariant::of(setup.game().name(), &setup.game().options())
            && self.listeners.is_listening(invitee.id).await
        {
            return Err(error
                .code
                .because(format!("invite: {} plays through the Lichess Bot API, and {error}", invitee.name)));
        }
        self.invitation_rate.spend(me.id())?;
        Ok(invitee.clone())
    }
}

impl SeatChoice {
    fn pick(self, seats: usize) -> Result<Seat> {
        match self {
            Self::Number(seat) if seat < seats as u64 => Ok(seat as Seat),
            Self::Random => Ok(rand::random_range(0..seats) as Seat),
            _ => {
                Err(Code::InvalidRequest
                    .because(format!("seat: expected a number from 0 to {}, or \"random\"", seats - 1)))
            }
        }
    }
}
