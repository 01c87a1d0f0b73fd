//! Times each round of a nine-round Swiss: `cargo bench -p boardhall-tournament`.

#[path = "../tests/tournament/simulation.rs"]
mod simulation;

use std::time::Instant;

use boardhall_tournament::swiss::{self, PairingError, Settings};
use boardhall_tournament::{Colour, Crosstable};

const SETTINGS: Settings = Settings { rounds: 9, initial_colour: Colour::White };

fn main() -> Result<(), PairingError> {
    println!("Seconds to pair rounds 1 to 9, the worst of three tournaments");
    for players in [200, 500, 1_000] {
        let mut worst = [0.0_f64; SETTINGS.rounds];
        for seed in 0..3 {
            let (mut table, mut random) = (Crosstable { players, rounds: Vec::new() }, fastrand::Rng::with_seed(seed));
            for seconds in &mut worst {
                let out = simulation::absences(players, &mut random, 100);
                let began = Instant::now();
                let mut round = swiss::pair(&table, SETTINGS, &out)?;
                *seconds = seconds.max(began.elapsed().as_secs_f64());
                simulation::play(&mut round, &mut random, 50);
                table.rounds.push(round);
            }
        }
        println!("{players:>5} players: {worst:.2?}");
    }
    Ok(())
}
