//! What may be chosen before a game of chess.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use super::variant::Variant;
use crate::{OptionInfo, OptionKind};

pub(super) const DESCRIBED: &[OptionInfo] = &[
    OptionInfo::new("variant", OptionKind::OneOf(&Variant::NAMES), "The rules and the usual start"),
    OptionInfo::new("position", OptionKind::Text, "A FEN to start from"),
    OptionInfo::new("pieces", OptionKind::Map, r#"Custom pieces, from letter to Betza string, such as {"C": "RN"}"#),
    OptionInfo::new("promotions", OptionKind::List, "The letters of the pieces that a pawn may become"),
    OptionInfo::new(
        "draws",
        OptionKind::OneOf(&["automatic", "claim"]),
        "Whether threefold repetition and fifty moves end the game or must be claimed",
    ),
];

/// The options of [`Chess`](super::Chess).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChessOptions {
    /// `standard` (the default), `chess960`, `king_of_the_hill`, `three_check`, `almost`, `amazon`,
    /// `knightmate` or `nightrider`.
    pub variant: Option<String>,
    /// Whether repetition and the move rule end the game or must be claimed.
    pub draws: Draws,
    /// A FEN to start from. In Three-check, the checks left to give (`3+3`) follow en passant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// Pieces to add to the variant's or to redefine, from any letter but `P` to a Betza string.
    ///
    /// A string has up to 32 characters: the leapers `W F D N A H C Z G`, doubled for a rider, and
    /// `K Q R B`. However they move, `K` is the royal piece and `R` is the one that it castles with.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub pieces: BTreeMap<String, String>,
    /// What a pawn may become, in place of the variant's list. JSON may give one string, such as `"QRC"`.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "letters")]
    pub promotions: Option<Vec<char>>,
}

/// When repetition and the move rule draw a game. Checkmate outranks both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Draws {
    /// Threefold repetition and fifty moves end the game.
    #[default]
    Automatic,
    /// As in FIDE's laws: those may be claimed, and fivefold and seventy-five moves end it.
    Claim,
}

fn letters<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec<char>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = r#"expected letters, such as ["Q", "R"] or "QR""#)]
    enum Letters {
        Apart(Vec<char>),
        Together(String),
    }
    Ok(Option::deserialize(input)?.map(|letters| match letters {
        Letters::Apart(letters) => letters,
        Letters::Together(text) => text.chars().filter(|&letter| letter != ',' && !letter.is_whitespace()).collect(),
    }))
}
