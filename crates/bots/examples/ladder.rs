//! Plays each level against the one below it, and fails unless the higher comes out ahead or both are perfect.
//!
//! `cargo run --release -p boardhall-bots --example ladder [GAME]`

#[path = "../tests/contests/ladder.rs"]
mod ladder;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let only = std::env::args().nth(1);
    let mut contests = Vec::from(ladder::contests());
    contests.retain(|contest| only.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(contest.name)));
    if contests.is_empty() {
        return Err(format!("the games are {}", ladder::contests().map(|contest| contest.name).join(", ")).into());
    }
    println!("Won-drawn-lost by the higher level\n\n| Game | 2 v 1 | 3 v 2 | 4 v 3 | 5 v 4 |\n|---|---|---|---|---|");
    let mut holds = true;
    for contest in contests {
        print!("| {} |", contest.name);
        for level in 2..=5 {
            let tally = contest.play(level, contest.games)?;
            print!(" {}-{}-{} |", tally.won, tally.drawn, tally.lost);
            holds &= contest.holds(level, &tally);
        }
        println!();
    }
    if holds { Ok(()) } else { Err("a level did not beat the one below it".into()) }
}
