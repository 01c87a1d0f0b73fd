//! Times level 5 on Pascal Pons's solved Connect Four positions, and checks its moves against their scores.
//!
//! `cargo run --release -p boardhall-bots --example solver FOLDER [SET[:COUNT]]...`
//!
//! A new bot gets 0.9 s for each of a set's first COUNT positions. Its move keeps the value if the game, played out
//! by level 5 with no limit, ends in the published win, draw or loss. Playing out an opening can take minutes.

#[path = "../tests/contests/solved.rs"]
mod solved;

use std::error::Error;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use boardhall_bots::{Bot, Level};
use solved::{SHORT_SETS, Solved};

const LIMIT: Duration = Duration::from_millis(900);
const LONG_SAMPLES: [&str; 3] = ["Test_L2_R2:200", "Test_L1_R2:50", "Test_L1_R3:10"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("usage: solver FOLDER [SET[:COUNT]]...")?);
    let mut sets: Vec<String> = arguments.collect();
    if sets.is_empty() {
        sets.extend(SHORT_SETS.into_iter().chain(LONG_SAMPLES).map(String::from));
    }
    println!("| Set | Positions | Value kept | Score kept | Solved in time | Mean | Longest |");
    println!("|---|---|---|---|---|---|---|");
    for set in &sets {
        let (name, count) = set.split_once(':').map_or((set.as_str(), None), |(name, count)| (name, Some(count)));
        let mut positions = solved::read(&folder.join(name))?;
        positions.truncate(count.map_or(Ok(usize::MAX), str::parse)?);
        report(name, &positions)?;
    }
    Ok(())
}

fn report(name: &str, positions: &[Solved]) -> Result<(), Box<dyn Error>> {
    let (mut values, mut scores, mut in_time) = (0, 0, 0);
    let (mut total, mut longest) = (Duration::ZERO, Duration::ZERO);
    for position in positions {
        let (mut bot, start) = (Bot::default(), Instant::now());
        let chosen = bot.choose(&position.game, Level::STRONGEST, 0, &mut || start.elapsed() >= LIMIT);
        let taken = start.elapsed();
        let score = position.score_after(&chosen.ok_or("the bot found no move")?, &mut bot)?;
        values += u32::from(score.signum() == position.score.signum());
        scores += u32::from(score == position.score);
        in_time += u32::from(taken < LIMIT);
        (total, longest) = (total + taken, longest.max(taken));
    }
    let count = positions.len() as u32;
    let mean = total.checked_div(count).ok_or("there are no positions")?;
    println!("| {name} | {count} | {values} | {scores} | {in_time} | {mean:.1?} | {longest:.1?} |");
    Ok(())
}
