//! The parts of a match, and of its frames, that Lichess clients are told of.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::variant::Variant;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::record::{AbortReason, Channel, MatchId, PlayerId, Reason, Status};
use crate::room::{Request, Viewer};

/// A match that Lichess clients can play, so it has two seats: White's, then Black's.
pub struct Game {
    pub view: View,
    pub variant: Variant,
}

#[derive(Deserialize)]
pub struct View {
    pub id: MatchId,
    game: String,
    options: Value,
    pub rated: bool,
    pub status: Status,
    pub created_at: String,
    pub started_at: Option<String>,
    pub seats: Vec<Seat>,
    pub aborted: Option<Aborted>,
    pub start_position: String,
    pub moves: Vec<Move>,
    #[serde(flatten)]
    pub now: Progress,
}

/// What every move brings up to date.
#[derive(Deserialize)]
pub struct Progress {
    pub seq: u32,
    pub position: String,
    pub turn: Option<usize>,
    pub clock: Option<Clock>,
    pub offers: Offers,
    pub result: Option<Outcome>,
}

#[derive(Deserialize)]
pub struct Seat {
    pub player: Option<Person>,
    pub invited: Option<Person>,
}

#[derive(Deserialize)]
pub struct Person {
    pub id: PlayerId,
    pub name: String,
    #[serde(default)]
    pub bot: bool,
    pub bot_level: Option<u8>,
    pub rating: Option<i32>,
}

#[derive(Deserialize)]
pub struct Move {
    pub seat: usize,
    #[serde(rename = "move")]
    pub uci: String,
    pub notation: String,
}

#[derive(Deserialize)]
pub struct Clock {
    pub initial_ms: i64,
    pub increment_ms: i64,
    pub remaining_ms: Vec<i64>,
}

#[derive(Deserialize)]
pub struct Offers {
    pub draw: Vec<usize>,
    pub takeback: Vec<usize>,
}

#[derive(Deserialize)]
pub struct Outcome {
    pub winner: Option<usize>,
    pub reason: Reason,
}

#[derive(Deserialize)]
pub struct Aborted {
    pub reason: AbortReason,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Frame {
    #[serde(alias = "updated")]
    Snapshot {
        #[serde(rename = "match")]
        view: Box<View>,
    },
    Moved {
        #[serde(flatten)]
        played: Move,
        #[serde(flatten)]
        now: Progress,
    },
    Chat {
        channel: Channel,
        player: Person,
        text: String,
    },
    Invited {
        match_id: MatchId,
    },
    MatchStarted {
        match_id: MatchId,
    },
    #[serde(other)]
    Other,
}

impl Game {
    pub fn new(view: View) -> Result<Self> {
        let variant = Variant::of(&view.game, &view.options).map_err(|error| Code::NotFound.because(error.detail))?;
        Ok(Self { view, variant })
    }

    pub fn parse(view: &str) -> Result<Self> {
        Self::new(serde_json::from_str(view).map_err(|_| Error::interrupted())?)
    }

    /// Looks at a match without counting as being at the board.
    pub async fn read(app: &Arc<App>, id: MatchId) -> Result<Self> {
        Self::parse(&app.hall.ask(id, Request::View(Viewer::Anonymous)).await?)
    }

    pub fn seat_of(&self, player: PlayerId) -> Result<usize> {
        let is_theirs = |seat: &Seat| seat.player.as_ref().is_some_and(|seated| seated.id == player);
        self.view.seats.iter().position(is_theirs).ok_or_else(|| Code::NotFound.because("you are not in this game"))
    }

    pub fn player_in(&self, seat: usize) -> Option<&Person> {
        self.view.seats.get(seat)?.player.as_ref()
    }

    /// The challenger's seat, the challenger and the invitee, if this is or was an unaccepted invitation.
    pub fn challenge(&self) -> Option<(usize, &Person, &Person)> {
        let invitee = self.view.seats.iter().find_map(|seat| seat.invited.as_ref())?;
        (0..2).find_map(|seat| Some((seat, self.player_in(seat)?, invitee)))
    }

    pub fn has_started(&self) -> bool {
        self.view.started_at.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.view.status.is_over() || self.view.now.result.is_some()
    }
}
