//! Turning a file's bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector takes a third of a second for each MiB, so it sees this much, from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 256 * 1024;

/// Reads a file in the encoding that its byte order mark names, or else in the likeliest one.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_named(bytes).0
}

/// As [`decode`]. It also returns the name of the encoding, such as `windows-1251`, and whether any bytes were not text
/// in it, and so became U+FFFD.
pub fn decode_named(bytes: &[u8]) -> (Cow<'_, str>, &'static str, bool) {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], false);
    let (text, encoding, has_bad_bytes) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding.name(), has_bad_bytes)
}
