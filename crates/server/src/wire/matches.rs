//! A match as clients see it.

use boardhall_core::{AnyGame, Board, Played, Seat};
use compact_str::CompactString;
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::Time;
use super::clock::ClockView;
use super::offers::OffersView;
use crate::record::{
    AbortReason, FinalPosition, MatchId, MatchRecord, MoveRecord, Persona, PlayerId, Reason, Roster, Status, Summary,
    Verdict, Visibility,
};
use crate::time::PlayTime;

/// A match in a list: everything but the play itself.
#[derive(Serialize, ToSchema)]
pub struct MatchItem<'a> {
    #[schema(value_type = String, format = Uuid)]
    id: MatchId,
    game: &'a str,
    /// With the defaults filled in; they can be sent again.
    #[schema(value_type = Object)]
    options: &'a RawValue,
    rated: bool,
    visibility: Visibility,
    tag: Option<&'a str>,
    status: Status,
    created_at: Time,
    started_at: Option<Time>,
    ended_at: Option<Time>,
    seats: Vec<SeatView<'a>>,
    clock: Option<ClockView>,
    result: Option<ResultView<'a>>,
    aborted: Option<AbortedView>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Match)]
pub struct MatchView<'a> {
    #[serde(flatten)]
    item: MatchItem<'a>,
    /// Rises by one with every change.
    seq: u32,
    /// The length of `moves`.
    ply: usize,
    start_position: &'a str,
    #[serde(flatten)]
    position: Position,
    board: BoardView,
    moves: Vec<MoveView<'a>>,
    offers: OffersView<'a>,
    #[schema(value_type = Option<String>, format = Uuid)]
    rematch_id: Option<MatchId>,
}

/// The part of a match that the rules decide.
#[derive(Serialize, ToSchema)]
pub struct Position {
    /// The whole board as one string; FEN in chess.
    position: String,
    /// The seat to move; null unless the match is in progress.
    #[schema(value_type = Option<u8>)]
    turn: Option<Seat>,
    #[schema(value_type = Vec<String>)]
    legal_moves: Vec<CompactString>,
    in_check: bool,
}

/// Rows of cells, top first: null, or a piece's letter.
#[derive(Serialize, ToSchema)]
#[schema(as = Board, value_type = Vec<Vec<Option<String>>>)]
pub struct BoardView(Vec<Vec<Option<char>>>);

#[derive(Serialize, ToSchema)]
#[schema(as = Seat)]
pub struct SeatView<'a> {
    seat: u8,
    side: &'a str,
    /// Null while the seat is free.
    player: Option<SeatedPlayer<'a>>,
    /// Whom a free seat is kept for.
    invited: Option<PlayerRef<'a>>,
    connected: bool,
    /// Has resigned or run out of time, while others play on.
    out: bool,
}

#[derive(Serialize, ToSchema)]
pub struct SeatedPlayer<'a> {
    #[schema(value_type = String, format = Uuid)]
    id: PlayerId,
    name: &'a str,
    bot: bool,
    /// Only for a built-in bot, which has no account and no real rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    bot_level: Option<u8>,
    /// Before this match.
    rating: i32,
}

#[derive(Serialize, ToSchema)]
pub struct PlayerRef<'a> {
    #[schema(value_type = String, format = Uuid)]
    id: PlayerId,
    name: &'a str,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Move)]
pub struct MoveView<'a> {
    seat: u8,
    #[serde(rename = "move")]
    text: &'a str,
    /// SAN in chess; elsewhere, the move itself.
    notation: &'a str,
    #[schema(value_type = Option<String>)]
    captured: Option<char>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = MatchResult)]
pub struct ResultView<'a> {
    /// Null in a draw.
    winner: Option<u8>,
    reason: Reason,
    /// By seat: 1 for a win, 0 for a draw, −1 for a loss.
    scores: Vec<i8>,
    /// By seat; null when unrated.
    rating_changes: Option<Vec<i32>>,
    /// The winning cells, each `[row, column]`.
    #[schema(value_type = Option<Vec<Vec<u32>>>)]
    line: Option<&'a [(u8, u8)]>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Aborted)]
pub struct AbortedView {
    reason: AbortReason,
    /// The seat that caused it.
    seat: Option<u8>,
}

