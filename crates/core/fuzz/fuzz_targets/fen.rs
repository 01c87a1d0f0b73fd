//! Input: `VARIANT|FEN`, or a FEN.
#![no_main]

use boardhall_fuzz::{check_start, start_chess};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(game) = start_chess(text) {
        check_start(&game);
    }
});
