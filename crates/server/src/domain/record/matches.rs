//! A match as it is stored.

use boardhall_core::{Played, Seat};
use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::bot::BuiltInBot;
use super::clock::{Clock, ClockUpdate};
use super::ending::{Ending, Verdict};
use super::offers::Offers;
use crate::domain::ids::{MatchId, PlayerId};
use crate::domain::time::{DAY_MS, PlayTime, Timestamp};

/// The version of the JSON in a match's row.
pub const RECORD_FORMAT: u8 = 1;

const LONGEST_WAIT_MS: i64 = 7 * DAY_MS;
const LONGEST_IDLE_MS: i64 = 90 * DAY_MS;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MatchRecord {
    pub id: MatchId,
    pub summary: Summary,
    pub moves: Vec<MoveRecord>,
}

/// Everything but the moves, so that lists need not read those.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub format: u8,
    pub game: CompactString,
    /// Complete, so that they give the same start whenever they are read.
    pub options: Box<RawValue>,
    pub start_position: CompactString,
    /// How many of the first moves were given at creation, rather than played.
    #[serde(default)]
    pub given: u32,
    /// The rating that is shown beside the players, and changed if `rated`.
    pub pool: CompactString,
    pub rated: bool,
    pub visibility: Visibility,
    /// An admin seated the players, so they cannot abort.
    #[serde(default)]
    pub organised: bool,
    /// With every seat taken, it still starts only once all its players are at the board.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub waits_for_players: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<CompactString>,
    /// A JSON object of its creator's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Box<RawValue>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Box<TournamentBoard>>,
    pub seats: Vec<SeatRecord>,
    /// The number of changes so far.
    pub seq: u32,
    pub created_at: Timestamp,
    pub started_at: Option<Timestamp>,
    /// When the match was made, or the present turn began.
    pub active_at: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// Absent until the first offer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offers: Option<Box<Offers>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rematch_id: Option<MatchId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Box<Ending>>,
    /// When an organiser struck its result out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub voided_at: Option<Timestamp>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatRecord {
    pub side: CompactString,
    pub occupant: Option<Occupant>,
    /// Whom a free seat is kept for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invited: Option<PlayerId>,
    /// The number of moves that had been played when this seat left the others to play on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_at: Option<u32>,
    /// Absent for a player who took a free seat, or was given one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held_as: Option<HeldAs>,
}

/// Where in a tournament a match is played. Rounds and boards count from 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TournamentBoard {
    pub tournament: Uuid,
    pub round: u32,
    pub board: u32,
}

/// How a player came by a seat, where that matters to leaving it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HeldAs {
    Creator,
    Invitee,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Occupant {
    pub player: PlayerId,
    /// On sitting down; once a rated match has ended, just before its result counted.
    pub rating: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating_after: Option<i32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MoveRecord {
    pub seat: Seat,
    #[serde(rename = "move")]
    pub text: CompactString,
    /// Kept only where it differs from the move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notation: Option<CompactString>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub captured: Option<char>,
    /// What the mover had left afterwards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<i64>,
}

/// A move that does not end its match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JournalEntry {
    #[serde(rename = "match")]
    pub match_id: MatchId,
    pub seq: u32,
    pub at: Timestamp,
    pub played: MoveRecord,
    #[serde(rename = "press", default, skip_serializing_if = "Option::is_none")]
    pub clock_update: Option<ClockUpdate>,
}

/// A change to the offers, with the takeback that they agree on, if any.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Amendment {
    #[serde(rename = "match")]
    pub match_id: MatchId,
    pub seq: u32,
    pub offers: Box<Offers>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub takeback: Option<Takeback>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Takeback {
    pub at: Timestamp,
    /// How many moves are left.
    pub plies: u32,
    pub clock: Option<Clock>,
}

/// A line of the journal. Every other change rewrites the match's row.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum JournalLine {
    Move(JournalEntry),
    Amendment(Box<Amendment>),
}

impl JournalLine {
    /// Quicker than serde's own way with an untagged enum, as nearly every line is a move.
    pub fn parse(line: &str) -> serde_json::Result<Self> {
        serde_json::from_str(line).map(Self::Move).or_else(|_| serde_json::from_str(line).map(Self::Amendment))
    }