impl<'a> MatchItem<'a> {
    pub fn new(id: MatchId, summary: &'a Summary, roster: &'a Roster, connected: impl Fn(Seat) -> bool) -> Self {
        let seats = summary.numbered_seats().map(|(number, seat)| SeatView {
            seat: number,
            side: &seat.side,
            player: seat.occupant.map(|occupant| {
                let persona = roster.get(occupant.player);
                SeatedPlayer {
                    id: occupant.player,
                    name: persona.map_or("", |persona| &persona.name),
                    bot: persona.is_some_and(|persona| persona.bot),
                    bot_level: seat.computer().map(|computer| computer.level),
                    rating: occupant.rating,
                }
            }),
            invited: seat.invited.and_then(|invitee| roster.get(invitee)).map(PlayerRef::from),
            connected: connected(number),
            out: seat.out_at.is_some(),
        });
        Self {
            id,
            game: &summary.game,
            options: &summary.options,
            rated: summary.rated,
            visibility: summary.visibility,
            tag: summary.tag.as_deref(),
            status: summary.status(),
            created_at: Time(summary.created_at),
            started_at: summary.started_at.map(Time),
            ended_at: summary.ending.as_ref().map(|ending| Time(ending.at)),
            seats: seats.collect(),
            clock: summary.clock.as_ref().map(ClockView::settings),
            result: ResultView::of(summary),
            aborted: match summary.verdict() {
                Some(&Verdict::Aborted { reason, seat }) => Some(AbortedView { reason, seat }),
                _ => None,
            },
        }
    }
}

impl<'a> MatchView<'a> {
    pub fn new(item: MatchItem<'a>, record: &'a MatchRecord, position: Position, board: Board, now: PlayTime) -> Self {
        Self {
            item: MatchItem { clock: record.summary.clock.as_ref().map(|clock| ClockView::at(clock, now)), ..item },
            seq: record.summary.seq,
            ply: record.moves.len(),
            start_position: &record.summary.start_position,
            position,
            board: board.into(),
            moves: record.moves.iter().map(MoveView::from).collect(),
            offers: OffersView::of(&record.summary),
            rematch_id: record.summary.rematch_id,
        }
    }
}

impl Position {
    pub fn of(game: &AnyGame, in_play: bool) -> Self {
        Self {
            position: game.position(),
            turn: in_play.then(|| game.turn()),
            legal_moves: if in_play { game.legal_moves() } else { Vec::new() },
            in_check: game.in_check(),
        }
    }
}

impl From<&FinalPosition> for Position {
    fn from(last: &FinalPosition) -> Self {
        Self { position: last.position.clone(), turn: None, legal_moves: Vec::new(), in_check: last.in_check }
    }
}

impl From<Board> for BoardView {
    fn from(board: Board) -> Self {
        Self(board.into_rows())
    }
}

impl<'a> ResultView<'a> {
    pub fn of(summary: &'a Summary) -> Option<Self> {
        let mut result = Self::unrated(summary.verdict()?, summary.seats.iter().map(|seat| seat.out_at.is_some()))?;
        result.rating_changes = (summary.seats.iter())
            .map(|seat| seat.occupant.and_then(|occupant| Some(occupant.rating_after? - occupant.rating)))
            .collect();
        Some(result)
    }

    /// `out` says, for each seat, whether it had already left the game.
    pub fn unrated(verdict: &'a Verdict, out: impl Iterator<Item = bool>) -> Option<Self> {
        let Verdict::Completed { winner, reason, line } = verdict else { return None };
        let scores = (0..).zip(out).map(|(seat, out)| match *winner {
            Some(winner) if winner == seat => 1,
            None if !out => 0,
            _ => -1,
        });
        Some(Self {
            winner: *winner,
            reason: *reason,
            scores: scores.collect(),
            rating_changes: None,
            line: line.as_deref(),
        })
    }
}

impl<'a> From<&'a MoveRecord> for MoveView<'a> {
    fn from(played: &'a MoveRecord) -> Self {
        Self { seat: played.seat, text: &played.text, notation: played.notation(), captured: played.captured }
    }
}

impl<'a> From<&'a Played> for MoveView<'a> {
    fn from(played: &'a Played) -> Self {
        Self { seat: played.seat, text: &played.text, notation: &played.notation, captured: played.captured }
    }
}

impl<'a> From<&'a Persona> for PlayerRef<'a> {
    fn from(persona: &'a Persona) -> Self {
        Self { id: persona.id, name: &persona.name }
    }
}
