//! Telling apart the words between the tags: moves, results and annotations.

use compact_str::CompactString;

fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// The text after a game's result, if one comes first. An arbiter may give any two scores, but `0-0` may be castling.
pub(super) fn strip_result(text: &str) -> Option<&str> {
    let in_full = split_score(text).and_then(|(white, rest)| {
        let rest = rest.trim_start_matches([' ', '\u{a0}']).strip_prefix(|c| is_dash(c) || c == ':')?;
        let (black, rest) = split_score(rest.trim_start_matches([' ', '\u{a0}']))?;
        ((white, black) != ("0", "0")).then_some(rest)
    });
    let rest = in_full.or_else(|| text.strip_prefix("1/2"))?;
    (!rest.starts_with(|c: char| c.is_alphanumeric() || is_dash(c))).then_some(rest)
}

fn split_score(text: &str) -> Option<(&'static str, &str)> {
    ["1/2", "½", "0.5", "0,5", "1", "0"].into_iter().find_map(|score| Some((score, text.strip_prefix(score)?)))
}

/// A move in plain letters, without the glyphs after it. It is empty if the word is only an annotation.
pub(super) fn plain_move(word: &str) -> CompactString {
    let letters = word.chars().filter_map(|letter| match letter {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}' => None,
        _ if is_dash(letter) => Some('-'),
        _ => Some(letter),
    });
    let plain: CompactString = letters.collect();
    if is_null_move(&plain) {
        return plain;
    }
    match plain.trim_end_matches(|c: char| !c.is_alphanumeric()) {
        // En passant, a novelty, a diagram and an editor's remark.
        "e.p" | "ep" | "N" | "TN" | "D" | "RR" => CompactString::default(),
        bare => bare.into(),
    }
}

pub(super) fn is_null_move(plain: &str) -> bool {
    matches!(plain, "--" | "Z0" | "0000" | "@@@@")
}

/// Whether a word has the shape of an orthodox move, which sets a game without tags apart from prose.
pub(super) fn looks_like_a_move(word: &str) -> bool {
    let bare: CompactString =
        plain_move(word).to_ascii_lowercase().chars().filter(|letter| !"-=x:×".contains(*letter)).collect();
    let squares = bare.strip_suffix(['q', 'r', 'b', 'n']).unwrap_or(&bare);
    match squares.as_bytes() {
        b"oo" | b"ooo" | b"00" | b"000" => true,
        [origin @ .., b'a'..=b'h', b'1'..=b'8'] => {
            let origin = match origin {
                [b'k' | b'q' | b'r' | b'b' | b'n' | b'p', rest @ ..] => rest,
                _ => origin,
            };
            matches!(origin, [] | [b'a'..=b'h' | b'1'..=b'8'] | [b'a'..=b'h', b'1'..=b'8'])
        }
        _ => false,
    }
}
