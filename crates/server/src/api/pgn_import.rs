//! Reading a PGN file. The answer can be many times the file's size, so it is streamed.

use std::io;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Extension, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use boardhall_core::pgn::{self, PgnError, RecordedGame};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use serde_json::Value;
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::extract::{Caller, declared_length, read_bytes};
use super::{AppState, Routes};
use crate::error::Result;
use crate::limits::{Address, PGN_BYTES, Workshop};
use crate::wire::{self, InOrder, MoveView};

/// A file counts against its address as a request for each so many bytes.
const BYTES_PER_REQUEST: f64 = 32.0 * 1024.0;
const CHUNK_BYTES: usize = 64 * 1024;
/// A client that takes the answer slowly holds a thread, and so only for this long.
const LONGEST_ANSWER: Duration = Duration::from_secs(120);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(read_pgn))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it describes an answer that is written a game at a time")]
struct PgnFile<'a> {
    games: Vec<PgnGame<'a>>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum PgnGame<'a> {
    Read {
        #[schema(value_type = HashMap<String, String>)]
        tags: InOrder<&'a str, &'a str>,
        /// Send them, with some of the moves, to make a match that continues this game.
        #[schema(value_type = Object)]
        options: &'a Value,
        /// The main line.
        moves: Vec<MoveView<'a>>,
        /// After the last move.
        position: &'a str,
    },
    Unreadable {
        #[schema(value_type = HashMap<String, String>)]
        tags: InOrder<&'a str, &'a str>,
        /// Names the move and the line.
        error: String,
        /// In the file, from 1.
        line: usize,
    },
}

impl<'a> From<&'a Result<RecordedGame, PgnError>> for PgnGame<'a> {
    fn from(game: &'a Result<RecordedGame, PgnError>) -> Self {
        let borrowed =
            |tags: &'a [(String, String)]| InOrder(tags.iter().map(|(name, value)| (&**name, &**value)).collect());
        match game {
            Ok(game) => Self::Read {
                tags: borrowed(&game.tags),
                options: &game.options,
                moves: game.moves.iter().map(MoveView::from).collect(),
                position: &game.position,
            },
            Err(error) => Self::Unreadable { tags: borrowed(&error.tags), error: error.to_string(), line: error.line },
        }
    }
}

/// Read a PGN file
///
/// The file is the body, in UTF-8, UTF-16 or Windows-1252. One bad game does not spoil the rest.
#[utoipa::path(post, path = "/pgn", tag = "Games", request_body(content = String, content_type = "application/x-chess-pgn"),
    responses((status = 200, description = "The file's games, in order", body = PgnFile)))]
async fn read_pgn(
    State(app): AppState,
    Extension(address): Extension<Address>,
    _: Caller,
    request: Request,
) -> Result<Response> {
    let length = declared_length(&request, PGN_BYTES);
    app.guard.requests.surcharge(address, length as f64 / BYTES_PER_REQUEST)?;
    let memory = app.guard.hold_pgn(address, length)?;
    let file = read_bytes(request, PGN_BYTES).await?;
    let (sender, mut chunks) = mpsc::channel(2);
    let (runtime, deadline) = (Handle::current(), Instant::now() + LONGEST_ANSWER);
    let reading = tokio::task::spawn_blocking(move || {
        let _memory = memory;
        describe(&file, &app.guard.workshop, |chunk| {
            runtime.block_on(async { timeout_at(deadline, sender.send(chunk)).await.ok()?.ok() })
        })
    });
    // An answer that was cut short must not pass for a whole one.
    let last = async { reading.await.ok().flatten().ok_or_else(|| io::Error::other("the answer was cut short")) };
    let body = stream::poll_fn(move |context| chunks.poll_recv(context)).map(Ok).chain(stream::once(last));
    Ok(([(header::CONTENT_TYPE, "application/json")], Body::from_stream(body)).into_response())
}

/// Sends all but the last chunk of the answer, and returns that one.
fn describe(file: &[u8], workshop: &Workshop, mut send: impl FnMut(Bytes) -> Option<()>) -> Option<Bytes> {
    let text = workshop.piece(|| pgn::decode(file));
    let mut games = pgn::read(&text).enumerate();
    let mut chunk = String::from(r#"{"games":["#);
    let mut fill = |chunk: &mut String| {
        while chunk.len() < CHUNK_BYTES {
            let (index, game) = games.next()?;
            chunk.extend((index > 0).then_some(','));
            chunk.push_str(&wire::json(&PgnGame::from(&game)));
        }
        Some(())
    };
    while workshop.piece(|| fill(&mut chunk)).is_some() {
        send(std::mem::take(&mut chunk).into())?;
    }
    Some((chunk + "]}").into())
}
