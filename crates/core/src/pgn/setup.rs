//! A game's tags, and the chess options that they stand for.

use serde_json::{Map, Value, json};

use super::error::{Fault, LONGEST_TAG, MOST_TAGS};
use super::tag::Tag;
use crate::chess::{Position, Rules};
use crate::error::shorten;
use crate::options::from_json;
use crate::{Chess, ChessOptions, Game, OptionsError};

const USUAL_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The tags that [`tags_for`] may write.
pub(super) const SETUP_TAGS: [&str; 5] = ["Variant", "SetUp", "FEN", "Pieces", "Promotions"];

/// Each variant's option, its Variant tag, and other programs' names for it as [`fold`] leaves them.
const VARIANTS: [(&str, &str, &[&str]); 8] = [
    (
        "standard",
        "Standard",
        &[
            "",
            "normal",
            "orthodox",
            "classical",
            "fromposition",
            "setup",
            "customposition",
            "odds",
            "nocastle",
            "wild2",
            "wild3",
            "wild4",
            "wild5",
            "wild8",
            "wild8a",
        ],
    ),
    (
        "chess960",
        "Chess960",
        &[
            "fischerandom",
            "fischerrandom",
            "fischerrandom960",
            "frc",
            "freestyle",
            "fr",
            "wildfr",
            "wild22",
            "9lx",
            "dfrc",
        ],
    ),
    ("king_of_the_hill", "King of the Hill", &["koth"]),
    ("three_check", "Three-check", &["3check", "3checks", "threechecks", "wild25"]),
    ("almost", "Almost", &[]),
    ("amazon", "Amazon", &[]),
    ("knightmate", "Knightmate", &[]),
    ("nightrider", "Nightrider", &[]),
];

fn fold(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").replace("chess", "")
}

/// The option and the tag for a variant under any of its names.
fn find_variant(name: &str) -> Option<(&'static str, &'static str)> {
    let name = fold(name);
    let found = VARIANTS.iter().find(|(option, _, others)| fold(option) == name || others.contains(&name.as_str()));
    found.map(|&(option, tag, _)| (option, tag))
}

/// The tags of a game being read.
#[derive(Default)]
pub(super) struct Header {
    tags: Vec<HeaderTag>,
    fault: Option<(usize, Fault)>,
}

struct HeaderTag {
    name: String,
    value: String,
    line: usize,
}

impl Header {
    pub(super) fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.fault.is_none()
    }

    pub(super) fn starts_with(&self, name: &str) -> bool {
        self.tags.first().is_some_and(|first| first.name == name)
    }

    pub(super) fn add(&mut self, tag: Tag, line: usize) {
        if tag.name.len() + tag.raw_value.len() > LONGEST_TAG {
            self.fault.get_or_insert((line, Fault::LongTag));
        } else if let Some(earlier) = self.tags.iter_mut().find(|earlier| earlier.name.eq_ignore_ascii_case(tag.name)) {
            (earlier.value, earlier.line) = (tag.value(), line);
        } else if self.tags.len() == MOST_TAGS {
            self.fault.get_or_insert((line, Fault::TooManyTags));
        } else {
            self.tags.push(HeaderTag { name: tag.name.to_owned(), value: tag.value(), line });
        }
    }

    pub(super) fn into_tags(self) -> Vec<(String, String)> {
        self.tags.into_iter().map(|tag| (tag.name, tag.value)).collect()
    }

    /// A tag that says something: `?` and `-` are PGN's placeholders.
    fn get(&self, name: &str) -> Option<&HeaderTag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name) && !matches!(tag.value.trim(), "" | "?" | "-"))
    }

    /// The game before its first move, or a fault and the line of that.
    pub(super) fn start(&self) -> Result<Chess, (usize, Fault)> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let value = |name| self.get(name).map(|tag| tag.value.as_str());
        let variant = match self.get("Variant") {
            Some(tag) => find_variant(&tag.value).ok_or_else(|| (tag.line, Fault::Variant(shorten(&tag.value, 64))))?.0,
            None if value("FEN").is_some_and(implies_chess960) => "chess960",
            None => "standard",
        };
        let options = json!({
            "variant": variant,
            // Without a FEN, Chess960 would start at random.
            "position": value("FEN").or((variant == "chess960").then_some(USUAL_START)),
            "pieces": value("Pieces").map(read_pieces),
            "promotions": value("Promotions").map(|letters| letters.matches(char::is_alphanumeric).collect::<Vec<_>>()),
        });
        let started = from_json::<ChessOptions>(&options).and_then(|options| Chess::recorded(&options));
        started.map_err(|error| self.blame(&error))
    }

    fn blame(&self, error: &OptionsError) -> (usize, Fault) {
        let tag = match error.field() {
            Some(field) if field.starts_with("pieces") => "Pieces",
            Some(field) if field.starts_with("promotions") => "Promotions",
            _ => "FEN",
        };
        let cause = match error {
            OptionsError::Invalid { cause, .. } => cause.clone(),
            other => other.to_string(),
        };
        (self.get(tag).or(self.tags.first()).map_or(1, |tag| tag.line), Fault::Setup { tag, cause })
    }
}

