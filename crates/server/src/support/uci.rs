//! A client of the Universal Chess Interface.

use std::time::Duration;

use boardhall_bots::Assessment;
use compact_str::CompactString;
use tokio::time::timeout;

use super::child_process::{ChildProcess, ProcessFault};

/// An engine may have a large network to load.
const START_TIMEOUT: Duration = Duration::from_secs(10);
const NAME_CHARS: usize = 60;

#[derive(Debug, thiserror::Error)]
pub enum EngineFault {
    #[error(transparent)]
    Process(#[from] ProcessFault),
    #[error("it did not answer in time")]
    TimedOut,
    #[error("it gave no score, or no legal move")]
    Nonsense,
}

pub struct UciEngine {
    pub process: ChildProcess,
    pub name: String,
    pub plays_chess960: bool,
}

/// What an engine said of one position. Its moves have not been checked.
#[derive(Default)]
pub struct Search {
    pub assessment: Option<Assessment>,
    /// It starts with the best move.
    pub line: Vec<CompactString>,
}

impl UciEngine {
    pub fn new(process: ChildProcess) -> Self {
        Self { process, name: "UCI engine".to_owned(), plays_chess960: false }
    }

    /// Learns its name and options. It comes before anything else.
    pub async fn greet(&mut self) -> Result<(), EngineFault> {
        let Self { process, name, plays_chess960 } = self;
        exchange(process, "uci", "uciok", START_TIMEOUT, |words| match words {
            ["id", "name", given @ ..] if !given.is_empty() => {
                *name = given.join(" ").chars().filter(|letter| !letter.is_control()).take(NAME_CHARS).collect();
            }
            ["option", "name", option, ..] => *plays_chess960 |= option.eq_ignore_ascii_case("UCI_Chess960"),
            _ => {}
        })
        .await
    }

    pub async fn new_game(&mut self, is_chess960: bool) -> Result<(), EngineFault> {
        let option = if self.plays_chess960 {
            format!("setoption name UCI_Chess960 value {is_chess960}\n")
        } else {
            String::new()
        };
        exchange(&mut self.process, &format!("{option}ucinewgame\nisready"), "readyok", START_TIMEOUT, |_| {}).await
    }

    /// Searches the position after `moves`. `limits` are the arguments of `go`.
    pub async fn search(
        &mut self,
        fen: &str,
        moves: &[CompactString],
        limits: &str,
        patience: Duration,
    ) -> Result<Search, EngineFault> {
        let moves = if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        let mut search = Search::default();
        let request = format!("position fen {fen}{moves}\ngo {limits}");
        exchange(&mut self.process, &request, "bestmove", patience, |words| search.note(words)).await?;
        Ok(search)
    }
}

/// Sends a request, and hands on each line of the reply, up to one that starts with `last`.
async fn exchange(
    process: &mut ChildProcess,
    request: &str,
    last: &str,
    patience: Duration,
    mut on_line: impl FnMut(&[&str]),
) -> Result<(), EngineFault> {
    let exchanged = async {
        process.write_line(request).await?;
        loop {
            let line = process.read_line().await?;
            let words: Vec<_> = line.split_whitespace().collect();
            on_line(&words);
            if words.first() == Some(&last) {
                return Ok(());
            }
        }
    };
    timeout(patience, exchanged).await.map_err(|_| EngineFault::TimedOut)?
}

impl Search {
    fn note(&mut self, words: &[&str]) {
        match words {
            ["bestmove", best, ..] if self.line.first().is_none_or(|first| first != best) => {
                self.line = vec![(*best).into()]
            }
            ["info", fields @ ..] => self.note_info(fields.split(|&word| word == "string").next().unwrap_or_default()),
            _ => {}
        }
    }

    fn note_info(&mut self, fields: &[&str]) {
        let after = |name| fields.iter().position(|&word| word == name).map_or(&[][..], |at| &fields[at + 1..]);
        let is_bound = fields.contains(&"lowerbound") || fields.contains(&"upperbound");
        if after("multipv").first().is_some_and(|&rank| rank != "1") || is_bound && self.assessment.is_some() {
            return;
        }
        let assessment = match after("score") {
            ["cp", lead, ..] => lead.parse().ok().map(Assessment::Estimate),
            ["mate", moves, ..] => match moves.parse::<i16>() {
                Ok(moves @ 1..) => Some(Assessment::Win { moves: Some(moves.unsigned_abs()) }),
                Ok(moves @ ..=-1) => Some(Assessment::Loss { moves: Some(moves.unsigned_abs()) }),
                _ => None,
            },
            _ => None,
        };
        self.assessment = assessment.or(self.assessment);
        if let line @ [_, ..] = after("pv") {
            self.line = line.iter().map(|&played| played.into()).collect();
        }
    }
}
