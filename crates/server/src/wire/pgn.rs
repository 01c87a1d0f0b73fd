//! A match as PGN.

use std::time::Duration;

use boardhall_core::{Chess, Game, pgn};

use crate::domain::{Code, MatchRecord, MoveRecord, Reason, Result, Roster, Summary, Verdict};

/// One game, ending in the blank line that sets it apart from the next.
pub fn to_pgn(record: &MatchRecord, roster: &Roster) -> Result<String> {
    let summary = &record.summary;
    if summary.game != Chess::NAME {
        return Err(Code::NotFound.because(format!("PGN records chess, and this is a match of {}", summary.game)));
    }
    let tags = tags(record, roster);
    let tags: Vec<_> = tags.iter().map(|(name, value)| (*name, value.as_str())).collect();
    let options = serde_json::from_str(summary.options.get()).unwrap_or_default();
    let left = |played: &MoveRecord| played.clock_ms.map(|ms| Duration::from_millis(ms.unsigned_abs()));
    let text = pgn::write(&tags, &options, record.moves.iter().map(|played| (played.notation(), left(played))));
    Ok(format!("{}\n\n", text.trim_end()))
}

fn tags(record: &MatchRecord, roster: &Roster) -> Vec<(&'static str, String)> {
    let summary = &record.summary;
    let began = summary.started_at.unwrap_or(summary.created_at).to_date();
    let occupant = |seat: usize| summary.seats.get(seat).and_then(|seat| seat.occupant);
    let name = |seat| occupant(seat).and_then(|occupant| roster.get(occupant.player)).map_or("?", |known| &known.name);
    let mut tags = vec![
        (
            "Event",
            summary.tag.as_deref().unwrap_or(if summary.rated { "Rated game" } else { "Casual game" }).to_owned(),
        ),
        ("Site", "Boardhall".to_owned()),
        ("Date", began.strftime("%Y.%m.%d").to_string()),
        (
            "Round",
            summary.tournament.as_ref().map_or_else(|| "-".to_owned(), |it| format!("{}.{}", it.round, it.board)),
        ),
        ("White", name(0).to_owned()),
        ("Black", name(1).to_owned()),
        ("Result", result(summary).to_owned()),
        ("GameId", record.id.to_string()),
        ("UTCDate", began.strftime("%Y.%m.%d").to_string()),
        ("UTCTime", began.strftime("%H:%M:%S").to_string()),
    ];
    for (seat, (rating, change)) in
        [("WhiteElo", "WhiteRatingDiff"), ("BlackElo", "BlackRatingDiff")].into_iter().enumerate()
    {
        let Some(occupant) = occupant(seat) else { continue };
        tags.push((rating, occupant.rating.to_string()));
        tags.extend(occupant.rating_after.map(|after| (change, format!("{:+}", after - occupant.rating))));
    }
    tags.push(("TimeControl", time_control(summary)));
    tags.push(("Termination", termination(summary).to_owned()));
    tags
}

fn time_control(summary: &Summary) -> String {
    let Some(clock) = &summary.clock else { return "-".to_owned() };
    let seconds = |ms: i64| ms as f64 / 1_000.0;
    format!("{}+{}", seconds(clock.control.initial_ms), seconds(clock.control.increment_ms))
}

fn result(summary: &Summary) -> &'static str {
    match summary.verdict() {
        Some(Verdict::Completed { winner: Some(0), .. }) => "1-0",
        Some(Verdict::Completed { winner: Some(_), .. }) => "0-1",
        Some(Verdict::Completed { winner: None, .. }) => "1/2-1/2",
        Some(Verdict::Aborted { .. }) | None => "*",
    }
}

fn termination(summary: &Summary) -> &'static str {
    match summary.verdict() {
        Some(Verdict::Completed { reason: Reason::Timeout, .. }) => "time forfeit",
        Some(Verdict::Completed { reason: Reason::Abandoned | Reason::Forfeit, .. } | Verdict::Aborted { .. }) => {
            "abandoned"
        }
        Some(Verdict::Completed { .. }) => "normal",
        None => "unterminated",
    }
}
