//! The chess bot as a minimal UCI engine: `cargo run --release -p boardhall-bots --example uci`.
//!
//! It knows `position`, `go` with `movetime` or clocks, and the option `Level`. A search cannot be interrupted.
//! One command is its own: `result` answers `result *`, or a score and a reason, so that it can referee.

use std::error::Error;
use std::io;
use std::time::{Duration, Instant};

use boardhall_bots::{Bot, Level};
use boardhall_core::chess::{Chess, ChessOptions, Draws};
use boardhall_core::{AnyGame, Game};

type Fallible<T> = Result<T, Box<dyn Error>>;

struct Engine {
    bot: Bot,
    level: Level,
    /// `None` after a bad `position`, so that no move is given for the wrong board.
    game: Option<AnyGame>,
    searches: u64,
}

fn main() -> Fallible<()> {
    let game = Some(set_up(&["startpos"])?);
    let mut engine = Engine { bot: Bot::default(), level: Level::STRONGEST, game, searches: 0 };
    for line in io::stdin().lines() {
        let line = line?;
        let words: Vec<_> = line.split_whitespace().collect();
        if words == ["quit"] {
            break;
        }
        if let Err(cause) = engine.obey(&words) {
            println!("info string error: {cause}");
        }
    }
    Ok(())
}

impl Engine {
    fn obey(&mut self, words: &[&str]) -> Fallible<()> {
        match words {
            ["uci"] => {
                println!("id name Boardhall\nid author the Boardhall authors");
                println!("option name Level type spin default 5 min 1 max 5\nuciok");
            }
            ["isready"] => println!("readyok"),
            ["setoption", "name", name, "value", level] if name.eq_ignore_ascii_case("level") => {
                self.level = level.parse().ok().and_then(Level::new).ok_or("Level must be from 1 to 5")?;
            }
            ["position", rest @ ..] => {
                self.game = None;
                self.game = Some(set_up(rest)?);
            }
            ["go", limits @ ..] => println!("bestmove {}", self.search(limits).as_deref().unwrap_or("0000")),
            ["result"] => println!("result {}", result(self.game.as_ref().ok_or("there is no position")?)),
            // UCI asks that anything else be ignored.
            _ => {}
        }
        Ok(())
    }

    fn search(&mut self, limits: &[&str]) -> Option<String> {
        let game = self.game.as_ref()?;
        let limit = |name: &str| limits.windows(2).find(|pair| pair[0] == name)?[1].parse::<u32>().ok();
        let clock = if game.turn() == 0 { "wtime" } else { "btime" };
        let millis = limit("movetime").or(limit(clock).map(|left| left / 30)).unwrap_or(1_000);
        let until = Instant::now() + Duration::from_millis(millis.into());
        self.searches += 1;
        self.bot.choose(game, self.level, self.searches, &mut || Instant::now() >= until).map(String::from)
    }
}

fn set_up(words: &[&str]) -> Fallible<AnyGame> {
    let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let position = match start {
        ["startpos"] => None,
        ["fen", fields @ ..] => Some(fields.join(" ")),
        _ => return Err("position needs startpos or fen".into()),
    };
    let options = ChessOptions { position, draws: Draws::Claim, ..ChessOptions::default() };
    let mut game = AnyGame::new(Chess::start(&options, 0)?);
    for played in moves.iter().skip(1) {
        game.play(played)?;
    }
    Ok(game)
}

/// A draw that could be claimed counts as one.
fn result(game: &AnyGame) -> String {
    match (game.outcome(), game.claimable_draw()) {
        (Some(outcome), _) => {
            let score = outcome.winner.map_or("1/2-1/2", |seat| if seat == 0 { "1-0" } else { "0-1" });
            format!("{score} {:?}", outcome.reason)
        }
        (None, Some(reason)) => format!("1/2-1/2 {reason:?}"),
        (None, None) => "*".to_owned(),
    }
}
