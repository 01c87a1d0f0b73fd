//! Round robins, knockouts, arenas and tie-breaks.

use std::collections::BTreeSet;

use boardhall_tournament::Outcome::{BlackByForfeit, BlackWins, DoubleForfeit, Draw, WhiteByForfeit, WhiteWins};
use boardhall_tournament::arena::{self, GameResult, Sheet, Waiting};
use boardhall_tournament::standings::{System, Tiebreak, rank};
use boardhall_tournament::{Board, Bye, Crosstable, Outcome, Round, knockout, round_robin};
use fastrand::Rng;

fn round(games: &[(usize, usize, Outcome)], byes: &[(usize, Bye)]) -> Round {
    let boards = games.iter().map(|&(white, black, outcome)| Board { white, black, outcome: Some(outcome) });
    Round { boards: boards.collect(), byes: byes.to_vec() }
}

#[test]
fn in_two_cycles_everyone_meets_everyone_with_each_colour_and_plays_once_a_round() {
    for players in 2..=21 {
        let mut games = BTreeSet::new();
        for index in 0..2 * round_robin::rounds_in_cycle(players) {
            let Round { boards, byes } = round_robin::round(players, index);
            let mut seated: Vec<_> = boards
                .iter()
                .flat_map(|board| [board.white, board.black])
                .chain(byes.iter().map(|bye| bye.0))
                .collect();
            seated.sort_unstable();
            assert_eq!(seated, Vec::from_iter(0..players));
            assert!(boards.iter().all(|board| games.insert((board.white, board.black))));
        }
        assert_eq!(games.len(), players * (players - 1));
    }
    assert_eq!(round_robin::round(6, 1).boards, [Board::new(5, 3), Board::new(4, 2), Board::new(0, 1)]);
}

#[test]
fn a_round_robin_counts_a_forfeit_as_a_game_and_puts_direct_encounter_first() {
    let rounds = vec![
        round(&[(0, 3, WhiteWins), (1, 2, BlackWins)], &[]),
        round(&[(3, 2, WhiteWins), (0, 1, BlackByForfeit)], &[]),
        round(&[(1, 3, WhiteWins), (2, 0, BlackWins)], &[]),
    ];

    let standings = rank(&Crosstable { players: 4, rounds }, System::RoundRobin, &Tiebreak::ROUND_ROBIN);

    let lines: Vec<_> = standings.iter().map(|it| (it.place, it.player, it.points, it.sonneborn_berger)).collect();
    assert_eq!(lines, [(1, 1, 2.0, 3.0), (2, 0, 2.0, 2.0), (3, 3, 1.0, 1.0), (4, 2, 1.0, 2.0)]);
}

#[test]
fn a_swiss_values_a_round_that_was_not_played_by_the_players_own_score() {
    let rounds = vec![
        round(&[(0, 1, WhiteWins)], &[(2, Bye::Pairing)]),
        round(&[(2, 0, Draw)], &[]),
        round(&[(0, 3, WhiteByForfeit)], &[(2, Bye::Half)]),
    ];

    let standings = rank(&Crosstable { players: 4, rounds }, System::Swiss, &Tiebreak::SWISS);

    // Player 1 has left, and so counts as having drawn twice. Player 3 counts as having drawn the rounds before entering.
    let lines: Vec<_> = standings[..2]
        .iter()
        .map(|it| (it.player, it.buchholz, it.buchholz_cut1, it.sonneborn_berger, it.wins))
        .collect();
    assert_eq!(lines, [(0, 4.0, 3.0, 3.0, 2), (2, 5.5, 4.0, 3.5, 1)]);
}

#[test]
fn the_top_seeds_have_the_byes_and_meet_last() {
    assert_eq!(knockout::bracket(6), [Some(0), None, Some(3), Some(4), Some(1), None, Some(2), Some(5)]);
    assert_eq!([2, 3, 8, 9].map(knockout::rounds), [1, 2, 3, 4]);
}

#[test]
fn a_tie_ends_once_it_is_decided_and_a_level_one_gets_one_more_pair() {
    // The higher seed is White in the first game, Black in the second, and so on.
    for (games, length, expected) in [
        (&[WhiteWins][..], 2, None),
        (&[WhiteWins, Draw], 2, Some(WhiteWins)),
        (&[BlackWins, WhiteWins, Draw], 4, Some(BlackWins)),
        (&[WhiteWins, WhiteWins], 2, None),
        (&[Draw, Draw, BlackWins], 2, None),
        (&[Draw, Draw, BlackWins, Draw], 2, Some(BlackWins)),
        (&[Draw, Draw, Draw, DoubleForfeit], 2, Some(WhiteWins)),
        (&[Draw, WhiteWins], 1, None),
        (&[BlackByForfeit], 1, Some(BlackByForfeit)),
    ] {
        assert_eq!(knockout::decide(games, length), expected, "{games:?} of {length}");
    }
}

#[test]
fn a_streak_doubles_up_to_the_first_game_that_is_not_won() {
    let (mut sheet, [long, short]) = (Sheet::default(), [20, 19].map(|plies| GameResult::Draw { plies }));

    for result in
        [GameResult::Win, GameResult::Win, GameResult::Win, long, GameResult::Win, short, long, GameResult::Loss]
    {
        sheet.add(result, 1_000);
    }

    assert_eq!((sheet.scores(), sheet.points(), sheet.performance()), (&[2, 2, 4, 2, 2, 0, 1, 0][..], 13, Some(1_187)));
}

#[test]
fn an_arena_keeps_everyone_playing_near_neighbours_with_even_colours_and_no_repeat() {
    for size in [2, 3, 4, 5, 10, 31] {
        let mut random = Rng::with_seed(size as u64);
        let mut field: Vec<_> =
            (0..size).map(|player| Waiting { player, last_opponent: None, colour_difference: 0, since: 0 }).collect();
        for wave in 1..60 {
            let mut order = field.clone();
            order.swap(random.usize(..size), random.usize(..size));

            let boards = arena::pair(&order, size);

            assert!(
                boards.len() >= (size / 2).saturating_sub(size % 2).max(usize::from(size != 3)),
                "{size}: {order:?}"
            );
            let seated: BTreeSet<_> = boards.iter().flat_map(|board| [board.white, board.black]).collect();
            assert_eq!(seated.len(), 2 * boards.len());
            for Board { white, black, .. } in boards {
                let place = |player| order.iter().position(|it| it.player == player).unwrap();
                assert!(place(white).abs_diff(place(black)) <= 12);
                for (player, opponent, change) in [(white, black, 1), (black, white, -1)] {
                    let own = &mut field[player];
                    assert!(size == 2 || own.last_opponent != Some(opponent));
                    (own.last_opponent, own.colour_difference, own.since) =
                        (Some(opponent), own.colour_difference + change, wave);
                    assert!(own.colour_difference.abs() <= 3);
                }
            }
            assert!(field.iter().all(|player| wave - player.since <= 2), "{size}: {field:?}");
        }
    }
}
