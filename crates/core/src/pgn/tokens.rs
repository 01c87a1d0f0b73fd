//! Cutting a file into tokens, without its comments. No part of it is scanned more than a few times.

use super::tag::Tag;
use super::word::strip_result;

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Tag(Tag<'a>),
    /// A move number's digits.
    Number(&'a str),
    Word(&'a str),
    Result,
    OpenVariation,
    CloseVariation,
    /// A comment that runs into the next game or the end of the file.
    OpenComment,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) line: usize,
    /// The line ends since the last token or comment: 2 or more after a blank line.
    pub(super) breaks_before: usize,
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
    at_start: bool,
}

pub(super) fn is_line_end(letter: char) -> bool {
    matches!(letter, '\n' | '\r')
}

/// Includes what editors leave unseen: byte order marks, zero-width spaces, and DOS's end of file.
pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, at_start: true }
    }

    /// Moves on to a later part of the text, and says how many lines ended on the way.
    fn skip_to(&mut self, rest: &'a str) -> usize {
        let skipped = &self.rest[..self.rest.len() - rest.len()];
        let breaks = skipped.matches(is_line_end).count() - skipped.matches("\r\n").count();
        self.line += breaks;
        self.rest = rest;
        breaks
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let breaks = self.skip_to(self.rest.trim_start_matches(is_space));
            let breaks_before = breaks + usize::from(std::mem::take(&mut self.at_start));
            let (text, line) = (self.rest, self.line);
            let mut letters = text.chars();
            let (first, after) = (letters.next()?, letters.as_str());
            let (kind, rest) = match first {
                ';' => (None, after.trim_start_matches(|c| !is_line_end(c))),
                '%' if breaks_before > 0 => (None, after.trim_start_matches(|c| !is_line_end(c))),
                '$' => (None, after.trim_start_matches(|c: char| c.is_ascii_digit())),
                '.' | '…' | ',' | '}' | ']' => (None, after),
                '(' => (Some(Kind::OpenVariation), after),
                ')' => (Some(Kind::CloseVariation), after),
                '*' => (Some(Kind::Result), after),
                '{' => split_comment(after),
                '[' => {
                    let (tag, rest) = Tag::split(after);
                    (tag.map(Kind::Tag), rest)
                }
                _ => {
                    let (kind, rest) = split_word(text);
                    (Some(kind), rest)
                }
            };
            self.skip_to(rest);
            if let Some(kind) = kind {
                return Some(Token { kind, line, breaks_before });
            }
        }
    }
}

/// A comment may quote tags. They start the next game only if no `}` follows before another `{`.
fn split_comment(text: &str) -> (Option<Kind<'_>>, &str) {
    let mut next_game = None;
    for (at, letter) in text.char_indices() {
        match letter {
            '}' => return (None, &text[at + 1..]),
            '{' if next_game.is_some() => break,
            '\n' | '\r' if next_game.is_none() => next_game = Some(&text[at + 1..]).filter(|line| Tag::starts(line)),
            _ => {}
        }
    }
    (Some(Kind::OpenComment), next_game.unwrap_or_default())
}

fn split_word(text: &str) -> (Kind<'_>, &str) {
    if let Some(rest) = strip_result(text) {
        return (Kind::Result, rest);
    }
    // No move number starts with a zero, but castling may.
    if text.starts_with(|c| matches!(c, '1'..='9')) {
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        return (Kind::Number(digits), rest);
    }
    let mut end = text.find(|c| is_space(c) || "{}()[];$*,".contains(c)).unwrap_or(text.len());
    // A promotion written as e8(Q) is no variation.
    if text[..end].ends_with(['1', '8']) && matches!(text.as_bytes()[end..], [b'(', b'A'..=b'Z', b')', ..]) {
        end += 3;
    }
    (Kind::Word(&text[..end]), &text[end..])
}
