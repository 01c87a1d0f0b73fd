//! Runs a contest's games, several at a time, and prints its table.

use std::num::NonZeroUsize;
use std::pin::pin;
use std::sync::Arc;

use boardhall_core::Catalogue;
use boardhall_tournament::{Crosstable, Outcome, round_robin};
use clap::{ArgMatches, FromArgMatches};
use tokio::task::JoinSet;

use super::archive::Archive;
use super::entrants::{Entrant, Player, read_entrants};
use super::flags::ContestFlags;
use super::openings::{Opening, draw_openings};
use super::progress::Progress;
use super::referee::{Ending, PlayedGame, Referee};
use super::table::Table;
use crate::cli::game_flags::read_game;
use crate::cli::output::{CommandResult, note, print};
use crate::cli::programs::Orphans;
use crate::cli::signals::stop_or_hang_up_signal;

/// What every game shares.
struct Contest {
    entrants: Vec<Entrant>,
    openings: Vec<Opening>,
    referee: Referee,
    seed: u64,
}

#[derive(Clone, Copy)]
struct Pairing {
    /// From 1.
    number: usize,
    round: usize,
    board: usize,
    /// Entrants, by seat.
    seats: [usize; 2],
    opening: usize,
}

struct Results {
    table: Crosstable,
    /// By entrant.
    faults: Vec<usize>,
    archive: Archive,
    progress: Progress,
}

pub async fn contest(arguments: &ArgMatches, catalogue: &Catalogue) -> CommandResult {
    let (kind, options) = read_game(arguments, catalogue)?;
    let flags = ContestFlags::from_arg_matches(arguments.subcommand().map_or(arguments, |(_, flags)| flags))?;
    let (entrants, games) = (read_entrants(&flags.programs)?, usize::from(flags.games));
    let openings = draw_openings(kind, &options, flags.opening_moves, flags.seed, games.div_ceil(2))?;
    for Entrant { name, player } in &entrants {
        if matches!(player, Player::Program(program) if !program.can_play(kind.name(), &openings[0].game.options())) {
            return Err(format!("{name}: UCI is only for orthodox chess and Chess960").into());
        }
    }
    let (table, pairings) = schedule(entrants.len(), games);
    let (stop, archive) = (stop_or_hang_up_signal()?, Archive::create(flags.out)?);
    let mut results =
        Results { table, faults: vec![0; entrants.len()], archive, progress: Progress::new(pairings.len()) };
    let referee = Referee { move_ms: flags.move_ms.into(), start_ms: flags.start_ms.into(), orphans: Orphans::adopt() };
    let contest = Arc::new(Contest { entrants, openings, referee, seed: flags.seed });

    let jobs = flags.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let mut running = JoinSet::new();
    let outcome = tokio::select! {
        outcome = play_all(&contest, pairings, jobs, &mut running, &mut results) => outcome,
        () = pin!(stop) => Err(format!("stopped after {} of {} games", results.progress.done, results.progress.total).into()),
    };
    running.shutdown().await;

    results.progress.clear();
    let folder = results.archive.folder.display();
    let faults = if results.faults.iter().any(|&count| count > 0) { ", and every fault in its `faults`" } else { "" };
    note(&format!("The games are in {folder}{faults}. `boardhall replay {folder}` lists them."));
    let table = Table::new(&contest.entrants, &results.table, &results.faults);
    let text = table.to_text();
    print(&text)?;
    results.archive.save_table(&text)?;
    // A script must not take part of a contest for the whole.
    if flags.json && outcome.is_ok() {
        print(&format!("{}\n", serde_json::to_string(&table)?))?;
    }
    outcome
}

fn schedule(players: usize, games: usize) -> (Crosstable, Vec<Pairing>) {
    let cycle = round_robin::rounds_in_cycle(players);
    let rounds: Vec<_> = (0..cycle * games).map(|index| round_robin::round(players, index)).collect();
    let mut pairings = Vec::new();
    for (round, boards) in rounds.iter().map(|round| &round.boards).enumerate() {
        for (board, pair) in boards.iter().enumerate() {
            let (number, seats) = (pairings.len() + 1, [pair.white, pair.black]);
            pairings.push(Pairing { number, round, board, seats, opening: round / cycle / 2 });
        }
    }
    (Crosstable { players, rounds }, pairings)
}

async fn play_all(
    contest: &Arc<Contest>,
    pairings: Vec<Pairing>,
    jobs: usize,
    running: &mut JoinSet<(Pairing, PlayedGame)>,
    results: &mut Results,
) -> CommandResult {
    let mut waiting = pairings.into_iter();
    loop {
        for pairing in waiting.by_ref().take(jobs - running.len()) {
            running.spawn(contest.clone().play(pairing));
        }
        let Some(ended) = running.join_next().await else { return Ok(()) };
        let (pairing, played) = ended?;
        results.record(contest, pairing, &played)?;
    }
}

impl Contest {
    async fn play(self: Arc<Self>, pairing: Pairing) -> (Pairing, PlayedGame) {
        let players = pairing.seats.map(|entrant| &self.entrants[entrant].player);
        let seed = self.seed ^ (pairing.number as u64) << 32;
        (pairing, self.referee.play(players, &self.openings[pairing.opening], seed).await)
    }
}

impl Results {
    fn record(&mut self, contest: &Contest, pairing: Pairing, played: &PlayedGame) -> CommandResult {
        let names = pairing.seats.map(|entrant| contest.entrants[entrant].name.as_str());
        self.table.rounds[pairing.round].boards[pairing.board].outcome = Some(match played.winner {
            Some(0) => Outcome::WhiteWins,
            Some(_) => Outcome::BlackWins,
            None => Outcome::Draw,
        });
        if let Ending::Fault { loser, ref report, .. } = played.ending {
            self.faults[pairing.seats[loser]] += 1;
            // The rest are usually the same, and are saved.
            if self.faults[pairing.seats[loser]] == 1 {
                self.progress.clear();
                note(&format!("{} lost game {}: {report}", names[loser], pairing.number));
            }
        }
        self.progress.count_game();
        let saved = self.archive.save(pairing.number, names, &contest.openings[pairing.opening], played);
        Ok(saved.map_err(|error| format!("cannot save a game in {}: {error}", self.archive.folder.display()))?)
    }
}
