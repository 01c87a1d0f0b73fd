//! Finding where each game of a file starts and ends.

use std::iter::Peekable;

use super::error::{Fault, PgnError};
use super::replay::{RecordedGame, Replay};
use super::setup::Header;
use super::tokens::{Kind, Token, Tokens, is_space};
use super::word::{looks_like_a_move, plain_move};

/// A title may name an opening by this many plies, as in "1. e4 e5 2. f4 for beginners".
const MOST_PLIES_IN_A_TITLE: usize = 6;

/// Reads a file's games one by one, in time proportional to its length.
///
/// A game that cannot be read gives an error, and the next is read as usual. Comments, variations
/// and prose between games are skipped. Text without any game gives one error, unless it is blank.
///
/// A game may have 20,000 plies, and 128 tags of 4,096 bytes. A repeated tag keeps its last value.
pub fn read(text: &str) -> impl Iterator<Item = Result<RecordedGame, PgnError>> {
    read_while(text, || true)
}

/// As [`read`], asking `keep_reading` before every word, so that a long file can be paused or given up.
/// The text is taken to end where it first returns false.
pub fn read_while(
    text: &str,
    mut keep_reading: impl FnMut() -> bool,
) -> impl Iterator<Item = Result<RecordedGame, PgnError>> {
    let mut reader = Reader { tokens: Tokens::new(text).take_while(move |_| keep_reading()).peekable() };
    let mut owes_an_answer = !text.chars().all(is_space);
    std::iter::from_fn(move || {
        let no_game = std::mem::take(&mut owes_an_answer);
        reader.next_game().or_else(|| {
            no_game.then(|| Err(PgnError { tags: Vec::new(), line: 1, before: None, fault: Fault::NoGame }))
        })
    })
}

struct Reader<T: Iterator> {
    tokens: Peekable<T>,
}

/// What was seen of a game's moves, whether or not they could be played.
#[derive(Default)]
struct Movetext {
    plies: usize,
    /// How many of those have no square in them, and are no move either.
    prose_words: usize,
    has_result: bool,
}

impl<'a, T: Iterator<Item = Token<'a>>> Reader<T> {
    fn next_game(&mut self) -> Option<Result<RecordedGame, PgnError>> {
        loop {
            self.skip_prose()?;
            let header = self.read_header();
            let is_bare = header.is_empty();
            let mut replay = Replay::new(header);
            let seen = self.read_movetext(&mut replay, is_bare);
            let is_title = !seen.has_result
                && seen.prose_words > 0
                && seen.plies - seen.prose_words <= MOST_PLIES_IN_A_TITLE
                && self.tokens.peek().is_some();
            if !is_title {
                return Some(replay.finish());
            }
        }
    }

    /// Stops at a tag, or at a move that starts a line or follows the number 1.
    fn skip_prose(&mut self) -> Option<()> {
        let mut expects_move = false;
        loop {
            let token = *self.tokens.peek()?;
            let starts_line = token.breaks_before > 0;
            match token.kind {
                Kind::Tag(tag) if tag.quoted => return Some(()),
                Kind::Word(word) if (expects_move || starts_line) && looks_like_a_move(word) => return Some(()),
                // Such as a move in another language, which deserves an error rather than silence.
                Kind::Word(word) if expects_move && ends_in_a_square(word) => return Some(()),
                Kind::Number(digits) => expects_move = starts_line || digits == "1",
                _ => expects_move = false,
            }
            self.tokens.next();
        }
    }

    /// Whether the next token numbers the move after `plies`.
    fn counts_on_from(&mut self, plies: usize) -> bool {
        let next = (plies / 2 + 1).to_string();
        plies >= 2
            && self.tokens.peek().is_some_and(|token| {
                token.breaks_before < 2 && matches!(token.kind, Kind::Number(digits) if digits == next)
            })
    }

    fn read_header(&mut self) -> Header {
        let mut header = Header::default();
        while let Some(&Token { kind: Kind::Tag(tag), line, breaks_before }) = self.tokens.peek() {
            // A game may be nothing but tags.
            if breaks_before > 1 && header.starts_with(tag.name) {
                break;
            }
            header.add(tag, line);
            self.tokens.next();
        }
        header
    }

    fn read_movetext(&mut self, replay: &mut Replay, is_bare: bool) -> Movetext {
        let mut seen = Movetext::default();
        let (mut depth, mut opened_on) = (0_usize, 0);
        while let Some(token) = self.tokens.next_if(|token| !starts_next_game(token, depth, seen.plies)) {
            match token.kind {
                Kind::OpenVariation => {
                    if depth == 0 {
                        opened_on = token.line;
                    }
                    depth += 1;
                }
                Kind::CloseVariation => depth = depth.saturating_sub(1),
                Kind::OpenComment => replay.fail(token.line, Fault::OpenComment),
                Kind::Result if depth == 0 && self.counts_on_from(seen.plies) => {
                    replay.fail(token.line, Fault::MovesAfterResult)
                }
                Kind::Result if depth == 0 => {
                    seen.has_result = true;
                    break;
                }
                Kind::Word(word) if depth == 0 => {
                    let plain = plain_move(word);
                    if plain.is_empty() {
                        continue;
                    }
                    // A double forfeit is written like castling.
                    if replay.is_result(&plain)
                        && self.tokens.peek().is_none_or(|next| starts_next_game(next, depth, seen.plies))
                    {
                        seen.has_result = true;
                        break;
                    }
                    if is_bare && !word.contains(|c: char| c.is_ascii_digit()) && !looks_like_a_move(word) {
                        seen.prose_words += 1;
                    }
                    seen.plies += 1;
                    replay.play(&plain, token.line);
                }
                _ => {}
            }
        }
        if depth > 0 {
            replay.fail(opened_on, Fault::OpenVariation);
        }
        seen
    }
}

fn ends_in_a_square(word: &str) -> bool {
    matches!(plain_move(word).as_bytes(), [.., b'a'..=b'h', b'1'..=b'8'])
}

/// Where a result is missing, the next game shows by its tags, or by counting from 1 after a blank line.
fn starts_next_game(token: &Token, depth: usize, plies: usize) -> bool {
    match token.kind {
        Kind::Tag(tag) => tag.quoted,
        Kind::Number("1") => token.breaks_before > 1 && depth == 0 && plies >= 2,
        _ => false,
    }
}
