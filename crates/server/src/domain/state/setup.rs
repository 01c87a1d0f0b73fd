//! Checking a new match's settings, and making it.

use boardhall_core::{AnyGame, Catalogue, Seat};
use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use super::command::Entrant;
use super::match_state::MatchState;
use super::playout::Playout;
use super::replay::Replayed;
use crate::domain::error::{Code, Result};
use crate::domain::idempotency::IdempotencyKey;
use crate::domain::ids::MatchId;
use crate::domain::limits::{METADATA_BYTES, MOVES_PER_MATCH, TAG_CHARS};
use crate::domain::ratings::{PlayerRatings, pool_name};
use crate::domain::record::{
    BuiltInBot, Clock, HeldAs, MatchRecord, Profile, RECORD_FORMAT, SeatRecord, Summary, TimeControl, TournamentBoard,
    Visibility,
};
use crate::domain::time::Now;

const METADATA_DEPTH: usize = 32;

/// Settings that are known to make a playable match.
#[derive(Clone, Debug)]
pub struct MatchSetup {
    playout: Playout,
    rateable: bool,
    rated: bool,
    pub visibility: Visibility,
    clock: Option<TimeControl>,
    /// Has the first free seat kept for them.
    pub invitee: Option<Profile>,
    pub organised: bool,
    pub waits_for_players: bool,
    tag: Option<CompactString>,
    metadata: Option<Box<RawValue>>,
    /// It is stored with the match.
    pub key: Option<IdempotencyKey>,
    pub tournament: Option<TournamentBoard>,
}

/// As much of a [`MatchSetup`] as a queue ticket can have, in a form that can be sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSpec {
    pub game: CompactString,
    pub options: Value,
    pub rated: bool,
    pub clock: Option<TimeControl>,
}

impl MatchSpec {
    pub fn to_setup(&self, catalogue: &Catalogue) -> Result<MatchSetup> {
        Ok(MatchSetup {
            rated: self.rated,
            clock: self.clock,
            ..MatchSetup::new(catalogue, &self.game, &self.options, 0)?
        })
    }
}

impl MatchSetup {
    pub fn spec(&self) -> MatchSpec {
        let game = &self.playout.game;
        MatchSpec { game: game.name().into(), options: game.options(), rated: self.rated, clock: self.clock }
    }

    /// `seed` picks the start, in games that have a random one.
    pub fn new(catalogue: &Catalogue, game: &str, options: &Value, seed: u64) -> Result<Self> {
        let playout = Playout::start(catalogue, game, options, seed)?;
        if playout.game.outcome().is_some() {
            let field = if options["matrix"].is_null() { "position" } else { "matrix" };
            return Err(Code::InvalidOptions.because(format!("{field}: the game is already over")));
        }
        Ok(Self {
            rateable: playout.game.is_rateable(),
            playout,
            rated: false,
            visibility: Visibility::default(),
            clock: None,
            invitee: None,
            organised: false,
            waits_for_players: false,
            tag: None,
            metadata: None,
            key: None,
            tournament: None,
        })
    }

    /// Continues an earlier game, by one more of its moves. Returns whether that was the last.
    pub fn play_next(&mut self, moves: &[CompactString]) -> Result<bool> {
        let is_done = self.playout.play_next(moves)?;
        if is_done && (self.playout.game.outcome().is_some() || moves.len() == MOVES_PER_MATCH) {
            return Err(Code::InvalidOptions.because("moves: they end the game, so nothing is left to play"));
        }
        self.rateable &= moves.is_empty();
        Ok(is_done)
    }

    pub fn is_rateable(&self) -> bool {
        self.rateable
    }

    pub fn set_rated(&mut self, rated: bool) -> Result<()> {
        if rated && !self.rateable {
            return Err(Code::InvalidOptions.because(
                "rated: this match cannot be rated; that needs two seats, and the default options or a named variant, from its usual start with no moves given",
            ));
        }
        self.rated = rated;
        Ok(())
    }

    pub fn set_clock(&mut self, control: Option<TimeControl>) -> Result<()> {
        self.clock = control.map(TimeControl::checked).transpose()?;
        Ok(())
    }

    pub fn set_tag(&mut self, tag: &str) -> Result<()> {
        let tag = tag.trim();
        if !(1..=TAG_CHARS).contains(&tag.chars().count()) || tag.contains(char::is_control) {
            return Err(Code::InvalidRequest
                .because(format!("tag: a tag has 1 to {TAG_CHARS} characters, and no control ones")));
        }
        self.tag = Some(tag.into());
        Ok(())
    }

