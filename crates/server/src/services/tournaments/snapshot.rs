//! A tournament at one `seq`, with what is worked out from it once for all its readers.

use std::collections::HashMap;

use boardhall_tournament::{Bye, Colour, Entry, knockout};

use crate::domain::{Format, MatchId, OpenGame, Place, PlayerId, Roster, Round, Tournament};
use crate::wire::{ByeView, OutcomeView, PairingView, PlayerRef, RequestedBye, RoundResult, RoundView, StandingView};

const ARENA_RESULTS_SHOWN: usize = 20;

pub struct Snapshot {
    pub state: Tournament,
    pub standings: Vec<Place>,
    pub open_games: Vec<OpenGame>,
    match_of: HashMap<PlayerId, MatchId>,
    /// By seed, in the formats that have a crosstable.
    entries: Vec<Vec<Entry>>,
}

impl Snapshot {
    /// This takes a while for a large tournament, so it is not for the runtime's threads.
    pub fn new(mut state: Tournament) -> Self {
        let (standings, open_games) = (state.standings(), state.open_games());
        state.digest(&standings, &open_games);
        let in_play = open_games.iter().filter(|game| !game.must_stop);
        let match_of = in_play.flat_map(|game| game.players.map(|player| (player, game.id))).collect();
        let entries = match state.format() {
            Format::Swiss { .. } | Format::RoundRobin { .. } => state.crosstable(&state.seeding()).entries(),
            Format::Knockout { .. } | Format::Arena { .. } => Vec::new(),
        };
        Self { state, standings, open_games, match_of, entries }
    }

    pub fn player(&self, entrant: usize) -> PlayerId {
        self.state.entrants[entrant].player
    }

    pub fn standing_view(&self, place: &Place, roster: &Roster) -> StandingView {
        let entrant = &self.state.entrants[place.entrant];
        let results = match place.sheet.as_ref().map(|sheet| sheet.scores()) {
            Some(scores) => {
                let latest = &scores[scores.len().saturating_sub(ARENA_RESULTS_SHOWN)..];
                latest
                    .iter()
                    .map(|&points| RoundResult { points: Some(points.into()), played: true, ..RoundResult::default() })
                    .collect()
            }
            None => self.entries.get(place.seed - 1).into_iter().flatten().copied().map(round_result).collect(),
        };
        let to_come = entrant.byes.range(self.state.rounds.len() + 1..);
        StandingView {
            rank: place.rank,
            player: self.named(place.entrant, roster),
            seed: place.seed,
            rating: entrant.rating,
            points: place.points,
            tiebreaks: place.tiebreaks,
            games: place.games,
            withdrawn: entrant.withdrawn,
            match_id: self.match_of.get(&entrant.player).copied(),
            results,
            streak: place.sheet.as_ref().is_some_and(|sheet| sheet.is_on_streak()),
            byes: to_come.map(|(&round, bye)| RequestedBye { round, points: points(bye.halves()) }).collect(),
        }
    }

    pub fn round_view(&self, number: usize, round: &Round, roster: &Roster) -> RoundView {
        let pairings = (1..).zip(&round.boards).map(|(number, board)| {
            let (first, second) = knockout::score(&board.outcomes());
            PairingView {
                board: number,
                players: board.players.iter().map(|&entrant| self.named(entrant, roster)).collect(),
                match_ids: board.games.iter().map(|game| game.id).collect(),
                outcome: board.outcome.map(OutcomeView),
                score: vec![points(first), points(second)],
            }
        });
        // A knockout's bye only takes its player to the next round.
        let worth = |bye: Bye| if round.bracket.is_empty() { points(bye.halves()) } else { 0.0 };
        RoundView {
            round: number,
            boards: pairings.collect(),
            byes: round
                .byes
                .iter()
                .map(|&(entrant, bye)| ByeView { player: self.named(entrant, roster), points: worth(bye) })
                .collect(),
            bracket: round.bracket.iter().map(|entrant| Some(self.named((*entrant)?, roster))).collect(),
        }
    }

    pub fn named(&self, entrant: usize, roster: &Roster) -> PlayerRef {
        let id = self.player(entrant);
        PlayerRef { id, name: roster.get(id).map(|profile| profile.name.clone()).unwrap_or_default() }
    }
}

fn round_result(entry: Entry) -> RoundResult {
    let (points, played) = (Some(points(entry.halves())), entry.played().is_some());
    match entry {
        Entry::Game { opponent, colour, outcome } => RoundResult {
            points: outcome.and(points),
            played,
            opponent: Some(opponent + 1),
            seat: Some((colour == Colour::Black).into()),
        },
        Entry::Bye(_) => RoundResult { points, ..RoundResult::default() },
    }
}

fn points(halves: u32) -> f64 {
    f64::from(halves) / 2.0
}
