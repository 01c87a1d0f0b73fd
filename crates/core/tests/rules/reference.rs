//! Checks against published data.

use boardhall_core::chess::Rules;
use boardhall_core::{ConnectFour, Game};
use serde_json::{Value, json};

use crate::data::read;
use crate::table::{connect_four_census, fairy_rules, perft};

/// Checks the counts up to a size in lines of `FEN ;D1 20 ;D2 400`, and says how many lines had one.
fn check_epd(file: &str, rules: &Rules, most_nodes: u64) -> usize {
    let mut positions = 0;
    for line in read(file).lines() {
        let mut fields = line.split(';').map(str::trim);
        let fen = fields.next().unwrap();
        let mut checked = false;
        for field in fields {
            let (depth, nodes) = depth_and_nodes(field.trim_start_matches('D'));
            if nodes <= most_nodes {
                assert_eq!(perft(rules, fen, depth), nodes, "{fen} to depth {depth}");
                checked = true;
            }
        }
        positions += usize::from(checked);
    }
    positions
}

fn depth_and_nodes(text: &str) -> (u8, u64) {
    let (depth, nodes) = text.split_once(' ').unwrap();
    (depth.parse().unwrap(), nodes.trim().parse().unwrap())
}

#[test]
#[ignore = "needs ../shared/data"]
fn standard_perft() {
    assert!(check_epd("perft/standard.epd", &Rules::standard(), 10_000_000) >= 127);
}

#[test]
#[ignore = "needs ../shared/data"]
fn chess960_perft() {
    let rules = Rules::standard().with_chess960_castling();
    assert_eq!(check_epd("perft/fischer.epd", &rules, 300_000), 960);
}

#[test]
#[ignore = "needs ../shared/data"]
fn tricky_perft() {
    // Some positions castle from unusual files; the rest count the same under either rule.
    let rules = Rules::standard().with_chess960_castling();
    let text = read("perft/tricky.perft");
    let (mut fen, mut checked) = ("", 0);
    for line in text.lines() {
        if let Some(next) = line.strip_prefix("epd ") {
            fen = next;
        } else if let Some((depth, nodes)) = line.strip_prefix("perft ").map(depth_and_nodes) {
            assert_eq!(perft(&rules, fen, depth), nodes, "{fen} to depth {depth}");
            checked += 1;
        }
    }
    assert!(checked > 60, "only {checked} counts were found");
}

#[test]
#[ignore = "needs ../shared/data"]
fn fairy_piece_perft() {
    let mut positions = 0;
    for line in read("perft/fairy.tsv").lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        if let Some(rules) = fairy_rules(fields[0]) {
            for (depth, nodes) in (1..=3).zip(&fields[3..]) {
                assert_eq!(perft(&rules, fields[2], depth).to_string(), *nodes, "{line}");
            }
            positions += 1;
        }
    }
    assert_eq!(positions, 17);
}

#[test]
#[ignore = "needs ../shared/data"]
fn connect_four_positions_to_ply_eight() {
    let known: Vec<(usize, usize)> = read("counts.txt")
        .lines()
        .skip_while(|line| !line.starts_with("[connect4 7x6 per ply]"))
        .filter(|line| line.starts_with(|first: char| first.is_ascii_digit()))
        .take(9)
        .map(|line| {
            let numbers: Vec<usize> = line.split(' ').map(|text| text.parse().unwrap()).collect();
            (numbers[1], numbers[2])
        })
        .collect();
    assert_eq!(connect_four_census(8), known);
}

#[test]
#[ignore = "needs ../shared/data"]
fn connect_four_strings_mean_what_they_do_in_iarena() {
    let data: Value = serde_json::from_str(&read("connect4/iarena-examples.json")).unwrap();
    let list = |name: &str| data[name].as_array().unwrap();
    let examples: Vec<_> = list("examples").iter().chain(list("course_exercise_positions")).collect();
    assert_eq!(examples.len(), 19);
    for example in examples {
        let game = ConnectFour::from_position(example["input"].as_str().unwrap()).unwrap();
        assert_eq!(json!(game.matrix()), example["matrix"]);
        assert_eq!(game.outcome().is_some(), example["finished"], "{example}");
        assert_eq!(ConnectFour::from_matrix(game.matrix(), game.turn()).unwrap().position(), example["to_short_str"]);
        if game.outcome().is_none() {
            let mut columns = Vec::new();
            game.for_each_move(|column| columns.push(column));
            assert_eq!(json!(columns), example["possible_movements"]);
        }
    }

    // Here the two differ: IArena needs the last bar, and lets impossible boards through.
    let odd = list("odd_inputs").iter().map(|example| example["input"].as_str().unwrap());
    let accepted: Vec<_> = odd.filter(|text| ConnectFour::from_position(text).is_ok()).collect();
    assert_eq!(accepted, ["1|4|0|1|0", "0|4||||", "0|4|0|1", " 1 | 2 |0|", "0|2|0|\n"]);
}