    pub fn set_metadata(&mut self, metadata: &Map<String, Value>) -> Result<()> {
        let json = to_raw_value(metadata).expect("a JSON value is JSON");
        if json.get().len() > METADATA_BYTES {
            let cause = format!("metadata: it is {} bytes of JSON, and may be {METADATA_BYTES}", json.get().len());
            return Err(Code::InvalidRequest.because(cause));
        }
        // JSON readers limit their depth, and frames and events put this a few levels down.
        if metadata.values().any(|value| is_deeper_than(value, METADATA_DEPTH - 1)) {
            return Err(Code::InvalidRequest.because(format!("metadata: it may nest {METADATA_DEPTH} levels deep")));
        }
        self.metadata = Some(json);
        Ok(())
    }

    pub fn game(&self) -> &AnyGame {
        &self.playout.game
    }

    /// Built-in bots for every seat but the creator's.
    pub fn bots(&self, level: u8, creator: Seat) -> Result<Vec<(Seat, Entrant)>> {
        if !BuiltInBot::LEVELS.contains(&level) {
            return Err(Code::InvalidRequest.because(format!("bot_level: it runs from 1 to 5, not {level}")));
        }
        if self.invitee.is_some() {
            return Err(Code::InvalidRequest.because("bot_level: it fills the other seats, so nobody can be invited"));
        }
        if self.rated {
            return Err(Code::InvalidOptions.because("rated: a match against a built-in bot cannot be rated"));
        }
        let entrant = |number| Entrant {
            profile: BuiltInBot { level, number }.profile(),
            ratings: PlayerRatings::default(),
            wanted_seat: None,
        };
        Ok((0..).take(self.seat_count()).filter(|&seat| seat != creator).zip((0..).map(entrant)).collect())
    }

    pub fn seat_count(&self) -> usize {
        self.playout.game.sides().len()
    }

    pub fn pool(&self) -> String {
        pool_name(self.playout.game.name(), self.playout.game.variant())
    }

    /// Equal for two setups, made with the same seed, exactly when they would make the same match.
    pub fn fingerprint(&self) -> String {
        format!(
            "{} {} {} {} {:?}",
            self.playout.game.name(),
            self.playout.game.options(),
            self.rateable,
            self.rated,
            self.clock
        )
    }

    /// The match, with `entrants` in their seats. Each seat must be below `seat_count`.
    pub fn build(&self, id: MatchId, entrants: &[(Seat, Entrant)], now: Now) -> MatchState {
        let free_seat = |side: &&str| SeatRecord {
            side: (*side).into(),
            occupant: None,
            invited: None,
            out_at: None,
            held_as: None,
        };
        let summary = Summary {
            format: RECORD_FORMAT,
            game: self.playout.game.name().into(),
            options: to_raw_value(&self.playout.game.options()).expect("a JSON value is JSON"),
            start_position: self.playout.start_position.clone(),
            given: self.playout.moves.len() as u32,
            pool: self.pool().into(),
            rated: self.rated,
            visibility: self.visibility,
            organised: self.organised,
            waits_for_players: self.waits_for_players,
            tag: self.tag.clone(),
            metadata: self.metadata.clone(),
            tournament: self.tournament.map(Box::new),
            seats: self.playout.game.sides().iter().map(free_seat).collect(),
            seq: 1,
            created_at: now.wall,
            started_at: None,
            active_at: now.wall,
            clock: self.clock.map(|control| Clock::new(control, self.seat_count())),
            offers: None,
            rematch_id: None,
            ending: None,
            voided_at: None,
        };
        let record = MatchRecord { id, summary, moves: self.playout.moves.clone() };
        let Playout { game, checkpoints, .. } = &self.playout;
        let replayed = Replayed { game: game.clone(), checkpoints: checkpoints.clone() };
        let mut state = MatchState::unfinished(record, replayed, now.play);
        for (seat, entrant) in entrants {
            state.sit(*seat, entrant);
        }
        if state.summary().is_full() {
            state.start(now);
        } else {
            for (seat, _) in entrants {
                state.record.summary.seats[usize::from(*seat)].held_as = Some(HeldAs::Creator);
            }
        }
        if let Some(free) = state.record.summary.seats.iter_mut().find(|seat| seat.occupant.is_none()) {
            free.invited = self.invitee.as_ref().map(|invitee| invitee.id);
        }
        state.settle_clock(now.play);
        state
    }
}

fn is_deeper_than(value: &Value, levels: usize) -> bool {
    match value {
        Value::Array(items) => levels == 0 || items.iter().any(|item| is_deeper_than(item, levels - 1)),
        Value::Object(fields) => levels == 0 || fields.values().any(|field| is_deeper_than(field, levels - 1)),
        _ => false,
    }
}
