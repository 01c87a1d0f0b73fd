//! Telling a file's encoding from its bytes.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads a file saved as UTF-8, UTF-16 or Windows-1252, with or without a byte order mark.
///
/// Files joined end to end may differ in encoding, if a mark starts each change to or from UTF-16.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = Cow::Borrowed("");
    let mut rest = bytes;
    while !rest.is_empty() {
        let (encoding, mark) = Encoding::for_bom(rest).unwrap_or_else(|| (guess(rest), 0));
        let body = &rest[mark..];
        let unit = if encoding == UTF_8 { 1 } else { 2 };
        let end = (0..body.len()).step_by(unit).find(|&at| starts_a_file(&body[at..])).unwrap_or(body.len());
        let file = &body[..end];
        text += if encoding == UTF_8 { decode_narrow(file) } else { encoding.decode_without_bom_handling(file).0 };
        rest = &body[end..];
    }
    text
}

/// PGN is mostly ASCII, so in UTF-16 nearly every high byte is zero.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let end = (0..bytes.len().min(4096)).take_while(|&at| !starts_a_file(&bytes[at..])).count();
    let units = bytes[..end].chunks_exact(2);
    let is_high =
        |half: usize| units.clone().filter(|unit| unit[half] == 0 && unit[1 - half] != 0).count() * 4 > units.len();
    match (is_high(0), is_high(1)) {
        (true, false) => UTF_16BE,
        (false, true) => UTF_16LE,
        _ => UTF_8,
    }
}

/// A UTF-16 mark is also `ÿþ` in Windows-1252, so it counts only before a zero high byte.
fn starts_a_file(bytes: &[u8]) -> bool {
    matches!(bytes, [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, _, 0, ..] | [0xFE, 0xFF, 0, ..])
}

/// Judges each line alone, as collections mix games from old and new programs.
fn decode_narrow(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let decoded = lines.map(|line| {
        str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed)
    });
    decoded.collect::<String>().into()
}
