//! Input: `VARIANT|FEN`, then moves, each after a `;`.
#![no_main]

use boardhall_fuzz::{check_position, start_chess};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split(';');
    let Some(mut game) = parts.next().and_then(start_chess) else { return };
    for typed in parts {
        let before = game.clone();
        match game.play(typed) {
            Ok(played) => {
                assert!(before.legal_moves().contains(&played.text));
                assert_eq!(before.preview(&played.text).as_ref(), Ok(&played));
                assert_eq!(before.preview(&played.notation).as_ref(), Ok(&played));
            }
            Err(_) => assert_eq!(game.position(), before.position()),
        }
    }
    if game.outcome().is_none() {
        check_position(&game);
    }
});
