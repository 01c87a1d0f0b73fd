//! The settings of a new game, from a challenge's or a seek's fields.

use boardhall_core::{Chess, Game as _};
use serde_json::{Value, json};

use super::fields::{Fields, unexpected};
use crate::domain::{Code, DAY_MS, LichessVariant, Result, TimeControl};
use crate::services::{Games, MatchSettings, SeatChoice};

pub fn match_settings(games: &Games, fields: &Fields) -> Result<MatchSettings> {
    let options = options(fields)?;
    LichessVariant::requested(&games.catalogue, Chess::NAME, &options)?;
    let (rated, clock) = (fields.flag("rated")?, clock(fields)?);
    Ok(MatchSettings { game: Chess::NAME.to_owned(), options, rated, clock, ..MatchSettings::default() })
}

fn options(fields: &Fields) -> Result<Value> {
    let position = fields.text("fen").filter(|&fen| fen != "startpos");
    match fields.text("variant") {
        Some(variant) if !variant.eq_ignore_ascii_case("fromPosition") => {
            Ok(json!({"variant": variant, "position": position}))
        }
        Some(_) if position.is_none() => Err(Code::InvalidRequest.because("fen: fromPosition needs one")),
        _ => Ok(json!({"position": position})),
    }
}

fn clock(fields: &Fields) -> Result<Option<TimeControl>> {
    let increment = fields.number("clock.increment", 0..=180)?;
    match fields.number("clock.limit", 0..=10_800)? {
        Some(limit) => real_time_clock("clock.limit", limit, increment.unwrap_or(0)).map(Some),
        None if increment.is_some() => Err(Code::InvalidRequest.because("clock.limit: an increment needs one")),
        // No clock here starts afresh at each move; the largest increment comes nearest.
        None => Ok(fields
            .number("days", 1..=14)?
            .map(|days| TimeControl { initial_ms: i64::from(days) * DAY_MS, increment_ms: DAY_MS })),
    }
}

/// Both times are in seconds. `field` is where the limit came from.
pub fn real_time_clock(field: &str, limit: u32, increment: u32) -> Result<TimeControl> {
    let ms = |seconds: u32| i64::from(seconds) * 1_000;
    match (limit, increment) {
        (0, 0) => Err(Code::InvalidRequest.because(format!("{field}: 0 needs an increment"))),
        (0, _) => Ok(TimeControl { initial_ms: ms(increment), increment_ms: ms(increment) }),
        _ => Ok(TimeControl { initial_ms: ms(limit), increment_ms: ms(increment) }),
    }
}

pub fn seat(fields: &Fields) -> Result<SeatChoice> {
    let color = fields.text("color").unwrap_or("random");
    match color.to_ascii_lowercase().as_str() {
        "white" => Ok(SeatChoice::Number(0)),
        "black" => Ok(SeatChoice::Number(1)),
        "random" => Ok(SeatChoice::Random),
        _ => Err(unexpected("color", "white, black or random", color)),
    }
}
