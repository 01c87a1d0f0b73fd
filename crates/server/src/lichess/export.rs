//! Games as PGN, or as JSON for a client that asks for it.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Extension, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};

use super::fields::{Fields, unexpected};
use super::game::Game;
use super::reply::ndjson;
use super::settings::seat;
use crate::domain::{Code, Error, MatchRecord, PlayerId, Result, Roster, Viewer};
use crate::http::{Id, Segments, Use};
use crate::services::{Accounts, ChessExport, MatchLists, MatchPlay, SeatChoice};
use crate::support::Meter;
use crate::wire::{MatchView, to_pgn};

const PGN: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")];

fn wants_json(headers: &HeaderMap) -> bool {
    headers.get(header::ACCEPT).and_then(|value| value.to_str().ok()).is_some_and(|accepted| accepted.contains("json"))
}

pub async fn one_game(State(play): Use<MatchPlay>, viewer: Viewer, Id(id): Id, headers: HeaderMap) -> Result<Response> {
    if wants_json(&headers) {
        return Ok(Json(Game::read(&play, id).await?.as_export()).into_response());
    }
    Ok((PGN, play.pgn(viewer, id).await?).into_response())
}

/// Which of a player's completed games are wanted, and in what form.
struct Selection {
    export: ChessExport,
    left: u32,
    since_ms: i64,
    until_ms: i64,
    opponent: Option<PlayerId>,
    rated: Option<bool>,
    seat: SeatChoice,
    perfs: Option<String>,
    as_json: bool,
    pgn_in_json: bool,
}

pub async fn players_games(
    State(lists): Use<MatchLists>,
    State(accounts): Use<Accounts>,
    Extension(meter): Extension<Meter>,
    viewer: Viewer,
    Segments(name): Segments<String>,
    headers: HeaderMap,
    fields: Fields,
) -> Result<Response> {
    if fields.flag("ongoing")? || fields.optional_flag("finished")? == Some(false) {
        return Err(Code::InvalidRequest.because("this server exports only finished games; see /api/account/playing"));
    }
    if fields.text("sort").is_some_and(|order| order != "dateDesc") {
        return Err(Code::InvalidRequest.because("sort: this server exports games newest first"));
    }
    let time = |name, default| {
        let parse = |text: &str| text.parse().map_err(|_| unexpected(name, "milliseconds since 1970", text));
        fields.text(name).map_or(Ok(default), parse)
    };
    let opponent = match fields.text("vs") {
        Some(opponent) => Some(accounts.find_id(opponent).await?),
        None => None,
    };
    let mut selection = Selection {
        export: lists.export(viewer, meter, &name).await?,
        left: fields.number("max", 1..=u32::MAX)?.unwrap_or(u32::MAX),
        since_ms: time("since", 0)?,
        until_ms: time("until", i64::MAX)?,
        opponent,
        rated: fields.optional_flag("rated")?,
        seat: seat(&fields)?,
        perfs: fields.text("perfType").map(str::to_owned),
        as_json: wants_json(&headers),
        pgn_in_json: fields.flag("pgnInJson")?,
    };
    // The first part is read now, so that a database that is down gets a proper refusal.
    let (as_json, first) = (selection.as_json, selection.next().await?);
    let rest = stream::try_unfold(selection, async |mut selection| {
        Ok::<_, Error>(selection.next().await?.map(|part| (part, selection)))
    });
    let body = Body::from_stream(stream::iter(first.map(Ok)).chain(rest));
    Ok(if as_json { ndjson(body) } else { (PGN, body).into_response() })
}

impl Selection {
    /// The text of the next games, or `None` after the last.
    async fn next(&mut self) -> Result<Option<String>> {
        let part = if self.left == 0 { None } else { self.export.next().await? };
        let Some((records, roster)) = part else { return Ok(None) };
        let mut text = String::new();
        for record in records {
            text.extend(self.write(&record, &roster)?);
        }
        Ok(Some(text))
    }

    fn write(&mut self, record: &MatchRecord, roster: &Roster) -> Result<Option<String>> {
        let game = MatchView::of_ended(record, roster).and_then(|view| Game::new(Arc::new(view)).ok());
        let Some(game) = game.filter(|game| self.left > 0 && self.takes(game)) else { return Ok(None) };
        self.left -= 1;
        if !self.as_json {
            return to_pgn(record, roster).map(Some);
        }
        let mut json = game.as_export();
        if self.pgn_in_json {
            json["pgn"] = to_pgn(record, roster)?.into();
        }
        Ok(Some(format!("{json}\n")))
    }

    fn takes(&self, game: &Game) -> bool {
        let own_seat = game.seat_of(self.export.player).ok().map(u64::from);
        (self.since_ms..=self.until_ms).contains(&game.created_at_ms())
            && self.opponent.is_none_or(|opponent| game.seat_of(opponent).is_ok())
            && self.rated.is_none_or(|rated| rated == game.view.item.rated)
            && !matches!(self.seat, SeatChoice::Number(wanted) if own_seat != Some(wanted))
            && self.perfs.as_ref().is_none_or(|perfs| perfs.split(',').any(|perf| perf.trim() == game.perf().0))
    }
}
