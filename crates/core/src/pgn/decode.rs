//! Turning a file's bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Reads a file in the encoding that its byte order mark names, or else in the likeliest one.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_named(bytes).0
}

/// As [`decode`], and also returns the name of the encoding, such as `windows-1251`.
pub fn decode_named(bytes: &[u8]) -> (Cow<'_, str>, &'static str) {
    let encoding = Encoding::for_bom(bytes).map_or_else(|| detect(bytes), |(encoding, _)| encoding);
    (encoding.decode_with_bom_removal(bytes).0, encoding.name())
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}
