//! Drives each format with random results, absences, corrections and crashes, from fixed seeds.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};

use boardhall_tournament::{Bye, Outcome};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use uuid::Uuid;

use super::games::GameEnd;
use super::progress::Surroundings;
use super::record::{GameState, Tournament, TournamentStatus, Withdrawal};
use super::settings::{EntryMode, Format, Pace, TournamentSettings, Venue};
use crate::domain::state::MatchSpec;
use crate::domain::time::Timestamp;

const OUTCOMES: [Outcome; 9] = {
    use Outcome::*;
    [WhiteWins, WhiteWins, BlackWins, BlackWins, Draw, Draw, WhiteByForfeit, BlackByForfeit, DoubleForfeit]
};

/// The matches that have been made, with their players, and how each has ended if it has.
type Matches = BTreeMap<Uuid, ([Uuid; 2], Option<GameEnd>)>;

fn stored<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn meddle(tournament: &mut Tournament, random: &mut StdRng, now: Timestamp) {
    let (player, round) = (Uuid::from_u128(random.random_range(0..14)), tournament.rounds.len());
    let before = tournament.clone();
    let done = match random.random_range(0..40) {
        0 => tournament.enter(player, random.random_range(900..1_100), random.random(), now),
        1 => tournament.withdraw(player, Withdrawal::Player),
        2 => tournament.set_bye(player, round + 1, Some(Bye::Half)),
        3 => tournament.set_outcome(
            random.random_range(0..=round),
            random.random_range(0..4),
            *OUTCOMES.choose(random).unwrap(),
        ),
        4 => tournament.pair_now(),
        _ => Ok(()),
    };
    assert!(done.is_ok() || *tournament == before, "a refusal changed something");
}

fn run(format: Format, seed: u64) -> (Tournament, Matches) {
    let mut random = StdRng::seed_from_u64(seed);
    let spec = MatchSpec { game: "chess".into(), options: Value::Null, rated: false, clock: None };
    let (entry, pace, venue) = (EntryMode::Open, Pace::Automatic, Venue::Online);
    let settings = TournamentSettings {
        group: None,
        name: "a".into(),
        spec,
        format,
        entry,
        starts_at: Some(Timestamp(0)),
        pace,
        round_gap_ms: 2_000,
        venue,
    };
    let mut saved = Tournament::new(Uuid::nil(), settings, None, Timestamp(0));
    for player in 0..random.random_range(2..12) {
        saved.enter(Uuid::from_u128(player), random.random_range(900..1_100), true, Timestamp(0)).unwrap();
    }
    let (mut matches, last_id) = (Matches::new(), Cell::new(0));
    let new_id = || Uuid::from_u128(last_id.replace(last_id.get() + 1));
    for now in (0..2_000).map(|second| Timestamp(second * 1_000)) {
        let mut next = saved.clone();
        next.record_ends(&matches.iter().filter_map(|(&id, &(_, end))| Some((id, end?))).collect::<HashMap<_, _>>());
        let surroundings = Surroundings { now, online: &HashSet::new(), new_id: &new_id };
        next.settle(&surroundings);
        meddle(&mut next, &mut random, now);
        next.advance(&surroundings);
        // A crash may come before the commit, or before any match is made.
        if random.random_bool(0.8) {
            saved = Tournament {
                head: stored(&next.head),
                entrants: stored(&next.entrants),
                rounds: stored(&next.rounds),
                ..next
            };
        }
        for game in saved.open_games() {
            if random.random_bool(0.7) {
                let (players, end) = matches.entry(game.id).or_insert((game.players, None));
                assert_eq!(*players, game.players);
                if game.must_stop || random.random_bool(0.4) {
                    end.get_or_insert(GameEnd { outcome: *OUTCOMES.choose(&mut random).unwrap(), plies: 30, at: now });
                }
            }
        }
        let seated: Vec<_> =
            matches.values().filter(|(_, end)| end.is_none()).flat_map(|&(players, _)| players).collect();
        assert_eq!(
            seated.iter().collect::<HashSet<_>>().len(),
            seated.len(),
            "someone has two games, with seed {seed}"
        );
        if saved.due_at().is_none() {
            assert!(saved.head.status.is_over(), "it waits for nothing, with seed {seed}: {saved:?}");
            return (saved, matches);
        }
    }
    panic!("it never ended, with seed {seed}: {saved:?}");
}

#[test]
fn every_format_ends_with_each_result_counted_once_and_nobody_seated_twice() {
    let formats = [
        Format::Swiss { rounds: 5 },
        Format::RoundRobin { cycles: 2 },
        Format::Knockout { games: 2 },
        Format::Arena { duration_ms: 90_000 },
    ];
    for format in formats {
        let mut games = 0;
        for seed in 0..40 {
            let (tournament, matches) = run(format, seed);

            let states: HashMap<_, _> =
                tournament.boards().flat_map(|board| &board.games).map(|game| (game.id, game.state)).collect();
            for (id, (_, end)) in &matches {
                let counted = end.map(|end| GameState::Ended { outcome: end.outcome, plies: end.plies });
                assert!(
                    [counted, Some(GameState::Dropped)].contains(&Some(states[id])),
                    "{format:?}, with seed {seed}"
                );
            }
            if tournament.head.status == TournamentStatus::Finished && !format.is_arena() {
                assert!(tournament.boards().all(|board| board.outcome.is_some()));
                let is_whole = format.rounds(tournament.seeding().len()) == Some(tournament.rounds.len());
                assert_eq!(tournament.head.note.is_none(), is_whole);
            }
            let standings = tournament.standings();
            assert_eq!(standings.len(), tournament.seeding().len());
            assert!(standings.is_sorted_by_key(|place| place.rank));
            games += states.values().filter(|state| matches!(state, GameState::Ended { .. })).count();
        }
        assert!(games > 200, "{format:?} had only {games} games");
    }
}