fn read_pieces(value: &str) -> Map<String, Value> {
    let pairs = value.split_whitespace().map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    pairs.map(|(letter, betza)| (letter.to_owned(), betza.into())).collect()
}

/// Older programs leave out the Variant tag. Castling rights that orthodox chess would drop then
/// give it away, if they name files or belong to a shuffled first position. Others are just careless.
fn implies_chess960(fen: &str) -> bool {
    let rights = |fen: &str| fen.split_whitespace().nth(2).unwrap_or("").replace(['-', ';'], "");
    let Ok(orthodox) = Position::from_fen(&Rules::standard(), fen) else { return false };
    let claimed = rights(fen);
    let names_files = claimed.contains(|right| !"KQkq".contains(right));
    let ranks = fen.trim().split_once("/pppppppp/8/8/8/8/PPPPPPPP/");
    let is_first_position = ranks.is_some_and(|(black, white)| {
        !black.contains(|c: char| c.is_ascii_digit()) && white.starts_with(&black.to_ascii_uppercase())
    });
    rights(&orthodox.fen()).len() < claimed.len() && (names_files || is_first_position)
}

/// The tags that let a reader set up a game with these options.
pub(super) fn tags_for(options: &Value) -> Vec<(&'static str, String)> {
    let mut tags = Vec::new();
    if let Some(name) = options["variant"].as_str() {
        let name = find_variant(name).map_or(name, |(_, tag)| tag);
        tags.extend((name != "Standard").then(|| ("Variant", name.to_owned())));
    }
    // No other program knows where a fairy variant's pieces start.
    let preset = || Some(Chess::recorded(&from_json(options).ok()?).ok()?.position()).filter(|fen| fen != USUAL_START);
    let fen = options["position"]
        .as_str()
        .map(str::to_owned)
        .or_else(|| options["pieces"].as_object().and_then(|_| preset()));
    if let Some(fen) = fen {
        tags.extend([("SetUp", "1".to_owned()), ("FEN", fen)]);
    }
    if let Some(pieces) = options["pieces"].as_object().filter(|pieces| !pieces.is_empty()) {
        let betza = |value: &Value| value.as_str().unwrap_or_default().replace(char::is_whitespace, "");
        let pairs: Vec<_> = pieces.iter().map(|(letter, value)| format!("{letter}={}", betza(value))).collect();
        tags.push(("Pieces", pairs.join(" ")));
    }
    match &options["promotions"] {
        Value::String(letters) => tags.push(("Promotions", letters.clone())),
        Value::Array(letters) => {
            tags.push(("Promotions", letters.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")));
        }
        _ => {}
    }
    tags
}

/// A FEN's second counter, wherever Three-check's field stands.
pub(super) fn move_number(fen: &str) -> u64 {
    let mut counters = fen.split_whitespace().skip(4).filter(|field| !field.contains('+'));
    counters.nth(1).and_then(|number| number.parse::<u32>().ok()).unwrap_or(1).max(1).into()
}
