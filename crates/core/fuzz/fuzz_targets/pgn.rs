//! Input: a file in any encoding.
#![no_main]

use boardhall_core::pgn;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = pgn::decode(bytes);
    for game in pgn::read(&text) {
        let game = match game {
            Ok(game) => game,
            Err(error) => {
                assert!((1..=text.len()).contains(&error.line), "{error}");
                continue;
            }
        };
        let tags: Vec<_> = game.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let moves = game.moves.iter().map(|played| (played.notation.as_str(), None));
        let written = pgn::write(&tags, &game.options, moves);
        let again: Vec<_> = pgn::read(&written).collect();
        let [Ok(again)] = &again[..] else { panic!("{written} reads as {again:?}") };
        assert_eq!((&again.options, &again.moves, &again.position), (&game.options, &game.moves, &game.position));
    }
});
