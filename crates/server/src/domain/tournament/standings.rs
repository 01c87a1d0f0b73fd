//! A tournament's table.

use std::cmp::Reverse;

use boardhall_tournament::arena::Sheet;
use boardhall_tournament::standings::{self, System, Tiebreak};
use boardhall_tournament::{Colour, knockout};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::record::Tournament;
use super::settings::Format;

pub struct Place {
    /// From 1. Those who are level on everything share it.
    pub rank: usize,
    pub entrant: usize,
    /// From 1.
    pub seed: usize,
    pub points: f64,
    pub tiebreaks: Tiebreaks,
    /// Without forfeits and byes.
    pub games: usize,
    /// Present in an arena.
    pub sheet: Option<Sheet>,
}

/// Those of the format. Direct encounter has no figure of its own.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Tiebreaks {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub buchholz_cut1: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub buchholz: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub sonneborn_berger: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub wins: Option<u32>,
    /// In an arena, once the player has a result.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub performance: Option<i64>,
    /// In a knockout, which goes by this alone. The winner's is one past the final.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub round_reached: Option<usize>,
}

impl Tournament {
    /// Best first, and then by seed.
    pub fn standings(&self) -> Vec<Place> {
        let (seeding, games) = (self.seeding(), self.games_played());
        let place = |seed: usize| {
            let entrant = seeding[seed];
            Place {
                rank: 0,
                entrant,
                seed: seed + 1,
                points: 0.0,
                tiebreaks: Tiebreaks::default(),
                games: games[entrant],
                sheet: None,
            }
        };
        let places = (0..seeding.len()).map(place);
        let (system, order) = match self.format() {
            Format::Swiss { .. } => (System::Swiss, &Tiebreak::SWISS[..]),
            Format::RoundRobin { .. } => (System::RoundRobin, &Tiebreak::ROUND_ROBIN[..]),
            Format::Knockout { .. } => return self.knockout_standings(places.collect()),
            Format::Arena { .. } => return self.arena_standings(places.collect()),
        };
        let in_swiss = |figure| (system == System::Swiss).then_some(figure);
        let line = |it: standings::Standing| {
            let tiebreaks = Tiebreaks {
                buchholz_cut1: in_swiss(it.buchholz_cut1),
                buchholz: in_swiss(it.buchholz),
                sonneborn_berger: Some(it.sonneborn_berger),
                wins: Some(it.wins),
                ..Tiebreaks::default()
            };
            Place { rank: it.place, points: it.points, tiebreaks, ..place(it.player) }
        };
        standings::rank(&self.crosstable(&seeding), system, order).into_iter().map(line).collect()
    }

    fn games_played(&self) -> Vec<usize> {
        let mut games = vec![0; self.entrants.len()];
        for board in self.boards() {
            let in_tie = if board.games.len() > 1 { board.outcomes() } else { Vec::from_iter(board.outcome) };
            board
                .players
                .iter()
                .for_each(|&player| games[player] += in_tie.iter().filter(|game| game.is_played()).count());
        }
        games
    }

    fn arena_standings(&self, mut places: Vec<Place>) -> Vec<Place> {
        let mut sheets = self.sheets();
        for place in &mut places {
            let sheet = std::mem::take(&mut sheets[place.entrant]);
            (place.points, place.tiebreaks.performance) = (sheet.points().into(), sheet.performance());
            place.sheet = Some(sheet);
        }
        rank_by(places, |place| (place.points as u32, place.tiebreaks.performance))
    }

    /// A tie that was corrected after its winner had played on does not take that player's later rounds away.
    fn knockout_standings(&self, mut places: Vec<Place>) -> Vec<Place> {
        let (mut reached, mut halves) = (vec![1; self.entrants.len()], vec![0; self.entrants.len()]);
        for (number, round) in (1..).zip(&self.rounds) {
            round.bracket.iter().flatten().for_each(|&player| reached[player] = number);
            for board in &round.boards {
                let (higher, lower) = match board.outcome.filter(|_| board.outcomes().is_empty()) {
                    Some(outcome) => (outcome.halves(Colour::White), outcome.halves(Colour::Black)),
                    None => knockout::score(&board.outcomes()),
                };
                halves[board.players[0]] += higher;
                halves[board.players[1]] += lower;
            }
        }
        self.rounds
            .last()
            .into_iter()
            .flat_map(|last| last.survivors())
            .flatten()
            .for_each(|player| reached[player] += 1);
        for place in &mut places {
            (place.points, place.tiebreaks.round_reached) =
                (f64::from(halves[place.entrant]) / 2.0, Some(reached[place.entrant]));
        }
        rank_by(places, |place| place.tiebreaks.round_reached)
    }
}

fn rank_by<K: Ord>(mut places: Vec<Place>, key: impl Fn(&Place) -> K) -> Vec<Place> {
    places.sort_by_key(|place| Reverse(key(place)));
    for index in 0..places.len() {
        let is_level = index > 0 && key(&places[index]) == key(&places[index - 1]);
        places[index].rank = if is_level { places[index - 1].rank } else { index + 1 };
    }
    places
}
