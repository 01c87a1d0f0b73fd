//! Plays one game of a contest.

use std::time::{Duration, Instant};

use boardhall_bots::{Bot, Level};
use boardhall_core::{AnyGame, CompactString, Played, Seat};
use futures_util::future::join_all;

use super::entrants::Player;
use super::openings::Opening;
use crate::cli::programs::{Fault, Orphans, Pace, Program, Turn};
use crate::domain::{MOVES_PER_MATCH, Reason};

pub struct Referee {
    pub move_ms: u64,
    pub start_ms: u64,
    pub orphans: Orphans,
}

pub struct PlayedGame {
    /// With the opening's.
    pub moves: Vec<Played>,
    pub winner: Option<Seat>,
    pub ending: Ending,
}

pub enum Ending {
    Rule(Reason),
    /// `loser` is a seat, and `report` is for its program's author.
    Fault {
        loser: usize,
        fault: Fault,
        report: String,
    },
}

enum Mover {
    Program(Box<Program>),
    /// It is away while it thinks.
    Bot(Option<Box<Bot>>, Level),
}

impl Referee {
    /// `seed` is for built-in bots.
    pub async fn play(&self, players: [&Player; 2], opening: &Opening, seed: u64) -> PlayedGame {
        let mut movers = Vec::from(players.map(|player| match player {
            Player::Program(executable) => Mover::Program(Box::new(Program::start(executable, &self.orphans))),
            Player::Bot(level) => Mover::Bot(None, *level),
        }));
        let (mut game, mut moves, options) = (opening.game.clone(), opening.moves.clone(), opening.game.options());
        let mut texts: Vec<_> = moves.iter().map(|played| played.text.clone()).collect();
        let (winner, ending) = loop {
            match game.outcome() {
                Some(outcome) => break (outcome.winner, Ending::Rule(outcome.reason.into())),
                None if moves.len() >= MOVES_PER_MATCH => break (None, Ending::Rule(Reason::MoveRule)),
                None => {}
            }
            let (seat, mover) = (game.turn(), &mut movers[usize::from(game.turn())]);
            let is_starting = matches!(mover, Mover::Program(program) if !program.has_moved());
            let turn = Turn {
                game: game.name(),
                options: &options,
                seat,
                position: &game.position(),
                board: &game.board().into_rows(),
                legal_moves: &game.legal_moves(),
                moves: &texts,
                remaining_ms: self.move_ms,
                start_position: &opening.start_position,
                limit: Duration::from_millis(self.move_ms + if is_starting { self.start_ms } else { 0 }),
                pace: Pace::Within(self.move_ms),
            };
            let chosen = match mover {
                Mover::Program(program) => program.choose(&turn).await,
                Mover::Bot(bot, level) => {
                    let seed = seed.wrapping_add(moves.len() as u64);
                    Ok(think(bot, *level, game.clone(), seed, turn.limit).await.unwrap_or_default().into())
                }
            };
            match chosen.and_then(|text| game.play(&text).map_err(Fault::illegal)) {
                Ok(played) => {
                    texts.push(played.text.clone());
                    moves.push(played);
                }
                Err(fault) => {
                    let (fault, report) = match movers.remove(usize::from(seat)) {
                        Mover::Program(program) => program.fail(fault, &turn).await,
                        Mover::Bot(..) => (fault, String::new()),
                    };
                    break (Some(1 - seat), Ending::Fault { loser: seat.into(), fault, report });
                }
            }
        };
        let finish = |mover| if let Mover::Program(program) = mover { Some(program.finish()) } else { None };
        join_all(movers.into_iter().filter_map(finish)).await;
        PlayedGame { moves, winner, ending }
    }
}

async fn think(
    kept: &mut Option<Box<Bot>>,
    level: Level,
    game: AnyGame,
    seed: u64,
    time: Duration,
) -> Option<CompactString> {
    let (mut bot, until) = (kept.take().unwrap_or_default(), Instant::now() + time);
    let thinking = move || (bot.choose(&game, level, seed, &mut || Instant::now() >= until), bot);
    let (chosen, bot) = tokio::task::spawn_blocking(thinking).await.ok()?;
    *kept = Some(bot);
    chosen
}
