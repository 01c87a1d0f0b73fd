//! Reading one `[Name "value"]` pair.

use super::tokens::{is_line_end, is_space};

const TYPOGRAPHIC_QUOTES: &[char] = &['“', '”', '„', '«', '»', '"'];

/// A tag as it stands in the file.
#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    pub(super) raw_value: &'a str,
    /// Without quotes it may as well be a remark, such as `[My games]`.
    pub(super) quoted: bool,
}

impl<'a> Tag<'a> {
    /// Reads what follows a `[`, and gives the text after it. That never passes the line's end.
    pub(super) fn split(text: &'a str) -> (Option<Self>, &'a str) {
        let (name, rest) = split_name(text);
        let (raw_value, rest, quoted) = if let Some(inner) = rest.strip_prefix(TYPOGRAPHIC_QUOTES) {
            let (value, rest) = split_quoted(inner, if rest.starts_with('"') { &['"'] } else { TYPOGRAPHIC_QUOTES });
            (value, rest, true)
        } else {
            let (value, rest) = rest.split_at(rest.find(|c| c == ']' || is_line_end(c)).unwrap_or(rest.len()));
            (value.trim(), rest.strip_prefix(']').unwrap_or(rest), false)
        };
        ((!name.is_empty()).then_some(Self { name, raw_value, quoted }), rest)
    }

    /// Whether a line starts with a quoted tag.
    pub(super) fn starts(line: &str) -> bool {
        let named = skip_spaces(line).strip_prefix('[').map(split_name);
        named.is_some_and(|(name, rest)| !name.is_empty() && rest.starts_with(TYPOGRAPHIC_QUOTES))
    }

    /// The value without its escapes. Any other backslash stands for itself, as in a Windows path.
    pub(super) fn value(&self) -> String {
        let mut value = String::with_capacity(self.raw_value.len());
        let mut letters = self.raw_value.chars().peekable();
        while let Some(letter) = letters.next() {
            value.push(letters.next_if(|next| letter == '\\' && matches!(next, '\\' | '"')).unwrap_or(letter));
        }
        value
    }
}

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_+#=:-".contains(letter)
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|c| is_space(c) && !is_line_end(c))
}

fn split_name(text: &str) -> (&str, &str) {
    let text = skip_spaces(text);
    let (name, rest) = text.split_at(text.find(|c| !is_name_letter(c)).unwrap_or(text.len()));
    (name, skip_spaces(rest))
}

/// Many programs escape nothing, so a quote ends the value only if the bracket follows it.
fn split_quoted<'a>(text: &'a str, quotes: &[char]) -> (&'a str, &'a str) {
    let mut escaped = false;
    let mut escaped_end = None;
    let mut line_end = text.len();
    for (at, letter) in text.char_indices() {
        if is_line_end(letter) {
            line_end = at;
            break;
        }
        if quotes.contains(&letter)
            && let Some(rest) = skip_spaces(&text[at + letter.len_utf8()..]).strip_prefix(']')
        {
            if !escaped {
                return (&text[..at], rest);
            }
            escaped_end = Some((&text[..at], rest));
        }
        escaped = letter == '\\' && !escaped;
    }
    escaped_end.unwrap_or_else(|| {
        let (line, rest) = text.split_at(line_end);
        (line.trim_end().trim_end_matches(']').trim_end_matches(TYPOGRAPHIC_QUOTES), rest)
    })
}
