//! A contest's standings, as a crosstable and as JSON.

use std::fmt::Write;

use boardhall_tournament::standings::{System, Tiebreak, rank};
use boardhall_tournament::{Crosstable, Entry};
use serde::Serialize;

use super::entrants::Entrant;
use super::ratings::estimate_ratings;

#[derive(Serialize)]
pub struct Table<'a> {
    standings: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    name: &'a str,
    place: usize,
    points: f64,
    wins: usize,
    draws: usize,
    losses: usize,
    faults: usize,
    rating: i64,
    rating_error: i64,
    /// Its points against each line's program, if they have met.
    #[serde(skip)]
    against: Vec<Option<f64>>,
}

impl<'a> Table<'a> {
    /// `faults` is by entrant.
    pub fn new(entrants: &'a [Entrant], results: &Crosstable, faults: &[usize]) -> Self {
        let ranking = rank(results, System::RoundRobin, &Tiebreak::ROUND_ROBIN);
        let (entries, ratings) = (results.entries(), estimate_ratings(results));
        let lines = ranking.iter().map(|standing| {
            let player = standing.player;
            let scored = |entry: &Entry| match *entry {
                Entry::Game { opponent, outcome: Some(_), .. } => Some((opponent, entry.halves())),
                _ => None,
            };
            let games: Vec<_> = entries[player].iter().filter_map(scored).collect();
            let count = |halves| games.iter().filter(|game| game.1 == halves).count();
            let against = |opponent| {
                let scores = games.iter().filter(|game| game.0 == opponent).map(|game| f64::from(game.1) / 2.0);
                scores.reduce(|sum, points| sum + points)
            };
            Line {
                name: &entrants[player].name,
                place: standing.place,
                points: standing.points,
                wins: count(2),
                draws: count(1),
                losses: count(0),
                faults: faults[player],
                rating: ratings[player].rating.round() as i64,
                rating_error: ratings[player].error.round() as i64,
                against: ranking.iter().map(|other| against(other.player)).collect(),
            }
        });
        Self { standings: lines.collect() }
    }

    pub fn to_text(&self) -> String {
        let heads = ["#", "Program", "Points", "Won", "Drawn", "Lost", "Faults", "Rating", "±"].map(str::to_owned);
        let mut rows =
            vec![heads.into_iter().chain((1..=self.standings.len()).map(|n| n.to_string())).collect::<Vec<_>>()];
        for (index, line) in self.standings.iter().enumerate() {
            let mut row = vec![(index + 1).to_string(), line.name.to_owned(), with_halves(line.points)];
            row.extend([line.wins, line.draws, line.losses, line.faults].map(|count| count.to_string()));
            row.extend([line.rating, line.rating_error].map(|points| points.to_string()));
            row.extend(line.against.iter().map(|points| points.map_or_else(|| "·".to_owned(), with_halves)));
            rows.push(row);
        }
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
        let mut text = String::new();
        for row in &rows {
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                let _ = match column {
                    0 => write!(text, "{cell:>width$}"),
                    1 => write!(text, "  {cell:<width$}"),
                    2..10 => write!(text, "  {cell:>width$}"),
                    _ => write!(text, " {cell:>width$}"),
                };
            }
            text.push('\n');
        }
        text
    }
}

fn with_halves(points: f64) -> String {
    match (points.trunc(), points.fract() > 0.0) {
        (0.0, true) => "½".to_owned(),
        (whole, true) => format!("{whole}½"),
        (whole, false) => whole.to_string(),
    }
}
