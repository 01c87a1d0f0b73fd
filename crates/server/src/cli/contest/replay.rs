//! `boardhall replay`: one saved game of a contest.

use std::fmt::Write;
use std::path::PathBuf;

use boardhall_core::Catalogue;
use clap::{Args, ValueHint};

use super::archive::SavedGame;
use crate::cli::output::{CommandResult, print, printable};
use crate::domain::find_game;

#[derive(Args)]
pub struct Replay {
    /// The contest's folder
    #[arg(value_hint = ValueHint::DirPath)]
    folder: PathBuf,

    /// The game's number. Without it, the games are listed
    number: Option<usize>,

    /// The server that the link to an analysis board is for
    #[arg(long, env = "BOARDHALL_URL", default_value = "http://127.0.0.1:8080")]
    url: String,
}

impl Replay {
    pub fn run(self, catalogue: &Catalogue) -> CommandResult {
        let games = SavedGame::read_all(&self.folder)?;
        let Some(number) = self.number else {
            return print(&printable(&games.iter().map(|game| game.summary() + "\n").collect::<String>()));
        };
        let saved = games.iter().find(|game| game.number == number);
        let saved = saved.ok_or_else(|| format!("{} has no game {number}", self.folder.display()))?;
        let kind = find_game(catalogue, &saved.game)?;
        let mut game = kind.start(&saved.options, 0)?;
        let mut text = String::new();
        for (ply, written) in saved.moves.iter().enumerate() {
            let played = game.play(written)?;
            let mover = saved.players.get(usize::from(played.seat)).filter(|_| ply >= saved.opening_moves);
            writeln!(text, "{}. {}: {}", ply + 1, mover.map_or("opening", String::as_str), played.notation)?;
            writeln!(text, "{}\n", kind.draw(&game.board()).trim_end())?;
        }
        writeln!(text, "Game {}", saved.summary())?;
        let query =
            serde_urlencoded::to_string([("game", saved.game.clone()), ("options", saved.options.to_string())])?;
        let line = serde_urlencoded::to_string([("line", format!("0 {}", saved.moves.join(" ")).trim_end())])?;
        writeln!(text, "In a browser: {}/analysis?{query}#{line}", self.url.trim_end_matches('/'))?;
        print(&printable(&text))
    }
}
