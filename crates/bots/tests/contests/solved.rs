//! Pascal Pons's sets of solved Connect Four positions.

use std::error::Error;
use std::path::Path;

use boardhall_bots::{Bot, Level};
use boardhall_core::{AnyGame, ConnectFour, Game};

/// The sets whose games end within 14 moves.
pub const SHORT_SETS: [&str; 3] = ["Test_L3_R1", "Test_L2_R1", "Test_L1_R1"];

pub struct Solved {
    /// The columns played, from 1.
    pub moves: String,
    pub game: AnyGame,
    /// For the mover: 0 is a draw, and otherwise ±(22 − the winner's discs).
    pub score: i32,
}

pub fn read(file: &Path) -> Result<Vec<Solved>, Box<dyn Error>> {
    let text = std::fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
    text.lines().map(Solved::parse).collect()
}

impl Solved {
    pub fn parse(line: &str) -> Result<Self, Box<dyn Error>> {
        let (moves, score) = line.split_once(' ').ok_or("expected moves and a score")?;
        let mut game = AnyGame::new(ConnectFour::start(&Default::default(), 0)?);
        for column in moves.chars() {
            game.play(&"1234567".find(column).ok_or("expected a column from 1 to 7")?.to_string())?;
        }
        Ok(Self { moves: moves.into(), game, score: score.trim().parse()? })
    }

    /// The score that the game ends with after a move, when level 5 plays both sides with no limit.
    pub fn score_after(&self, chosen: &str, bot: &mut Bot) -> Result<i32, Box<dyn Error>> {
        let mut game = self.game.clone();
        game.play(chosen)?;
        let mut discs = self.moves.len() as i32 + 1;
        while let Some(next) = bot.choose(&game, Level::STRONGEST, 0, &mut || false) {
            game.play(&next)?;
            discs += 1;
        }
        let margin = 22 - (discs + 1) / 2;
        let winner = game.outcome().ok_or("the bot found no move")?.winner;
        Ok(winner.map_or(0, |seat| if seat == self.game.turn() { margin } else { -margin }))
    }
}