    /// Its match, and that match's `seq` afterwards.
    pub fn place(&self) -> (MatchId, u32) {
        match self {
            Self::Move(entry) => (entry.match_id, entry.seq),
            Self::Amendment(amendment) => (amendment.match_id, amendment.seq),
        }
    }
}

/// Who finds a match in lists: everyone, or only its players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    #[default]
    Public,
    Unlisted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    InProgress,
    Completed,
    Aborted,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::InProgress => "in_progress",
            Self::Completed => "completed",
            Self::Aborted => "aborted",
        }
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Completed | Self::Aborted)
    }
}

impl MatchRecord {
    pub fn has_moved(&self, seat: Seat) -> bool {
        self.moves.iter().skip(self.summary.given as usize).any(|played| played.seat == seat)
    }

    /// Even without a clock, a tournament limits the wait for each player's first move.
    pub fn awaits_untimed_first_move(&self) -> bool {
        let summary = &self.summary;
        summary.tournament.is_some()
            && summary.clock.is_none()
            && summary.status() == Status::InProgress
            && self.moves.len() < 2
    }

    /// Applies a move. It needs no rules, so a live room and recovery cannot disagree.
    pub fn apply(&mut self, entry: JournalEntry) {
        self.summary.seq = entry.seq;
        self.summary.active_at = entry.at;
        if let (Some(clock), Some(update)) = (&mut self.summary.clock, entry.clock_update)
            && let Some(mover) = clock.seats.get_mut(usize::from(entry.played.seat))
        {
            *mover = update.mover;
            clock.running = update.next;
        }
        if let Some(offers) = &mut self.summary.offers {
            offers.lapse_on_move(entry.played.seat);
        }
        self.moves.push(entry.played);
    }

    pub fn amend(&mut self, amendment: Amendment) {
        self.summary.seq = amendment.seq;
        self.summary.offers = Some(amendment.offers);
        if let Some(Takeback { at, plies, clock }) = amendment.takeback {
            (self.summary.active_at, self.summary.clock) = (at, clock);
            self.moves.truncate(plies as usize);
            for seat in &mut self.summary.seats {
                seat.out_at = seat.out_at.map(|ply| ply.min(plies));
            }
        }
    }

    pub fn apply_line(&mut self, line: JournalLine) {
        match line {
            JournalLine::Move(entry) => self.apply(entry),
            JournalLine::Amendment(amendment) => self.amend(*amendment),
        }
    }
}

impl Summary {
    pub fn status(&self) -> Status {
        match self.verdict() {
            Some(Verdict::Completed { .. }) => Status::Completed,
            Some(Verdict::Aborted { .. }) => Status::Aborted,
            None if self.started_at.is_some() => Status::InProgress,
            None => Status::Waiting,
        }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.ending.as_ref().map(|ending| &ending.verdict)
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.numbered_seats().find(|(_, seat)| seat.player() == Some(player)).map(|(number, _)| number)
    }

    /// A player's rating before this match.
    pub fn rating_of(&self, player: PlayerId) -> Option<i32> {
        Some(self.seats[usize::from(self.seat_of(player)?)].occupant?.rating)
    }

    pub fn numbered_seats(&self) -> impl Iterator<Item = (Seat, &SeatRecord)> {
        (0..).zip(&self.seats)
    }

    /// The seats that have not left the game.
    pub fn seats_in_play(&self) -> impl Iterator<Item = Seat> {
        self.numbered_seats().filter(|(_, seat)| seat.out_at.is_none()).map(|(number, _)| number)
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(SeatRecord::player)
    }

    /// Release 0.1.0 did not mark one, and then it is whoever sits first.
    pub fn creator(&self) -> Option<PlayerId> {
        let marked = self.seats.iter().find(|seat| seat.held_as == Some(HeldAs::Creator));
        marked.and_then(SeatRecord::player).or_else(|| self.players().next())
    }

    pub fn invitees(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(|seat| seat.invited)
    }

    /// Everyone whose name the match shows.
    pub fn people(&self) -> impl Iterator<Item = PlayerId> {
        self.players().chain(self.invitees())
    }

