//! Reading a PGN file. The reply can be many times the file's size, so it is streamed.

use std::cell::RefCell;
use std::io;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Extension, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use boardhall_core::pgn::{self, PgnError, RecordedGame};
use encoding_rs::Encoding;
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::Value;
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::domain::Result;
use crate::http::extract::{AnyFile, declared_charset, declared_length, read_bytes};
use crate::http::limits::PGN_BYTES;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::Games;
use crate::support::{ClientAddress, Payer, TurnTaker};
use crate::wire::{InOrder, MoveView, to_json};

const CHUNK_BYTES: usize = 64 * 1024;
/// A client that takes the reply slowly holds a thread, and so only for this long.
const LONGEST_REPLY: Duration = Duration::from_secs(120);

pub(super) fn routes() -> Vec<Route> {
    vec![Route::new(routes!(read_pgn), Access::Reader, Rate::Command)]
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes a reply that is written a game at a time")]
struct PgnFile<'a> {
    /// What the file was read as.
    #[schema(example = "UTF-8")]
    encoding: &'a str,
    /// Some bytes were not text in that encoding, and each became U+FFFD.
    has_bad_bytes: bool,
    games: Vec<PgnGame<'a>>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum PgnGame<'a> {
    Read(ReadGame<'a>),
    Unreadable(UnreadableGame<'a>),
}

#[derive(Serialize, ToSchema)]
struct ReadGame<'a> {
    #[schema(value_type = HashMap<String, String>)]
    tags: InOrder<&'a str, &'a str>,
    /// Send them, with some of the moves, to make a match that continues this game.
    #[schema(value_type = Object)]
    options: &'a Value,
    /// The main line.
    moves: Vec<MoveView>,
    /// After the last move.
    position: &'a str,
}

#[derive(Serialize, ToSchema)]
struct UnreadableGame<'a> {
    #[schema(value_type = HashMap<String, String>)]
    tags: InOrder<&'a str, &'a str>,
    /// Names the move and the line.
    error: String,
    /// In the file, from 1.
    line: usize,
    /// The main line, as far as the fault.
    moves: Vec<MoveView>,
    /// Null if not even the first position could be set up.
    #[schema(value_type = Option<Object>)]
    options: Option<&'a Value>,
}

impl<'a> From<&'a Result<RecordedGame, PgnError>> for PgnGame<'a> {
    fn from(game: &'a Result<RecordedGame, PgnError>) -> Self {
        let borrowed =
            |tags: &'a [(String, String)]| InOrder(tags.iter().map(|(name, value)| (&**name, &**value)).collect());
        match game {
            Ok(game) => Self::Read(ReadGame {
                tags: borrowed(&game.tags),
                options: &game.options,
                moves: game.moves.iter().map(MoveView::from).collect(),
                position: &game.position,
            }),
            Err(error) => Self::Unreadable(UnreadableGame {
                tags: borrowed(&error.tags),
                error: error.to_string(),
                line: error.line,
                moves: error.before.iter().flat_map(|game| &game.moves).map(MoveView::from).collect(),
                options: error.before.as_ref().map(|game| &game.options),
            }),
        }
    }
}

/// Read a PGN file
///
/// The file is the body, under any media type, such as `application/x-chess-pgn`. It is read in the `charset` of its
/// `Content-Type`, else in the likeliest encoding; a byte order mark overrules both. One bad game does not spoil the
/// rest.
#[utoipa::path(post, path = "/pgn", tag = "Games",
    request_body(content = inline(AnyFile), content_type = "application/octet-stream"),
    responses((status = 200, description = "The file's games, in order", body = PgnFile)))]
async fn read_pgn(
    State(games): Use<Games>,
    Extension(address): Extension<ClientAddress>,
    request: Request,
) -> Result<Response> {
    let (length, charset) = (declared_length(&request, PGN_BYTES), declared_charset(request.headers())?);
    let memory = games.admit_pgn(address, length)?;
    let file = read_bytes(request, PGN_BYTES).await?;
    let (sender, mut chunks) = mpsc::channel(2);
    let (runtime, deadline) = (Handle::current(), Instant::now() + LONGEST_REPLY);
    let reading = tokio::task::spawn_blocking(move || {
        let _memory = memory;
        let turns = RefCell::new(games.blocking.turns(Payer::Address(address)));
        write_games(
            &file,
            charset,
            &turns,
            || !sender.is_closed(),
            |chunk| runtime.block_on(async { timeout_at(deadline, sender.send(chunk)).await.ok()?.ok() }),
        )
    });
    // A reply that was cut short must not pass for a whole one.
    let last = async { reading.await.ok().flatten().ok_or_else(|| io::Error::other("the answer was cut short")) };
    let body = stream::poll_fn(move |context| chunks.poll_recv(context)).map(Ok).chain(stream::once(last));
    Ok(([(header::CONTENT_TYPE, "application/json")], Body::from_stream(body)).into_response())
}

/// Sends all but the last chunk of the reply, and returns that one. It stops as soon as the client is gone.
fn write_games(
    file: &[u8],
    charset: Option<&'static Encoding>,
    turns: &RefCell<TurnTaker>,
    has_client: impl Fn() -> bool,
    mut send: impl FnMut(Bytes) -> Option<()>,
) -> Option<Bytes> {
    let keep_reading = || {
        turns.borrow_mut().wait();
        has_client()
    };
    let declared = |charset: &'static Encoding| {
        let (text, encoding, has_bad_bytes) = charset.decode(file);
        (text, encoding.name(), has_bad_bytes)
    };
    let (text, encoding, has_bad_bytes) =
        keep_reading().then(|| charset.map_or_else(|| pgn::decode_named(file), declared))?;
    let mut chunk = format!(r#"{{"encoding":{},"has_bad_bytes":{has_bad_bytes},"games":["#, to_json(&encoding));
    for (index, game) in pgn::read_while(&text, keep_reading).enumerate() {
        chunk.extend((index > 0).then_some(','));
        chunk.push_str(&to_json(&PgnGame::from(&game)));
        if chunk.len() >= CHUNK_BYTES {
            turns.borrow_mut().give_up_turn();
            send(std::mem::take(&mut chunk).into())?;
        }
    }
    Some((chunk + "]}").into())
}
