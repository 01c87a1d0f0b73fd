//! What this command reads of a match. It is not the server's own type, so that a later server may add to its replies.

use compact_str::CompactString;
use serde::Deserialize;
use serde_json::Value;
use tokio::time::Instant;
use uuid::Uuid;

use crate::domain::TimeControl;

#[derive(Deserialize)]
pub struct Match {
    pub id: Uuid,
    pub seq: u32,
    pub game: String,
    pub options: Value,
    pub status: String,
    pub seats: Vec<Seat>,
    pub clock: Option<Clock>,
    pub start_position: String,
    pub position: String,
    pub turn: Option<u8>,
    pub board: Vec<Vec<Option<char>>>,
    pub legal_moves: Vec<CompactString>,
    pub moves: Vec<Move>,
    pub offers: Offers,
    pub result: Option<Outcome>,
    pub rematch_id: Option<Uuid>,
    #[serde(skip, default = "Instant::now")]
    pub received_at: Instant,
}

#[derive(Deserialize)]
pub struct Seat {
    pub player: Option<Person>,
    pub out: bool,
}

#[derive(Deserialize)]
pub struct Person {
    pub id: Uuid,
    pub name: String,
    pub bot: bool,
}

#[derive(Deserialize)]
pub struct Clock {
    pub initial_ms: i64,
    pub increment_ms: i64,
    #[serde(default)]
    pub remaining_ms: Vec<i64>,
    pub first_move_in_ms: Option<i64>,
}

#[derive(Deserialize)]
pub struct Move {
    #[serde(rename = "move")]
    pub text: CompactString,
}

#[derive(Deserialize)]
pub struct Offers {
    pub draw: Vec<u8>,
    pub takeback: Vec<u8>,
    pub rematch: Vec<u8>,
}

#[derive(Deserialize)]
pub struct Outcome {
    pub scores: Vec<i8>,
    pub reason: String,
    pub cause: Option<String>,
}

impl Match {
    pub fn seat_of(&self, player: Uuid) -> Option<u8> {
        (0..).zip(&self.seats).find_map(|(number, seat)| (seat.player.as_ref()?.id == player).then_some(number))
    }

    pub fn opponents(&self, player: Uuid) -> impl Iterator<Item = &Person> {
        self.seats.iter().filter_map(|seat| seat.player.as_ref()).filter(move |person| person.id != player)
    }

    pub fn is_in_progress(&self) -> bool {
        self.status == "in_progress"
    }

    pub fn is_over_for(&self, seat: u8) -> bool {
        self.status != "waiting" && !self.is_in_progress() || self.seats[usize::from(seat)].out
    }

    pub fn real_time_clock(&self) -> Option<&Clock> {
        let control = |clock: &Clock| TimeControl { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms };
        self.clock.as_ref().filter(|clock| control(clock).is_real_time())
    }

    /// How it ended for a seat, in words.
    pub fn ending_for(&self, seat: u8) -> String {
        let Some(Outcome { scores, reason, cause }) = &self.result else {
            return if self.is_in_progress() { "out" } else { "aborted" }.to_owned();
        };
        let verb = match scores.get(usize::from(seat)) {
            Some(1) => "won",
            Some(0) => "drawn",
            _ => "lost",
        };
        format!("{verb} ({})", cause.as_ref().unwrap_or(reason))
    }
}