    pub fn seat_kept_for(&self, player: PlayerId) -> Option<Seat> {
        self.numbered_seats().find(|(_, seat)| seat.invited == Some(player)).map(|(number, _)| number)
    }

    pub fn is_full(&self) -> bool {
        self.seats.iter().all(|seat| seat.occupant.is_some())
    }

    /// Whether it waits, but not for strangers, and so stays out of the lobby.
    pub fn is_reserved(&self) -> bool {
        self.invitees().next().is_some() || (self.started_at.is_none() && self.is_full())
    }

    /// Whether it is being played against a clock of at most three hours.
    pub fn is_live(&self) -> bool {
        self.status() == Status::InProgress && self.is_real_time()
    }

    /// Whether its players must stay at the board, so that a win can be claimed from one who leaves. In a tournament
    /// that goes for a game with no clock too, since others wait for it.
    pub fn needs_presence(&self) -> bool {
        self.is_live() || (self.tournament.is_some() && self.clock.is_none() && self.status() == Status::InProgress)
    }

    pub fn is_real_time(&self) -> bool {
        self.clock.as_ref().is_some_and(|clock| clock.control.is_real_time())
    }

    /// Whether its result has yet to change its players' ratings.
    pub fn awaits_rating(&self) -> bool {
        self.rated && self.seats.iter().filter_map(|seat| seat.occupant).all(|seated| seated.rating_after.is_none())
    }

    /// Each player with twice their points, once the match has a result.
    pub fn halves(&self) -> Vec<(PlayerId, u32)> {
        let Some(&Verdict::Completed { winner, .. }) = self.verdict() else { return Vec::new() };
        let halves = |number, seat: &SeatRecord| match winner {
            Some(winner) => 2 * u32::from(winner == number),
            None => seat.out_at.is_none().into(),
        };
        self.numbered_seats().filter_map(|(number, seat)| Some((seat.player()?, halves(number, seat)))).collect()
    }

    /// The seats that have agreed to a rematch which is still pending.
    pub fn rematch_seats(&self) -> &[Seat] {
        self.offers.as_ref().map_or(&[], |offers| &offers.rematch.agreed)
    }

    /// Stops the clock while the match is in no room. Returns whether one was running.
    pub fn pause(&mut self, now: PlayTime) -> bool {
        self.clock.as_mut().is_some_and(|clock| clock.pause(now))
    }

    pub fn is_paused(&self) -> bool {
        self.clock.as_ref().is_some_and(Clock::is_paused)
    }

    /// From when the match needs a room to watch its clock. A real-time or paused one always does.
    pub fn flag_at(&self) -> Option<PlayTime> {
        if self.is_live() || self.is_paused() { Some(PlayTime(0)) } else { self.clock.as_ref()?.flag_at(0) }
    }

    /// When a match with no clock running goes stale.
    pub fn expires_at(&self) -> Option<Timestamp> {
        match self.status() {
            Status::Waiting => Some(Timestamp(self.created_at.0 + LONGEST_WAIT_MS)),
            Status::InProgress if self.clock.is_none() => Some(Timestamp(self.active_at.0 + LONGEST_IDLE_MS)),
            _ => None,
        }
    }

    /// Whether strangers find the match in lists.
    pub fn is_listed(&self) -> bool {
        self.visibility == Visibility::Public
    }
}

impl SeatRecord {
    pub fn bot(&self) -> Option<BuiltInBot> {
        BuiltInBot::from_id(self.player()?)
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.occupant.map(|occupant| occupant.player)
    }
}

impl MoveRecord {
    pub fn is_spelt(&self, text: &str) -> bool {
        self.text == text || self.notation() == text
    }

    pub fn notation(&self) -> &str {
        self.notation.as_ref().unwrap_or(&self.text)
    }
}

impl From<&Played> for MoveRecord {
    fn from(played: &Played) -> Self {
        Self {
            seat: played.seat,
            text: played.text.clone(),
            notation: (played.notation != played.text).then(|| played.notation.clone()),
            captured: played.captured,
            clock_ms: None,
        }
    }
}
