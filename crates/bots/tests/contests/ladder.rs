//! Matches between each level and the one below it. They count positions, not time, so every run is the same.

use std::error::Error;

use boardhall_bots::{Bot, Level};
use boardhall_core::{AnyGame, Catalogue};
use serde_json::{Value, json};

pub struct Contest {
    pub name: &'static str,
    game: &'static str,
    options: Value,
    /// Games in a full match.
    pub games: u64,
    /// How often a bot may ask whether to stop before the answer is yes.
    pub stops: u32,
    /// Random moves that open each pair of games, lest the same few games come again and again.
    opening: usize,
    /// The lowest level that makes no mistakes, as the tests of that game prove.
    perfect_from: Option<u8>,
}

#[derive(Debug, Default)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

pub fn contests() -> [Contest; 4] {
    let contest = |name, game, options, games, stops| Contest {
        name,
        game,
        options,
        games,
        stops,
        opening: 2,
        perfect_from: None,
    };
    [
        contest("Connect Four", "connect_four", json!({}), 100, 600),
        Contest { opening: 0, perfect_from: Some(3), ..contest("3x3", "tic_tac_toe", json!({}), 200, 600) },
        contest("Gomoku", "tic_tac_toe", json!({"size": 15, "connect": 5}), 40, 200),
        contest("Chess", "chess", json!({}), 8, 1_500),
    ]
}

impl Contest {
    /// How `level` does against the one below, moving first in every other game.
    pub fn play(&self, level: u8, games: u64) -> Result<Tally, Box<dyn Error>> {
        let [upper, lower] = [level, level - 1].map(|level| Level::new(level).ok_or("no such level"));
        let (upper, lower) = (upper?, lower?);
        let start = Catalogue::standard().find(self.game).ok_or("no such game")?.start(&self.options, 0)?;
        let (mut bot, mut tally) = (Bot::default(), Tally::default());
        for round in 0..games {
            let levels = if round % 2 == 0 { [upper, lower] } else { [lower, upper] };
            match self.winner(&mut bot, self.opened(&start, round / 2)?, levels, round)? {
                Some(winner) if winner == upper => tally.won += 1,
                Some(_) => tally.lost += 1,
                None => tally.drawn += 1,
            }
        }
        Ok(tally)
    }

    /// Whether `level` beat the one below, or both are perfect and drew every game.
    pub fn holds(&self, level: u8, tally: &Tally) -> bool {
        if self.perfect_from.is_some_and(|perfect| level > perfect) {
            return tally.won + tally.lost == 0;
        }
        tally.won > tally.lost
    }

    fn opened(&self, start: &AnyGame, seed: u64) -> Result<AnyGame, Box<dyn Error>> {
        let (mut game, mut random) = (start.clone(), fastrand::Rng::with_seed(seed));
        for _ in 0..self.opening {
            game.play(&random.choice(game.legal_moves()).ok_or("the game is over")?)?;
        }
        Ok(game)
    }

    fn winner(
        &self,
        bot: &mut Bot,
        mut game: AnyGame,
        levels: [Level; 2],
        seed: u64,
    ) -> Result<Option<Level>, Box<dyn Error>> {
        let mut random = fastrand::Rng::with_seed(seed);
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok(outcome.winner.map(|seat| levels[usize::from(seat)]));
            }
            let mut asked = 0;
            let chosen = bot.choose(&game, levels[usize::from(game.turn())], random.u64(..), &mut || {
                asked += 1;
                asked >= self.stops
            });
            game.play(&chosen.ok_or("the bot found no move")?)?;
        }
    }
}
