//! The kinds of chess that Lichess clients can play.

use boardhall_core::{Catalogue, Chess, Game};
use serde_json::Value;

use super::error::{Code, Result};
use super::state::Playout;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LichessVariant {
    Standard,
    FromPosition,
    Chess960,
    KingOfTheHill,
    ThreeCheck,
}

impl LichessVariant {
    /// `options` are as a match shows them, with the defaults filled in.
    pub fn of(game: &str, options: &Value) -> Result<Self> {
        let refuse = |what: &str| Err(Code::InvalidOptions.because(format!("Lichess clients cannot play {what}")));
        if game != Chess::NAME {
            return refuse(game);
        }
        let has = |option: &str| !options[option].is_null();
        let variant = match (options["variant"].as_str().unwrap_or_default(), has("position")) {
            ("standard", false) => Self::Standard,
            ("standard", true) => Self::FromPosition,
            ("chess960", _) => Self::Chess960,
            ("king_of_the_hill", false) => Self::KingOfTheHill,
            ("three_check", false) => Self::ThreeCheck,
            // They would set up the usual start instead.
            (name @ ("king_of_the_hill" | "three_check"), true) => return refuse(&format!("{name} from a position")),
            (name, _) => return refuse(&format!("the variant {name}")),
        };
        if has("pieces") || has("promotions") {
            return refuse("with custom pieces or promotions");
        }
        Ok(variant)
    }

    /// As [`Self::of`], for options as a client gave them.
    pub fn requested(catalogue: &Catalogue, game: &str, options: &Value) -> Result<Self> {
        let game = Playout::start(catalogue, game, options, 0)?.game;
        Self::of(game.name(), &game.options())
    }

    /// Whether UCI can describe a game with these options: orthodox chess or Chess960.
    pub fn is_orthodox(game: &str, options: &Value) -> bool {
        matches!(Self::of(game, options), Ok(Self::Standard | Self::FromPosition | Self::Chess960))
    }

    pub fn key_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::Standard => ("standard", "Standard"),
            Self::FromPosition => ("fromPosition", "From Position"),
            Self::Chess960 => ("chess960", "Chess960"),
            Self::KingOfTheHill => ("kingOfTheHill", "King of the Hill"),
            Self::ThreeCheck => ("threeCheck", "Three-check"),
        }
    }
}
