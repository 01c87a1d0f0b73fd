//! Writing a game in PGN's export format.

use std::time::Duration;

use serde_json::Value;

use super::setup::{SETUP_TAGS, move_number, tags_for};
use super::tag::is_name_letter;

const TAG_ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];
const WIDEST_LINE: usize = 79;

/// A move, and what is said of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AnnotatedMove<'a> {
    /// The move.
    pub san: &'a str,
    /// The mover's clock after it.
    pub clock: Option<Duration>,
    /// A numeric annotation glyph, such as 2 for a mistake.
    pub glyph: Option<u8>,
    /// It is written on one line, without any braces.
    pub comment: String,
    /// Other moves that could have been played, starting in place of this one.
    pub variation: Vec<&'a str>,
}

impl<'a> AnnotatedMove<'a> {
    /// A move of which nothing is said yet.
    pub fn new(san: &'a str, clock: Option<Duration>) -> Self {
        Self { san, clock, ..Self::default() }
    }
}

/// Writes one game and a blank line, so that games can be joined into a file.
///
/// Each move is its SAN and the mover's clock after it; the moves are not checked. The Variant,
/// SetUp, FEN, Pieces and Promotions tags come from the chess `options`, in place of any in `tags`.
/// As PGN's export format has it, the seven standard tags come first, and the rest follow by name.
/// The moves end with the Result tag's value, or with `*` if that is no result.
pub fn write<'a>(
    tags: &[(&str, &str)],
    options: &Value,
    moves: impl IntoIterator<Item = (&'a str, Option<Duration>)>,
) -> String {
    write_annotated(tags, options, moves.into_iter().map(|(san, clock)| AnnotatedMove::new(san, clock)))
}

/// As [`write()`], with glyphs, comments and variations.
pub fn write_annotated<'a>(
    tags: &[(&str, &str)],
    options: &Value,
    moves: impl IntoIterator<Item = AnnotatedMove<'a>>,
) -> String {
    let mut text = String::new();
    let setup = tags_for(options);
    let given = tags.iter().copied().filter(|(name, _)| !SETUP_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name)));
    let mut all: Vec<_> = given.chain(setup.iter().map(|(name, value)| (*name, value.as_str()))).collect();
    all.sort_by_key(|&(name, _)| {
        (TAG_ROSTER.iter().position(|first| *first == name).unwrap_or(TAG_ROSTER.len()), name)
    });
    for (name, value) in all {
        push_tag(&mut text, name, value);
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
    for (ply, played) in (first_ply..).zip(moves) {
        lines.push(&numbered(ply, played.san, follows_a_move));
        if let Some(glyph) = played.glyph {
            lines.push(&format!("${glyph}"));
        }
        if !played.comment.is_empty() {
            let plain = played.comment.replace(|letter: char| letter.is_control() || "{}".contains(letter), " ");
            lines.push(&format!("{{ {plain} }}"));
        }
        if let Some(clock) = played.clock {
            lines.push(&clock_comment(clock));
        }
        for (index, san) in played.variation.iter().enumerate() {
            let open = if index == 0 { "(" } else { "" };
            let close = if index + 1 == played.variation.len() { ")" } else { "" };
            lines.push(&format!("{open}{}{close}", numbered(ply + index as u64, san, index > 0)));
        }
        follows_a_move = played.clock.is_none() && played.comment.is_empty() && played.variation.is_empty();
    }
    let result = tags.iter().find(|tag| matches!(tag, ("Result", "1-0" | "0-1" | "1/2-1/2")));
    lines.push(result.map_or("*", |(_, result)| result));
    lines.text + "\n\n"
}

fn numbered(ply: u64, san: &str, follows_a_move: bool) -> String {
    match (ply % 2, follows_a_move) {
        (0, _) => format!("{}. {san}", ply / 2),
        (_, false) => format!("{}... {san}", ply / 2),
        (_, true) => san.to_owned(),
    }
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
