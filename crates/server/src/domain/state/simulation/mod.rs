//! Seeded matches of random commands, times and crashes. A failure prints the seed that led to it.

mod choices;
mod invariants;
mod run;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use boardhall_core::Catalogue;
use run::Run;

const SEEDS: u64 = 600;
const STEPS: usize = 60;

/// A simulation that never gets this far shows nothing.
const MILESTONES: [&str; 26] = [
    "win by Line",
    "win by Checkmate",
    "win by VariantEnd",
    "win by Resignation",
    "win by Timeout",
    "win by Abandoned",
    "draw by BoardFull",
    "draw by Stalemate",
    "draw by InsufficientMaterial",
    "draw by Repetition",
    "draw by MoveRule",
    "draw by Agreement",
    "draw by Timeout",
    "abort by Player",
    "abort by Declined",
    "abort by NoFirstMove",
    "abort by Expired",
    "claimed win",
    "claimed draw",
    "takeback",
    "takeback with a seat out",
    "move with a seat out",
    "repeated move",
    "rematch",
    "crash with moves in the journal",
    "crash with a clock running",
];

#[test]
fn random_matches_keep_every_invariant_and_reach_every_kind_of_outcome() {
    let catalogue = Catalogue::standard();
    let mut reached = BTreeSet::new();
    for seed in 0..SEEDS {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut run = Run::new(seed, &catalogue, &mut reached);
            (0..STEPS).for_each(|_| run.step());
        }));
        assert!(outcome.is_ok(), "seed {seed} failed");
    }

    let games = catalogue.iter().map(|kind| kind.name());
    let missed: Vec<_> = games.chain(MILESTONES).filter(|&milestone| !reached.contains(milestone)).collect();
    assert!(missed.is_empty(), "never reached: {missed:?}");
}
