//! A match that Lichess clients can play.

use std::sync::Arc;
use std::time::Duration;

use boardhall_core::Seat;

use crate::domain::{Code, LichessVariant, MatchId, OPEN_CHALLENGE, PlayerId, Result, Status, Viewer};
use crate::services::MatchPlay;
use crate::wire::{MatchView, Moved, PlayerRef, SeatedPlayer};

pub const LONGEST_POLL: Duration = Duration::from_secs(600);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// It has two seats: White's, then Black's.
pub struct Game {
    pub view: Arc<MatchView>,
    pub variant: LichessVariant,
}

impl Game {
    pub fn new(view: Arc<MatchView>) -> Result<Self> {
        let options = serde_json::from_str(view.item.options.get()).unwrap_or_default();
        let variant =
            LichessVariant::of(&view.item.game, &options).map_err(|error| Code::NotFound.because(error.detail))?;
        Ok(Self { view, variant })
    }

    /// Looks at a match without counting as being at the board.
    pub async fn read(play: &MatchPlay, id: MatchId) -> Result<Self> {
        Self::new(play.view(Viewer::Anonymous, id).await?)
    }

    /// Brings up to date what a move changes and Lichess clients are told of.
    pub fn apply(&mut self, moved: &Moved) {
        let view = Arc::make_mut(&mut self.view);
        view.seq = moved.seq;
        view.moves.push(moved.played.clone());
        view.position = moved.position.clone();
        view.offers = moved.offers.clone();
        view.item.clock = moved.clock.clone();
        view.item.result = moved.result.clone();
    }

    pub fn seat_of(&self, player: PlayerId) -> Result<Seat> {
        let seat = (0..2).find(|&seat| self.player_in(seat).is_some_and(|seated| seated.id == player));
        seat.ok_or_else(|| Code::NotFound.because("you are not in this game"))
    }

    pub fn player_in(&self, seat: Seat) -> Option<&SeatedPlayer> {
        self.view.item.seats.get(usize::from(seat))?.player.as_ref()
    }

    /// The challenger's seat, the challenger and the invitee, if this is or was an unaccepted invitation.
    pub fn challenge(&self) -> Option<(Seat, &SeatedPlayer, &PlayerRef)> {
        let invitee = self.view.item.seats.iter().find_map(|seat| seat.invited.as_ref())?;
        (0..2).find_map(|seat| Some((seat, self.player_in(seat)?, invitee)))
    }

    pub fn is_open_challenge(&self) -> bool {
        let item = &self.view.item;
        item.status == Status::Waiting && item.tag.as_ref().is_some_and(|tag| tag.starts_with(OPEN_CHALLENGE))
    }

    /// Whether it is being played against a clock of at most three hours.
    pub fn is_live(&self) -> bool {
        let clock = self.view.item.clock.as_ref();
        self.view.item.status == Status::InProgress && clock.is_some_and(|clock| clock.control().is_real_time())
    }

    pub fn is_connected(&self, seat: Seat) -> bool {
        self.view.item.seats.get(usize::from(seat)).is_some_and(|seat| seat.connected)
    }

    /// The match as soon as its `seq` is past `after`, or as it is when `wait` runs out. It outlasts any outage.
    pub async fn next_change(play: &MatchPlay, id: MatchId, after: u32, wait: Duration) -> Result<Self> {
        loop {
            match play.poll(Viewer::Anonymous, id, after, wait).await {
                Err(error) if error.code == Code::Unavailable => tokio::time::sleep(PAUSE_AFTER_FAILURE).await,
                polled => return Self::new(polled?),
            }
        }
    }

    pub fn has_started(&self) -> bool {
        self.view.item.started_at.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.view.item.status.is_over() || self.view.item.result.is_some()
    }
}
