//! The kinds of chess that Lichess clients can play.

use boardhall_core::{Chess, Game};
use serde_json::Value;

use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::record::Persona;
use crate::room::Line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Standard,
    FromPosition,
    Chess960,
    KingOfTheHill,
    ThreeCheck,
}

impl Variant {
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
    pub fn requested(app: &App, game: &str, options: &Value) -> Result<Self> {
        let game = Line::start(&app.catalogue, game, options, 0)?.game;
        Self::of(game.name(), &game.options())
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

/// Refuses an invitation that the invitee would never see, since they are listening with a Lichess client.
pub async fn check_invitation(app: &App, invitee: &Persona, game: &str, options: &Value) -> Result<()> {
    if !app.lichess.is_listening(invitee.id).await {
        return Ok(());
    }
    let explain = |error: Error| {
        error.code.because(format!("invite: {} plays through the Lichess Bot API, and {error}", invitee.name))
    };
    Variant::requested(app, game, options).map(drop).map_err(explain)
}
