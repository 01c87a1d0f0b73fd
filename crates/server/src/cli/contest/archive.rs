//! A contest's folder: `games.jsonl`, `games.pgn` for chess, `table.txt`, and a file in `faults` for each program that
//! has any.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use boardhall_core::{Chess, CompactString, Game, Seat, pgn};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::openings::Opening;
use super::referee::{Ending, PlayedGame};
use crate::domain::{ProgramFault, Reason};

const GAMES: &str = "games.jsonl";

/// A line of `games.jsonl`.
#[derive(Serialize, Deserialize)]
pub struct SavedGame {
    pub number: usize,
    /// By seat.
    pub players: [String; 2],
    pub winner: Option<Seat>,
    pub reason: Reason,
    /// The loser's fault, if that was the reason.
    pub cause: Option<String>,
    pub game: String,
    pub options: Value,
    /// How many of the moves were drawn at random.
    pub opening_moves: usize,
    pub moves: Vec<CompactString>,
}

pub struct Archive {
    pub folder: PathBuf,
}

impl Archive {
    /// It never adds to an earlier contest's files.
    pub fn create(folder: Option<PathBuf>) -> Result<Self, String> {
        let folders: Box<dyn Iterator<Item = PathBuf>> = match folder.clone() {
            Some(folder) => Box::new([folder].into_iter()),
            None => Box::new((1..).map(|number| format!("contest-{number}").into())),
        };
        for folder in folders {
            match fs::create_dir_all(&folder).and_then(|()| File::create_new(folder.join(GAMES))) {
                Ok(_) => return Ok(Self { folder }),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => {
                    return Err(format!("cannot save games in {}: {error}; --out names a folder", folder.display()));
                }
            }
        }
        Err(format!("--out: {} is a file, or holds a contest already", folder.unwrap_or_default().display()))
    }

    pub fn save(&self, number: usize, names: [&str; 2], opening: &Opening, played: &PlayedGame) -> io::Result<()> {
        let (reason, fault) = match played.ending {
            Ending::Rule(reason) => (reason, None),
            Ending::Fault { loser, ref fault, ref report } => {
                fs::create_dir_all(self.folder.join("faults"))?;
                let file = format!("faults/{}.txt", names[loser].replace(['/', '\\', ':'], "_"));
                self.append(&file, &format!("Game {number}, against {}: {report}\n", names[1 - loser]))?;
                (Reason::Forfeit, Some(fault))
            }
        };
        let saved = SavedGame {
            number,
            players: names.map(str::to_owned),
            winner: played.winner,
            reason,
            cause: fault.map(|fault| fault.name().to_owned()),
            game: opening.game.name().to_owned(),
            options: opening.game.options(),
            opening_moves: opening.moves.len(),
            moves: played.moves.iter().map(|played| played.text.clone()).collect(),
        };
        if saved.game == Chess::NAME {
            let (round, result) = (number.to_string(), saved.result());
            let mut tags =
                vec![("Round", round.as_str()), ("White", names[0]), ("Black", names[1]), ("Result", result)];
            tags.extend(fault.map(|fault| ("Termination", termination(fault.cause))));
            let moves = played.moves.iter().map(|played| (played.notation.as_str(), None));
            self.append("games.pgn", &pgn::write(&tags, &saved.options, moves))?;
        }
        self.append(GAMES, &format!("{}\n", serde_json::to_string(&saved)?))
    }

    pub fn save_table(&self, text: &str) -> io::Result<()> {
        self.append("table.txt", text)
    }

    fn append(&self, file: &str, text: &str) -> io::Result<()> {
        File::options().create(true).append(true).open(self.folder.join(file))?.write_all(text.as_bytes())
    }
}

impl SavedGame {
    /// In order. `place` is a contest's folder, or its `games.jsonl`.
    pub fn read_all(place: &Path) -> Result<Vec<Self>, String> {
        let file = if place.is_dir() { place.join(GAMES) } else { place.to_owned() };
        let in_file = |error: &dyn std::error::Error| format!("{}: {error}", file.display());
        let text = fs::read_to_string(&file).map_err(|error| in_file(&error))?;
        let games: Result<Vec<Self>, _> = serde_json::Deserializer::from_str(&text).into_iter().collect();
        let mut games = games.map_err(|error| in_file(&error))?;
        games.sort_by_key(|game| game.number);
        Ok(games)
    }

    /// Such as `7. ann.py 1-0 ben.py (line)`.
    pub fn summary(&self) -> String {
        let ([first, second], reason) = (&self.players, serde_json::json!(self.reason));
        let why = self.cause.as_deref().or(reason.as_str()).unwrap_or_default();
        format!("{}. {first} {} {second} ({why})", self.number, self.result())
    }

    pub fn result(&self) -> &'static str {
        match self.winner {
            Some(0) => "1-0",
            Some(_) => "0-1",
            None => "1/2-1/2",
        }
    }
}

/// PGN's word for a fault.
fn termination(cause: ProgramFault) -> &'static str {
    match cause {
        ProgramFault::TimedOut => "time forfeit",
        ProgramFault::IllegalMove => "rules infraction",
        ProgramFault::Crashed => "abandoned",
    }
}
