//! The variants, started by name, against published counts of move sequences.

use boardhall_core::{Chess, ChessOptions, Game};

use crate::data::read;

fn start(variant: &str, fen: Option<&str>) -> Chess {
    let options = ChessOptions { variant: Some(variant.into()), position: fen.map(Into::into), ..Default::default() };
    Chess::start(&options, 0).unwrap()
}

/// The counts know of a variant's own win, but of no draw.
fn sequences(game: &Chess, depth: u8) -> u64 {
    if depth == 0 || !matches!(game.variant(), Some("king_of_the_hill" | "three_check")) {
        return game.current().perft(game.rules(), depth);
    }
    let mut total = 0;
    game.for_each_move(|legal| {
        let mut next = game.clone();
        next.apply(legal);
        total += sequences(&next, depth - 1);
    });
    total
}

#[test]
#[ignore = "needs ../shared/data"]
fn variant_perft() {
    let text = read("perft/fairy.tsv");
    let rows: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).skip(1).collect();
    assert_eq!(rows.len(), 23);
    for row in rows {
        let fields: Vec<&str> = row.split('\t').collect();
        let game = start(fields[0], (fields[1] != "start").then_some(fields[2]));
        assert_eq!(game.position(), fields[2]);
        for (depth, nodes) in (1..=4).zip(&fields[3..]) {
            assert_eq!(sequences(&game, depth).to_string(), *nodes, "{row}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn three_check_perft() {
    let text = read("perft/3check.perft");
    let (mut fen, mut checked) = (None, 0);
    for line in text.lines() {
        fen = line.strip_prefix("epd ").or(fen);
        if let Some((depth, nodes)) = line.strip_prefix("perft ").and_then(|count| count.split_once(' ')) {
            assert_eq!(sequences(&start("three_check", fen), depth.parse().unwrap()).to_string(), nodes, "{fen:?}");
            checked += 1;
        }
    }
    assert_eq!(checked, 6);
}
