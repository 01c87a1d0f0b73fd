//! The small forms of a match's events, for sockets in lean mode. Each is made from the full frame alone, so it does
//! not matter which node, or which release, sent that.

use compact_str::CompactString;
use serde::{Deserialize, Deserializer, Serialize, de};
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::ClockView;
use super::encoding::Time;
use super::matches::{AbortedView, MatchView, Position, ResultView, SeatView};
use super::offers::OffersView;
use super::server_frames::{Moved, ServerFrame};
use crate::domain::{Cause, Status};

/// The optional fields that a lean socket has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeanFields {
    notation: bool,
    captured: bool,
    position: bool,
    legal_moves: bool,
    in_check: bool,
}

/// What a socket in lean mode gets in place of `moved` and `updated`.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum LeanFrame<'a> {
    Played(Played<'a>),
    Changed(Changed<'a>),
}

/// A move.
#[derive(Serialize, ToSchema)]
pub struct Played<'a> {
    match_id: Uuid,
    seq: u32,
    /// After the move.
    ply: usize,
    seat: u8,
    #[serde(rename = "move")]
    text: &'a str,
    /// Null once the game is over.
    turn: Option<u8>,
    /// If asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    notation: Option<&'a str>,
    /// If asked for, and there was a capture.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<String>)]
    captured: Option<char>,
    #[serde(flatten)]
    position: LeanPosition<'a>,
    /// Absent if the match is untimed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    clock: Option<&'a ClockView>,
    /// Absent if no offer stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    offers: Option<&'a OffersView>,
    /// Present if the move ended the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    result: Option<&'a ResultView>,
}

/// Any change that is not a move. Its fields replace the match's own, and one that is absent has not changed.
#[derive(Serialize, ToSchema)]
pub struct Changed<'a> {
    match_id: Uuid,
    seq: u32,
    cause: Cause,
    /// After a takeback, forget the moves past this.
    ply: usize,
    status: Status,
    turn: Option<u8>,
    offers: &'a OffersView,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    clock: Option<&'a ClockView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rematch_id: Option<Uuid>,
    #[serde(flatten)]
    position: LeanPosition<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seats: Option<&'a [SeatView]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    started_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    ended_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    result: Option<&'a ResultView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    aborted: Option<&'a AbortedView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    void: Option<bool>,
}

/// Each field is sent only if it was asked for.
#[derive(Serialize, ToSchema)]
pub struct LeanPosition<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    position: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<Vec<String>>)]
    legal_moves: Option<&'a [CompactString]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    in_check: Option<bool>,
}

impl<'a> LeanFrame<'a> {
    /// Nothing for a frame that is the same in both modes.
    pub fn of(frame: &'a ServerFrame, fields: LeanFields) -> Option<Self> {
        match frame {
            ServerFrame::Moved(moved) => Some(Self::Played(Played::of(moved, fields))),
            ServerFrame::Updated { cause, view, .. } => Some(Self::Changed(Changed::of(*cause, view, fields))),
            _ => None,
        }
    }
}

impl<'a> Played<'a> {
    fn of(moved: &'a Moved, fields: LeanFields) -> Self {
        let Moved { played, position, offers, .. } = moved;
        Self {
            match_id: moved.match_id,
            seq: moved.seq,
            ply: moved.ply,
            seat: played.seat,
            text: &played.text,
            turn: position.turn,
            notation: fields.notation.then_some(&played.notation),
            captured: played.captured.filter(|_| fields.captured),
            position: LeanPosition::of(position, fields),
            clock: moved.clock.as_ref(),
            offers: Some(offers).filter(|offers| !offers.is_empty()),
            result: moved.result.as_ref(),
        }
    }
}

impl<'a> Changed<'a> {
    fn of(cause: Cause, view: &'a MatchView, fields: LeanFields) -> Self {
        // An offer or a rematch leaves the game itself as it was.
        let game = (!matches!(cause, Cause::Offer | Cause::Rematch)).then_some(&view.item);
        Self {
            match_id: view.item.id,
            seq: view.seq,
            cause,
            ply: view.ply,
            status: view.item.status,
            turn: view.position.turn,
            offers: &view.offers,
            clock: view.item.clock.as_ref(),
            rematch_id: view.rematch_id,
            position: LeanPosition::of(&view.position, game.map_or_else(LeanFields::default, |_| fields)),
            seats: game.map(|game| &*game.seats),
            started_at: game.and_then(|game| game.started_at),
            ended_at: game.and_then(|game| game.ended_at),
            result: game.and_then(|game| game.result.as_ref()),
            aborted: game.and_then(|game| game.aborted.as_ref()),
            void: view.item.void.then_some(true),
        }
    }
}

impl<'a> LeanPosition<'a> {
    fn of(position: &'a Position, fields: LeanFields) -> Self {
        Self {
            position: fields.position.then_some(&position.position),
            legal_moves: fields.legal_moves.then_some(&position.legal_moves),
            in_check: fields.in_check.then_some(position.in_check),
        }
    }
}

/// From their names, with commas between.
impl<'de> Deserialize<'de> for LeanFields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const NAMES: &[&str] = &["notation", "captured", "position", "legal_moves", "in_check"];
        let mut fields = Self::default();
        for name in String::deserialize(deserializer)?.split([',', ' ']).filter(|name| !name.is_empty()) {
            *match name {
                "notation" => &mut fields.notation,
                "captured" => &mut fields.captured,
                "position" => &mut fields.position,
                "legal_moves" => &mut fields.legal_moves,
                "in_check" => &mut fields.in_check,
                unknown => return Err(de::Error::unknown_field(unknown, NAMES)),
            } = true;
        }
        Ok(fields)
    }
}
