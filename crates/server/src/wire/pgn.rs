//! A match as PGN.

use std::time::Duration;

use boardhall_core::pgn::AnnotatedMove;
use boardhall_core::{Chess, Game, pgn};

use crate::domain::{
    Code, Judgement, MatchRecord, MoveRecord, Reason, Result, Review, ReviewedMove, Roster, Score, Summary, Verdict,
};

/// One game, ending in the blank line that sets it apart from the next.
pub fn to_pgn(record: &MatchRecord, roster: &Roster) -> Result<String> {
    write(record, tags(record, roster), record.moves.iter().map(plain))
}

/// As [`to_pgn`], with a score after each move, and the better line at each one that is marked.
pub fn to_annotated_pgn(record: &MatchRecord, roster: &Roster, review: &Review) -> Result<String> {
    let mut tags = tags(record, roster);
    tags.push(("Annotator", review.engine.clone()));
    let accuracy = review.accuracy.map(|percent| format!("{percent:.1}"));
    tags.extend(["WhiteAccuracy", "BlackAccuracy"].into_iter().zip(accuracy));
    write(record, tags, record.moves.iter().zip(&review.moves).map(|(played, reviewed)| annotated(played, reviewed)))
}

fn write<'a>(
    record: &MatchRecord,
    tags: Vec<(&str, String)>,
    moves: impl Iterator<Item = AnnotatedMove<'a>>,
) -> Result<String> {
    let summary = &record.summary;
    if summary.game != Chess::NAME {
        return Err(Code::NotFound.because(format!("PGN records chess, and this is a match of {}", summary.game)));
    }
    let tags: Vec<_> = tags.iter().map(|(name, value)| (*name, value.as_str())).collect();
    let options = serde_json::from_str(summary.options.get()).unwrap_or_default();
    Ok(format!("{}\n\n", pgn::write_annotated(&tags, &options, moves).trim_end()))
}

fn plain(played: &MoveRecord) -> AnnotatedMove<'_> {
    AnnotatedMove::new(played.notation(), played.clock_ms.map(|ms| Duration::from_millis(ms.unsigned_abs())))
}

fn annotated<'a>(played: &'a MoveRecord, reviewed: &'a ReviewedMove) -> AnnotatedMove<'a> {
    let mut written = plain(played);
    written.comment = match reviewed.score {
        Score::Win { moves: None | Some(0), .. } => String::new(),
        Score::Win { seat, moves: Some(moves) } => format!("[%eval #{}{moves}]", if seat == 0 { "" } else { "-" }),
        score => format!("[%eval {:.2}]", score.lead(0) / 100.0),
    };
    if let Some((judgement, best)) = reviewed.judgement.zip(reviewed.line.first()) {
        let (glyph, name) = match judgement {
            Judgement::Inaccuracy => (6, "Inaccuracy"),
            Judgement::Mistake => (2, "Mistake"),
            Judgement::Blunder => (4, "Blunder"),
        };
        written.glyph = Some(glyph);
        written.comment = format!("{} {name}. {} was best.", written.comment, best.notation()).trim_start().to_owned();
        written.variation = reviewed.line.iter().map(MoveRecord::notation).collect();
    }
    written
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
    // PGN has whole seconds only.
    let seconds = |ms: i64| (ms + 500) / 1_000;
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
