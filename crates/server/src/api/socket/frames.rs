//! The frames that a client sends.

use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::api::extract::{MoveText, NoFields, from_object, parse_object};
use crate::error::{Code, Result, quoted};
use crate::record::OfferKind;
use crate::room::ClaimKind;
use crate::wire::RequestId;

/// One text frame from a client. Any of them may carry an `id`, a string or a number.
// `Deserialize` is derived for the schema's sake: `read` does it by hand, so that errors name their field.
#[derive(Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientFrame {
    Auth(AuthFrame),
    /// Answered with a `snapshot`, and then every event.
    Watch(MatchFrame),
    Unwatch(MatchFrame),
    Move(MoveFrame),
    Chat(SayFrame),
    Resign(MatchFrame),
    Abort(MatchFrame),
    /// Offers, or accepts.
    Offer(OfferFrame),
    /// Declines, or withdraws.
    Decline(OfferFrame),
    Claim(ClaimFrame),
    /// For browsers, which cannot send protocol pings.
    Ping,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AuthFrame {
    pub token: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MatchFrame {
    pub match_id: Uuid,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveFrame {
    pub match_id: Uuid,
    #[serde(rename = "move")]
    pub text: MoveText,
    /// The number of moves that you have seen. With it, a move is safe to send twice.
    pub ply: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SayFrame {
    pub match_id: Uuid,
    pub text: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OfferFrame {
    pub match_id: Uuid,
    pub kind: OfferKind,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClaimFrame {
    pub match_id: Uuid,
    pub kind: ClaimKind,
}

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
pub fn read(text: &str) -> (Option<RequestId>, Result<ClientFrame>) {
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
        "ping" => from_object(fields).map(|NoFields {}| ClientFrame::Ping),
        other => Err(Code::InvalidRequest.because(format!("type: there is no frame called {}", quoted(other)))),
    }
}
