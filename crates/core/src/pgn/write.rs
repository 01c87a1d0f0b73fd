//! Writing a game in PGN's export format.

use std::time::Duration;

use serde_json::Value;

use super::setup::{SETUP_TAGS, move_number, tags_for};
use super::tag::is_name_letter;

const WIDEST_LINE: usize = 79;

/// Writes one game and a blank line, so that games can be joined into a file.
///
/// Each move is its SAN and the mover's clock after it; the moves are not checked. The Variant,
/// SetUp, FEN, Pieces and Promotions tags come from the chess `options`, in place of any in `tags`.
/// The moves end with the Result tag's value, or with `*` if that is no result.
pub fn write<'a>(
    tags: &[(&str, &str)],
    options: &Value,
    moves: impl IntoIterator<Item = (&'a str, Option<Duration>)>,
) -> String {
    let mut text = String::new();
    for (name, value) in tags {
        if !SETUP_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name)) {
            push_tag(&mut text, name, value);
        }
    }
    for (name, value) in tags_for(options) {
        push_tag(&mut text, name, &value);
    }
    if text.is_empty() {
        // A lone result would be taken for no game at all.
        push_tag(&mut text, "Result", "*");
    }
    text.push('\n');

    let mut lines = Lines { text, width: 0 };
    let fen = options["position"].as_str().unwrap_or_default();
    let black_starts = fen.split_whitespace().nth(1).is_some_and(|turn| turn.eq_ignore_ascii_case("b"));
    let first_ply = move_number(fen) * 2 + u64::from(black_starts);
    let mut follows_a_move = false;
    for (ply, (san, clock)) in (first_ply..).zip(moves) {
        match (ply % 2, follows_a_move) {
            (0, _) => lines.push(&format!("{}. {san}", ply / 2)),
            (_, false) => lines.push(&format!("{}... {san}", ply / 2)),
            (_, true) => lines.push(san),
        }
        if let Some(clock) = clock {
            lines.push(&clock_comment(clock));
        }
        follows_a_move = clock.is_none();
    }
    let result = tags.iter().find(|tag| matches!(tag, ("Result", "1-0" | "0-1" | "1/2-1/2")));
    lines.push(result.map_or("*", |(_, result)| result));
    lines.text + "\n\n"
}

fn push_tag(text: &mut String, name: &str, value: &str) {
    if name.is_empty() {
        return;
    }
    text.push('[');
    text.extend(name.chars().map(|letter| if is_name_letter(letter) { letter } else { '_' }));
    text.push_str(" \"");
    for letter in value.chars() {
        match letter {
            '\\' | '"' => text.extend(['\\', letter]),
            _ if letter.is_control() => text.push(' '),
            _ => text.push(letter),
        }
    }
    text.push_str("\"]\n");
}

fn clock_comment(clock: Duration) -> String {
    let (seconds, tenths) = (clock.as_secs(), clock.subsec_millis() / 100);
    let fraction = if tenths == 0 { String::new() } else { format!(".{tenths}") };
    format!("{{ [%clk {}:{:02}:{:02}{fraction}] }}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// Text that wraps between the pieces pushed onto it.
struct Lines {
    text: String,
    width: usize,
}

impl Lines {
    fn push(&mut self, piece: &str) {
        if self.width > 0 {
            let fits = self.width + 1 + piece.len() <= WIDEST_LINE;
            self.text.push(if fits { ' ' } else { '\n' });
            self.width = if fits { self.width + 1 } else { 0 };
        }
        self.text.push_str(piece);
        self.width += piece.len();
    }
}
