//! A match as clients see it.

use boardhall_core::{AnyGame, Board, Played, Seat};
use compact_str::CompactString;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::ClockView;
use super::encoding::Time;
use super::offers::OffersView;
use crate::domain::{
    AbortReason, HeldAs, MatchId, MatchRecord, MatchState, MoveRecord, PlayTime, PlayerId, Profile, Reason, Result,
    ResultCause, Roster, Stage, Status, Summary, Verdict, Visibility,
};

/// A match in a list: everything but the play itself.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct MatchItem {
    #[schema(value_type = String, format = Uuid)]
    pub id: MatchId,
    #[schema(value_type = String)]
    pub game: CompactString,
    /// With the defaults filled in; they can be sent again.
    #[schema(value_type = Object)]
    #[serde(deserialize_with = "raw_json")]
    pub options: Box<RawValue>,
    pub rated: bool,
    pub visibility: Visibility,
    #[schema(value_type = Option<String>)]
    pub tag: Option<CompactString>,
    /// As it was given at creation.
    #[schema(value_type = Option<Object>)]
    #[serde(default, deserialize_with = "optional_raw_json")]
    pub metadata: Option<Box<RawValue>>,
    pub tournament_id: Option<Uuid>,
    /// An organiser has struck the result out, so it counts for no rating and no ladder.
    #[serde(default)]
    #[schema(required = true)]
    pub void: bool,
    /// An organiser seated the players. They cannot abort, and a missed first move forfeits.
    #[serde(default)]
    #[schema(required = true)]
    pub organised: bool,
    /// It starts only once all its players are at the board.
    #[serde(default)]
    #[schema(required = true)]
    pub wait_for_players: bool,
    pub status: Status,
    pub created_at: Time,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
    pub seats: Vec<SeatView>,
    pub clock: Option<ClockView>,
    pub result: Option<ResultView>,
    pub aborted: Option<AbortedView>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Match)]
pub struct MatchView {
    #[serde(flatten)]
    pub item: MatchItem,
    /// Rises by one with every change.
    pub seq: u32,
    /// The length of `moves`.
    pub ply: usize,
    #[schema(value_type = String)]
    pub start_position: CompactString,
    #[serde(flatten)]
    pub position: Position,
    pub board: BoardView,
    pub moves: Vec<MoveView>,
    pub offers: OffersView,
    #[schema(value_type = Option<String>, format = Uuid)]
    pub rematch_id: Option<MatchId>,
}

/// The part of a match that the rules decide.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Position {
    /// The whole board as one string; FEN in chess.
    pub position: String,
    /// The seat to move; null unless the match is in progress.
    #[schema(value_type = Option<u8>)]
    pub turn: Option<Seat>,
    #[schema(value_type = Vec<String>)]
    pub legal_moves: Vec<CompactString>,
    pub in_check: bool,
}

/// Rows of cells, top first: null, or a piece's letter.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Board, value_type = Vec<Vec<Option<String>>>)]
pub struct BoardView(pub Vec<Vec<Option<char>>>);

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Seat)]
pub struct SeatView {
    pub seat: u8,
    #[schema(value_type = String)]
    pub side: CompactString,
    /// Null while the seat is free.
    pub player: Option<SeatedPlayer>,
    /// Whom a free seat is kept for.
    pub invited: Option<PlayerRef>,
    pub connected: bool,
    /// Its player made the match, and waited for the others.
    #[serde(default)]
    #[schema(required = true)]
    pub creator: bool,
    /// Has resigned or run out of time, while others play on.
    pub out: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct SeatedPlayer {
    #[schema(value_type = String, format = Uuid)]
    pub id: PlayerId,
    #[schema(value_type = String)]
    pub name: CompactString,
    pub bot: bool,
    /// Only for a built-in bot, which has no account and no real rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub bot_level: Option<u8>,
    /// Before this match.
    pub rating: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PlayerRef {
    #[schema(value_type = String, format = Uuid)]
    pub id: PlayerId,
    #[schema(value_type = String)]
    pub name: CompactString,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Move)]
pub struct MoveView {
    pub seat: u8,
    #[serde(rename = "move")]
    #[schema(value_type = String)]
    pub text: CompactString,
    /// SAN in chess; elsewhere, the move itself.
    #[schema(value_type = String)]
    pub notation: CompactString,
    #[schema(value_type = Option<String>)]
    pub captured: Option<char>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = MatchResult)]
