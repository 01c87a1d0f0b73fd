//! Joining a queue of 100,000 tickets: `cargo bench -p boardhall --bench queue`.
//!
//! The queue is private to the server, so its two files are compiled in here.

#[allow(dead_code, reason = "the sizes of pools are for the lobby, and are not measured")]
#[path = "../src/services/queue/pools.rs"]
mod pools;
#[allow(dead_code, reason = "first come never has more than one ticket in a pool, so it is not measured")]
#[path = "../src/services/queue/strategy.rs"]
mod strategy;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pools::{Place, Pools};
use strategy::{ClosestRating, Seeker};

const TICKETS: usize = 100_000;
const JOINS: usize = 200_000;
/// The number of pools, and the gap allowed at once. Only a narrow gap lets a pool grow deep.
const CASES: [(usize, u32); 2] = [(10_000, 150), (100, 0)];

/// A number below `bound` that looks random, and is the same in every run.
fn scatter(seed: impl Hash, bound: usize) -> usize {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish() as usize % bound
}

/// The time that each join took, in order of length, and how many found a partner.
fn measure(pools: usize, gap: u32, joins: usize) -> (Vec<Duration>, usize) {
    let settings: Vec<Arc<str>> = (0..pools)
        .map(|pool| {
            format!(r#"chess {{"variant":"standard"}} true true initial_ms: {pool}000, increment_ms: 0"#).into()
        })
        .collect();
    // Too far apart to pair with each other. Time stands still, so no window grows.
    let spacing = 2 * gap as usize + 2;
    let resident = |ticket: usize| Seeker { rating: (ticket / pools * spacing) as i32, since: 0 };
    let mut queue = Pools::new(Box::new(ClosestRating { gap, widen_per_second: 10 }));
    let mut places: Vec<Place> =
        (0..TICKETS).map(|ticket| queue.join(settings[ticket % pools].clone(), resident(ticket))).collect();

    let (mut times, mut paired) = (Vec::with_capacity(joins), 0);
    for join in 0..joins {
        let ticket = scatter(join, TICKETS);
        let pool = &settings[ticket % pools];
        // Half of the arrivals are within reach of this resident; the rest are just out of everyone's.
        let finds_partner = join % 2 == 0;
        let rating = resident(ticket).rating + gap as i32 + i32::from(!finds_partner);

        let started = Instant::now();
        let place = queue.join(pool.clone(), Seeker { rating, since: 0 });
        let pair = queue.take_pair(0);
        black_box(queue.next_due());
        times.push(started.elapsed());

        assert_eq!(pair, finds_partner.then_some([places[ticket], place]));
        if pair.is_some() {
            paired += 1;
            places[ticket] = queue.join(pool.clone(), resident(ticket));
        } else {
            queue.leave(place);
        }
    }
    times.sort();
    (times, paired)
}

fn main() {
    // `cargo test --all-targets` runs this too, without `--bench`; then only the pairs matter.
    let joins = if std::env::args().any(|argument| argument == "--bench") { JOINS } else { 100 };
    println!("Microseconds a join, over {joins} joins with {TICKETS} tickets waiting");
    println!("{:>6}{:>8}{:>8}{:>8}{:>8}{:>8}{:>9}", "pools", "paired", "mean", "median", "99%", "99.9%", "longest");
    for (pools, gap) in CASES {
        let (times, paired) = measure(pools, gap, joins);
        let mean = times.iter().sum::<Duration>().as_secs_f64() * 1e6 / joins as f64;
        let [median, high, higher, longest] =
            [500, 990, 999, 1_000].map(|per_mille| times[(joins - 1) * per_mille / 1_000].as_secs_f64() * 1e6);
        println!("{pools:>6}{paired:>8}{mean:>8.1}{median:>8.1}{high:>8.1}{higher:>8.1}{longest:>9.0}");
    }
}
