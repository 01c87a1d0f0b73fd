//! Reads the text of a frame.

use serde::Deserialize;
use serde_json::{Map, Value};
use uuid::Uuid;

use crate::domain::{Code, Result, quoted};
use crate::http::{NoFields, from_object, parse_object};
use crate::wire::{ClientFrame, MoveFrame, MoveText, RequestId};

/// Nearly every frame is a sound move, which this reads in one pass.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainMove<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    id: Option<RequestId>,
    match_id: Uuid,
    #[serde(rename = "move")]
    text: MoveText,
    ply: Option<u32>,
}

/// Reads a frame. Its `id` is found first, so that even a bad frame gets its answer.
pub fn parse_frame(text: &str) -> (Option<RequestId>, Result<ClientFrame>) {
    if text.starts_with('{')
        && let Ok(PlainMove { kind: "move", id, match_id, text, ply }) = serde_json::from_str(text)
    {
        return (id, Ok(ClientFrame::Move(MoveFrame { match_id, text, ply })));
    }
    let mut fields = match parse_object(text) {
        Ok(fields) => fields,
        Err(error) => return (salvage_id(text), Err(error)),
    };
    let id = match fields.remove("id") {
        None | Some(Value::Null) => None,
        Some(Value::Number(number)) => Some(RequestId::Number(number)),
        Some(Value::String(text)) => Some(RequestId::Text(text.into())),
        Some(_) => return (None, Err(Code::InvalidRequest.because("id: expected a string or a number"))),
    };
    (id, frame_from(fields))
}

/// Skipping a value is more forgiving than reading it: half an emoji, say, does not hide the `id`.
fn salvage_id(text: &str) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Identified {
        id: RequestId,
    }
    serde_json::from_str::<Identified>(text).ok().map(|frame| frame.id)
}

fn frame_from(mut fields: Map<String, Value>) -> Result<ClientFrame> {
    let Some(Value::String(kind)) = fields.remove("type") else {
        return Err(Code::InvalidRequest.because("type: every frame needs one, as a string"));
    };
    match kind.as_str() {
        "auth" => from_object(fields).map(ClientFrame::Auth),
        "watch" => from_object(fields).map(ClientFrame::Watch),
        "unwatch" => from_object(fields).map(ClientFrame::Unwatch),
        "move" => from_object(fields).map(ClientFrame::Move),
        "chat" => from_object(fields).map(ClientFrame::Chat),
        "resign" => from_object(fields).map(ClientFrame::Resign),
        "abort" => from_object(fields).map(ClientFrame::Abort),
        "offer" => from_object(fields).map(ClientFrame::Offer),
        "decline" => from_object(fields).map(ClientFrame::Decline),
        "claim" => from_object(fields).map(ClientFrame::Claim),
        "watch_lobby" => from_object(fields).map(|NoFields {}| ClientFrame::WatchLobby),
        "unwatch_lobby" => from_object(fields).map(|NoFields {}| ClientFrame::UnwatchLobby),
        "watch_tournament" => from_object(fields).map(ClientFrame::WatchTournament),
        "unwatch_tournament" => from_object(fields).map(ClientFrame::UnwatchTournament),
        "ping" => from_object(fields).map(|NoFields {}| ClientFrame::Ping),
        other => Err(Code::InvalidRequest.because(format!("type: there is no frame called {}", quoted(other)))),
    }
}
