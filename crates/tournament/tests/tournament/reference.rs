//! Tournaments that bbpPairings paired and FIDE's TieBreakServer ranked, in `../shared/data/swiss` or under the folder
//! that BOARDHALL_TEST_DATA names.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use boardhall_tournament::standings::{System, Tiebreak, rank};
use boardhall_tournament::trf::Report;
use boardhall_tournament::{Board, Bye, Crosstable, Entry, swiss};

fn folder() -> PathBuf {
    let beside_repo = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    std::env::var_os("BOARDHALL_TEST_DATA").map_or_else(beside_repo, PathBuf::from).join("swiss")
}

fn report(file: &str) -> Report {
    fs::read_to_string(folder().join(file)).unwrap().parse().unwrap()
}

fn rows(file: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(folder().join(file)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

fn files() -> Vec<String> {
    let names = fs::read_dir(folder()).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(".trf")).collect()
}

#[test]
#[ignore = "needs reference data"]
fn every_round_is_reproduced_with_its_colours_bye_and_board_order() {
    let mut orders: HashMap<_, _> =
        rows("boards.tsv").into_iter().map(|row| (row[..2].join(" "), row[2].clone())).collect();
    let mut rounds = 0;
    for file in files() {
        let Report { table, total_rounds, initial_colour, .. } = report(&file);
        let settings = swiss::Settings { rounds: total_rounds.unwrap(), initial_colour: initial_colour.unwrap() };
        let entries = table.entries();
        for (index, expected) in table.rounds.iter().enumerate() {
            let place = format!("{file} {}", index + 1);
            let sits_out = |player: usize| match entries[player][index] {
                Entry::Bye(bye) if bye != Bye::Pairing => Some((player, bye)),
                _ => None,
            };
            let out: Vec<_> = (0..table.players).filter_map(sits_out).collect();
            let before = Crosstable { players: table.players, rounds: table.rounds[..index].to_vec() };

            let mut round = swiss::pair(&before, settings, &out).expect(&place);

            if let Some(order) = orders.remove(&place) {
                let boards = round.boards.iter().map(|board| format!("{}-{}", board.white + 1, board.black + 1));
                let bye = round.byes[out.len()..].iter().map(|(player, _)| format!("{}-0", player + 1));
                assert_eq!(boards.chain(bye).collect::<Vec<_>>().join(" "), order, "{place}");
            }
            round.boards.sort_by_key(|board| board.white);
            assert_eq!(
                round.boards,
                Vec::from_iter(expected.boards.iter().map(|it| Board::new(it.white, it.black))),
                "{place}"
            );
            rounds += 1;
        }
    }
    assert_eq!((files().len(), rounds, orders.len()), (164, 1_148, 0));
}

#[test]
#[ignore = "needs reference data"]
fn every_tiebreak_and_place_is_reproduced() {
    let rows = rows("tiebreaks.tsv");
    let tournaments: Vec<_> = rows.chunk_by(|one, other| one[0] == other[0]).collect();
    for rows in &tournaments {
        let table = report(&rows[0][0]).table;
        let [usual, direct] =
            [&Tiebreak::SWISS[..], &[Tiebreak::DirectEncounter]].map(|order| rank(&table, System::Swiss, order));
        for (player, row) in rows.iter().enumerate() {
            let [it, direct] =
                [&usual, &direct].map(|standings| standings.iter().find(|it| it.player == player).unwrap());
            let found = [
                it.points,
                it.buchholz_cut1,
                it.buchholz,
                it.sonneborn_berger,
                it.wins.into(),
                it.place as f64,
                direct.place as f64,
            ];
            assert_eq!(
                found[..],
                Vec::from_iter(row[2..].iter().map(|figure| figure.parse::<f64>().unwrap())),
                "{row:?}"
            );
        }
    }
    assert_eq!(tournaments.len(), 40);
}

#[test]
#[ignore = "needs reference data"]
fn every_players_line_is_written_as_it_was_read() {
    let player_lines = |text: &str| {
        text.split(['\r', '\n']).filter(|line| line.starts_with("001")).map(str::to_owned).collect::<Vec<_>>()
    };
    for file in files() {
        assert_eq!(
            player_lines(&report(&file).to_string()),
            player_lines(&fs::read_to_string(folder().join(&file)).unwrap()),
            "{file}"
        );
    }
}
