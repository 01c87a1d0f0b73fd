//! The positions that a contest's games begin from.

use std::collections::HashSet;

use boardhall_core::{AnyGame, GameKind, Played};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::Value;

/// Random moves in a small game often end it, so they are drawn again.
const ATTEMPTS: usize = 1_000;
/// An opening is repeated only if this many more draws find no new one.
const REDRAWS: usize = 50;

pub struct Opening {
    pub start_position: String,
    pub moves: Vec<Played>,
    /// After those moves.
    pub game: AnyGame,
}

pub fn draw_openings(
    kind: &GameKind,
    options: &Value,
    plies: u8,
    seed: u64,
    count: usize,
) -> Result<Vec<Opening>, String> {
    let mut random = StdRng::seed_from_u64(seed);
    let (mut openings, mut seen) = (Vec::new(), HashSet::new());
    for _ in 0..count {
        let start = kind.start(options, random.random()).map_err(|error| error.to_string())?;
        if start.sides().len() != 2 {
            return Err("a contest is for games of two seats".to_owned());
        }
        if start.outcome().is_some() {
            return Err("position: the game is already over".to_owned());
        }
        let mut drawn = (0..ATTEMPTS).filter_map(|_| play_at_random(&start, plies, &mut random));
        let first =
            drawn.next().ok_or_else(|| format!("--opening-moves: the game does not last {plies} random moves"))?;
        let mut is_new = |opening: &Opening| plies == 0 || seen.insert(opening.game.position());
        openings.push(if is_new(&first) { first } else { drawn.take(REDRAWS).find(is_new).unwrap_or(first) });
    }
    Ok(openings)
}

fn play_at_random(start: &AnyGame, plies: u8, random: &mut StdRng) -> Option<Opening> {
    let mut game = start.clone();
    let moves = (0..plies).map(|_| game.play(game.legal_moves().choose(random)?).ok()).collect::<Option<_>>()?;
    game.outcome().is_none().then(|| Opening { start_position: start.position(), moves, game })
}
