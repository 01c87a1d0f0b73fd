//! Checking a new match's settings, and making it.

use boardhall_core::{AnyGame, Catalogue, GameKind, Seat};
use serde_json::Value;
use serde_json::value::to_raw_value;

use super::{Entrant, MatchState, Stage};
use crate::error::{Code, Result, quoted};
use crate::ratings::pool_name;
use crate::record::{FORMAT, MatchId, MatchRecord, SeatRecord, Summary, Visibility};
use crate::time::Now;

/// Settings that are known to make a playable match.
#[derive(Clone, Debug)]
pub struct Setup {
    game: AnyGame,
    rateable: bool,
    rated: bool,
    pub visibility: Visibility,
}

impl Setup {
    /// `seed` picks the start, in games that have a random one.
    pub fn new(catalogue: &Catalogue, game: &str, options: &Value, seed: u64) -> Result<Self> {
        let game = (Self::kind(catalogue, game)?.start(options, seed))
            .map_err(|error| Code::InvalidOptions.because(error.to_string()))?;
        if game.outcome().is_some() {
            return Err(Code::InvalidOptions.because("position: the game is already over"));
        }
        Ok(Self { rateable: game.is_rateable(), game, rated: false, visibility: Visibility::default() })
    }

    pub fn kind<'c>(catalogue: &'c Catalogue, game: &str) -> Result<&'c GameKind> {
        catalogue.find(game).ok_or_else(|| {
            let known: Vec<_> = catalogue.iter().map(GameKind::name).collect();
            Code::InvalidOptions.because(format!("unknown game {}; the games are {}", quoted(game), known.join(", ")))
        })
    }

    pub fn is_rateable(&self) -> bool {
        self.rateable
    }

    pub fn set_rated(&mut self, rated: bool) -> Result<()> {
        if rated && !self.rateable {
            return Err(Code::InvalidOptions.because(
                "rated: this match cannot be rated; that needs two seats, and the default options or a named variant, from its usual start",
            ));
        }
        self.rated = rated;
        Ok(())
    }

    pub fn seat_count(&self) -> usize {
        self.game.sides().len()
    }

    pub fn pool(&self) -> String {
        pool_name(self.game.name(), self.game.variant())
    }

    /// Equal for two setups, made with the same seed, exactly when they would make the same match.
    pub fn fingerprint(&self) -> String {
        format!("{} {} {} {}", self.game.name(), self.game.options(), self.rateable, self.rated)
    }

    /// The match, with `entrants` in their seats. Each seat must be below `seat_count`.
    pub fn build(&self, id: MatchId, entrants: &[(Seat, Entrant)], now: Now) -> MatchState {
        let free_seat = |side: &&str| SeatRecord { side: (*side).into(), occupant: None, out_at: None };
        let summary = Summary {
            format: FORMAT,
            game: self.game.name().into(),
            options: to_raw_value(&self.game.options()).expect("a JSON value is JSON"),
            start_position: self.game.position().into(),
            pool: self.pool().into(),
            rated: self.rated,
            visibility: self.visibility,
            seats: self.game.sides().iter().map(free_seat).collect(),
            seq: 1,
            created_at: now.wall,
            started_at: None,
            active_at: now.wall,
            ending: None,
        };
        let record = MatchRecord { id, summary, moves: Vec::new() };
        let mut state = MatchState { record, stage: Stage::Open(self.game.clone()) };
        for (seat, entrant) in entrants {
            state.sit(*seat, entrant, now);
        }
        state
    }
}
