//! The random choices: what is played, who does what, and how long it takes.

use boardhall_core::Catalogue;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::domain::record::{OfferKind, Profile, Status, TimeControl};
use crate::domain::state::command::{Action, ClaimKind, Command, Entrant};
use crate::domain::state::match_state::{MatchState, Stage};
use crate::domain::state::setup::MatchSetup;
use crate::domain::time::DAY_MS;

/// One more than the largest table, so that there is always a stranger.
const PEOPLE: u128 = 5;
const OFFERS: [OfferKind; 3] = [OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch];

/// Game, options and given moves. Random play seldom ends a game of chess, so most start near an end.
fn starts() -> Vec<(&'static str, Value, &'static str)> {
    vec![
        ("tic_tac_toe", json!({}), ""),
        ("tic_tac_toe", json!({"players": 3, "size": 5}), ""),
        ("tic_tac_toe", json!({"players": 4, "size": 6}), ""),
        ("connect_four", json!({}), ""),
        ("chess", json!({}), ""),
        ("chess", json!({"variant": "chess960"}), ""),
        ("chess", json!({"variant": "king_of_the_hill"}), "e4 e5 Ke2 Ke7 Kd3 Kd6 f4 f5 exf5 exf4"),
        ("chess", json!({"draws": "claim"}), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"),
        ("chess", json!({"position": "7k/8/5K2/6Q1/8/8/8/8 w - - 0 1"}), ""),
        ("chess", json!({"position": "7k/6P1/8/8/8/8/8/K7 b - - 0 1"}), ""),
        ("chess", json!({"position": "7k/8/8/8/8/8/R7/K7 w - - 94 80"}), ""),
    ]
}

pub(super) fn entrant(number: u128) -> Entrant {
    let profile = Profile { id: Uuid::from_u128(number), name: format!("player {number}").into(), bot: false };
    Entrant { profile, ratings: Default::default(), wanted_seat: None }
}

pub struct Choices(StdRng);

impl Choices {
    pub fn new(seed: u64) -> Self {
        Self(StdRng::seed_from_u64(seed))
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.0.random_ratio(1, times)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.0).unwrap().clone()
    }

    pub fn setup(&mut self, catalogue: &Catalogue) -> MatchSetup {
        let (game, options, moves) = self.pick(&starts());
        let mut setup = MatchSetup::new(catalogue, game, &options, self.0.random()).unwrap();
        let moves: Vec<_> = moves.split_whitespace().map(Into::into).collect();
        while !setup.play_next(&moves).unwrap() {}
        setup.set_rated(setup.is_rateable() && self.one_in(3)).unwrap();
        let increment_ms = self.pick(&[0, 2_000]);
        let initial_ms = self.pick(&[None, Some(1_000), Some(60_000), Some(3 * DAY_MS)]);
        setup.set_clock(initial_ms.map(|initial_ms| TimeControl { initial_ms, increment_ms })).unwrap();
        setup.invitee = self.one_in(4).then(|| entrant(1).profile);
        setup
    }

    /// Mostly short, but often enough on either side of the deadline, or long past it.
    pub fn pause_ms(&mut self, due_in_ms: Option<i64>) -> i64 {
        match due_in_ms {
            Some(due) if self.one_in(25) => (due + self.pick(&[-300, -1, 0, 1, DAY_MS])).max(0),
            _ => self.0.random_range(0..300),
        }
    }

    pub fn command(&mut self, state: &MatchState) -> Command {
        let summary = state.summary();
        let anyone = entrant(self.0.random_range(0..PEOPLE));
        if let Some(invitee) = summary.invitees().next().filter(|_| self.one_in(20)) {
            return Command::Act(invitee, Action::Abort);
        }
        if self.one_in(40) || (summary.status() == Status::Waiting && !self.one_in(5)) {
            return Command::Join(anyone);
        }
        let player_at = |seat: u8| summary.seats[usize::from(seat)].player().unwrap();
        let seated: Vec<_> = summary.players().collect();
        let mut actor = if self.one_in(8) { anyone.profile.id } else { self.pick(&seated) };
        let plies = state.record.moves.len();
        // Left to chance alone, four seats would hardly ever agree.
        let on_the_table =
            OFFERS.into_iter().find(|&kind| summary.offers.as_ref().is_some_and(|all| !all.of(kind).agreed.is_empty()));
        let action = match (self.0.random_range(0..100), on_the_table, &state.stage) {
            (0..45, Some(kind), _) => Action::Agree(kind),
            (0..76, _, Stage::Open(game)) if state.turn().is_some() => {
                if !self.one_in(12) {
                    actor = player_at(game.turn());
                }
                let ply = self.pick(&[None, Some(plies), Some(plies), Some(plies), Some(plies + 1)]);
                Action::Move { text: self.pick(&game.legal_moves()), ply: ply.map(|ply| ply as u32) }
            }
            (76..80, ..) if plies > 0 && summary.started_at.is_some() => {
                let ply = self.0.random_range(0..plies);
                let earlier = &state.record.moves[ply];
                actor = player_at(earlier.seat);
                Action::Move { text: earlier.notation().into(), ply: Some(ply as u32) }
            }
            (80..82, ..) => Action::Move { text: "nonsense".into(), ply: None },
            (82..85, ..) => Action::Decline(self.pick(&OFFERS)),
            (85..89, ..) => Action::Claim(self.pick(&[ClaimKind::Win, ClaimKind::Draw])),
            (89..92, ..) => Action::Resign,
            (92..94, ..) => Action::Abort,
            _ => Action::Agree(self.pick(&OFFERS)),
        };
        Command::Act(actor, action)
    }
}
