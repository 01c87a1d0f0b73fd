//! Real PGN files against python-chess's reading.

use std::collections::BTreeMap;
use std::fs;

use boardhall_core::pgn;

use crate::table::start;

/// The games that are refused, and a word of the reason.
const REFUSED: [(&str, usize, &str); 4] = [
    ("annotated-ambiguous.pgn", 2, "is ambiguous"),
    ("null-move-z0-backslash-tag.pgn", 1, "null move"),
    ("python-chess-anastasian-lewis.pgn", 1, "null move"),
    ("python-chess-crazyhouse-lichess.pgn", 1, "Crazyhouse"),
];

#[test]
#[ignore = "needs ../shared/data"]
fn every_saved_game_reaches_its_listed_position() {
    let folder = crate::data::path("pgn");
    let table = fs::read_to_string(folder.join("GAMES.tsv")).unwrap();
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for row in table.lines().skip(1) {
        let [file, _, plies, _, _, fen] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        files.entry(file).or_default().push((plies.parse::<usize>().unwrap(), fen));
    }
    // The table takes this file's result for a second game.
    files.get_mut("null-move-z0-backslash-tag.pgn").unwrap().truncate(1);

    for (file, listed) in files {
        let games: Vec<_> = pgn::read(&pgn::decode(&fs::read(folder.join(file)).unwrap())).collect();
        assert_eq!(games.len(), listed.len(), "{file}");
        for (number, (game, expected)) in (1..).zip(games.into_iter().zip(listed)) {
            if let Some((_, _, reason)) = REFUSED.iter().find(|refused| (refused.0, refused.1) == (file, number)) {
                assert!(game.unwrap_err().to_string().contains(reason), "{file}");
                continue;
            }
            let game = game.unwrap_or_else(|error| panic!("{file}, game {number}: {error}"));
            // python-chess does not know this game's name for its variant.
            if (file, number) != ("chess960-kokopu.pgn", 3) {
                assert_eq!((game.moves.len(), game.position.as_str()), expected, "{file}, game {number}");
            }
            let mut again = start("chess", game.options);
            for played in &game.moves {
                again.play(&played.text).unwrap_or_else(|error| panic!("{file}, game {number}: {error}"));
            }
            assert_eq!(again.position(), game.position, "{file}, game {number}");
        }
    }
}