pub struct ResultView {
    /// Null in a draw.
    pub winner: Option<u8>,
    pub reason: Reason,
    /// Refines a `forfeit` or a `resignation`; otherwise null.
    pub cause: Option<ResultCause>,
    /// By seat: 1 for a win, 0 for a draw, −1 for a loss.
    pub scores: Vec<i8>,
    /// By seat; null when unrated. Zeros if it ended before both had moved, other than by resignation.
    pub rating_changes: Option<Vec<i32>>,
    /// The winning cells, each `[row, column]`.
    #[schema(value_type = Option<Vec<Vec<u32>>>)]
    pub line: Option<Vec<(u8, u8)>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Aborted)]
pub struct AbortedView {
    pub reason: AbortReason,
    /// The seat that caused it.
    pub seat: Option<u8>,
}

impl MatchItem {
    /// About how long its JSON is, without the cost of writing that.
    pub fn estimated_bytes(&self) -> usize {
        600 + self.options.get().len() + self.metadata.as_ref().map_or(0, |json| json.get().len())
    }

    pub fn new(id: MatchId, summary: &Summary, roster: &Roster, connected: impl Fn(Seat) -> bool) -> Self {
        let seats = summary.numbered_seats().map(|(number, seat)| SeatView {
            seat: number,
            side: seat.side.clone(),
            player: seat.occupant.map(|occupant| {
                let profile = roster.get(occupant.player);
                SeatedPlayer {
                    id: occupant.player,
                    name: profile.map(|profile| profile.name.clone()).unwrap_or_default(),
                    bot: profile.is_some_and(|profile| profile.bot),
                    bot_level: seat.bot().map(|bot| bot.level),
                    rating: occupant.rating,
                }
            }),
            invited: seat.invited.and_then(|invitee| roster.get(invitee)).map(PlayerRef::from),
            connected: connected(number),
            creator: seat.held_as == Some(HeldAs::Creator),
            out: seat.out_at.is_some(),
        });
        Self {
            id,
            game: summary.game.clone(),
            options: summary.options.clone(),
            rated: summary.rated,
            visibility: summary.visibility,
            tag: summary.tag.clone(),
            metadata: summary.metadata.clone(),
            tournament_id: summary.tournament.as_ref().map(|board| board.tournament),
            void: summary.voided_at.is_some(),
            organised: summary.organised,
            wait_for_players: summary.waits_for_players,
            status: summary.status(),
            created_at: Time(summary.created_at),
            started_at: summary.started_at.map(Time),
            ended_at: summary.ending.as_ref().map(|ending| Time(ending.at)),
            seats: seats.collect(),
            clock: summary.clock.as_ref().map(|clock| ClockView::settings(clock.control)),
            result: ResultView::of(summary),
            aborted: match summary.verdict() {
                Some(&Verdict::Aborted { reason, seat }) => Some(AbortedView { reason, seat }),
                _ => None,
            },
        }
    }
}

impl MatchView {
    /// A stored match, without asking its room who is there. `None` if it has not ended.
    pub fn of_ended(record: &MatchRecord, roster: &Roster) -> Option<Self> {
        let any_time = PlayTime::default();
        Some(Self::new(&MatchState::finished(record.clone(), any_time)?, roster, |_| false, any_time, None))
    }

