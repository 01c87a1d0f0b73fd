//! The Swiss pairer, without any reference data.

use boardhall_tournament::swiss::{self, PairingError, Settings};
use boardhall_tournament::{Board, Bye, Colour, Crosstable};
use fastrand::Rng;

use crate::brute_force::Rules;
use crate::simulation::{absences, play};

fn settings(rounds: usize) -> Settings {
    Settings { rounds, initial_colour: Colour::White }
}

#[test]
fn every_round_of_a_small_field_is_what_a_full_search_of_the_rules_gives() {
    let (mut paired, mut impossible) = (0, 0);
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let (players, odds) = (random.usize(2..=10), random.choice([4, 10, 1_000]).unwrap());
        let (mut table, rounds) = (Crosstable { players, rounds: Vec::new() }, random.usize(2..=players));
        for _ in 0..rounds {
            let out = absences(players, &mut random, odds);

            let round = swiss::pair(&table, settings(rounds), &out).ok();

            let found = round.clone().map(|round| (round.boards, round.byes.get(out.len()).map(|&(player, _)| player)));
            assert_eq!(found, Rules::pair(&table, rounds, &out), "seed {seed}, after {table:?}");
            let Some(mut round) = round else {
                impossible += 1;
                break;
            };
            play(&mut round, &mut random, odds);
            table.rounds.push(round);
            paired += 1;
        }
    }
    assert!(paired > 1_500 && impossible > 20, "{paired} rounds were paired, and {impossible} could not be");
}

#[test]
fn the_first_round_sets_the_top_half_against_the_rest() {
    let mut table = Crosstable { players: 7, rounds: Vec::new() };

    let round = swiss::pair(&table, settings(3), &[]).unwrap();

    assert_eq!(round.boards, [Board::new(0, 3), Board::new(4, 1), Board::new(2, 5)]);
    assert_eq!(round.byes, [(6, Bye::Pairing)]);
    table.rounds.push(round);
    assert_eq!(swiss::pair(&table, settings(3), &[]), Err(PairingError::MissingResult));
}