    pub fn new(
        state: &MatchState,
        roster: &Roster,
        connected: impl Fn(Seat) -> bool,
        now: PlayTime,
        first_move_in_ms: Option<i64>,
    ) -> Self {
        let (record, summary) = (&state.record, state.summary());
        let clock = summary.clock.as_ref().map(|clock| ClockView::at(clock, now, first_move_in_ms));
        let board = match state.stage() {
            Stage::Open(game) => game.board(),
            Stage::Over(last) => last.board(),
        };
        Self {
            item: MatchItem { clock, ..MatchItem::new(record.id, summary, roster, connected) },
            seq: summary.seq,
            ply: record.moves.len(),
            start_position: summary.start_position.clone(),
            position: Position::of_match(state),
            board: board.into(),
            moves: record.moves.iter().map(MoveView::from).collect(),
            offers: OffersView::of(summary),
            rematch_id: summary.rematch_id,
        }
    }

    /// About how long its JSON is, without the cost of writing that.
    pub fn estimated_bytes(&self) -> usize {
        900 + self.item.estimated_bytes() + 58 * self.moves.len() + 8 * self.position.legal_moves.len()
    }
}

impl Position {
    pub fn of_match(state: &MatchState) -> Self {
        match state.stage() {
            Stage::Open(game) => Self::of(game, state.summary().status() == Status::InProgress),
            Stage::Over(last) => {
                Self { position: last.position.clone(), turn: None, legal_moves: Vec::new(), in_check: last.in_check }
            }
        }
    }

    pub fn of(game: &AnyGame, in_play: bool) -> Self {
        Self {
            position: game.position(),
            turn: in_play.then(|| game.turn()),
            legal_moves: if in_play { game.legal_moves() } else { Vec::new() },
            in_check: game.in_check(),
        }
    }
}

impl From<Board> for BoardView {
    fn from(board: Board) -> Self {
        Self(board.into_rows())
    }
}

impl ResultView {
    pub fn of(summary: &Summary) -> Option<Self> {
        let mut result = Self::unrated(summary.verdict()?, summary.seats.iter().map(|seat| seat.out_at.is_some()))?;
        result.rating_changes = (summary.seats.iter())
            .map(|seat| {
                seat.occupant
                    .filter(|_| summary.voided_at.is_none())
                    .and_then(|occupant| Some(occupant.rating_after? - occupant.rating))
            })
            .collect();
        Some(result)
    }

    /// `out` says, for each seat, whether it had already left the game.
    pub fn unrated(verdict: &Verdict, out: impl Iterator<Item = bool>) -> Option<Self> {
        let Verdict::Completed { winner, reason, line, cause } = verdict else { return None };
        let scores = (0..).zip(out).map(|(seat, out)| match *winner {
            Some(winner) if winner == seat => 1,
            None if !out => 0,
            _ => -1,
        });
        Some(Self {
            winner: *winner,
            reason: *reason,
            cause: *cause,
            scores: scores.collect(),
            rating_changes: None,
            line: line.clone(),
        })
    }
}

impl From<&MoveRecord> for MoveView {
    fn from(played: &MoveRecord) -> Self {
        Self {
            seat: played.seat,
            text: played.text.clone(),
            notation: played.notation().into(),
            captured: played.captured,
        }
    }
}

impl From<&Played> for MoveView {
    fn from(played: &Played) -> Self {
        Self {
            seat: played.seat,
            text: played.text.clone(),
            notation: played.notation.clone(),
            captured: played.captured,
        }
    }
}

impl From<&Profile> for PlayerRef {
    fn from(profile: &Profile) -> Self {
        Self { id: profile.id, name: profile.name.clone() }
    }
}

/// Serde cannot read raw JSON directly inside a flattened or tagged type.
fn raw_json<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<RawValue>, D::Error> {
    serde_json::value::to_raw_value(&Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

fn optional_raw_json<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Box<RawValue>>, D::Error> {
    raw_json(deserializer).map(|json| Some(json).filter(|json| json.get() != "null"))
}
