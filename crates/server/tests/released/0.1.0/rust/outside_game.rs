//! The `Game` trait, from both sides.

use std::fmt::Debug;

use boardhall_core::{Board, CompactString, Game, MoveError, OptionInfo, OptionsError, Outcome, Reason, Seat};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// It has only the required items, and its types only the required traits, so that a new demand fails here.
#[derive(Clone, Debug)]
struct Minimal;

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Options {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pass;

impl Game for Minimal {
    const NAME: &'static str = "minimal";
    type Options = Options;
    type Move = Pass;

    fn start(_: &Options, _: u64) -> Result<Self, OptionsError> {
        Ok(Self)
    }

    fn options(&self) -> Options {
        Options {}
    }

    fn sides(&self) -> &'static [&'static str] {
        &["first", "second"]
    }

    fn turn(&self) -> Seat {
        0
    }

    fn for_each_move(&self, mut visit: impl FnMut(Pass)) {
        visit(Pass);
    }

    fn apply(&mut self, _: Pass) {}

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn read_move(&self, _: &str) -> Result<Pass, MoveError> {
        Ok(Pass)
    }

    fn write_move(&self, _: Pass) -> CompactString {
        "pass".into()
    }

    fn position(&self) -> String {
        String::new()
    }

    fn board(&self) -> Board {
        Board::from_rows(Vec::new())
    }
}

fn provided_items<G: Game>() {
    let _: &'static [OptionInfo] = G::OPTIONS;
    let _: fn(&Board) -> String = G::draw;
    let _: fn(&G) -> u64 = G::key;
    let _: fn(&G, G::Move) -> CompactString = G::notation;
    let _: fn(&G, G::Move) -> Option<char> = G::captured;
    let _: fn(&G) -> bool = G::in_check;
    let _: fn(&G) -> Option<&'static str> = G::variant;
    let _: fn(&G) -> bool = G::is_rateable;
    let _: fn(&mut G, Seat) = G::retire;
    let _: fn(&G, Seat) -> bool = G::can_win;
    let _: fn(&G) -> Option<Reason> = G::claimable_draw;
}

/// Generic code may rely on these bounds without repeating them.
fn implied_bounds<G: Game>(
    values: (G, G::Options, G::Move),
) -> (
    impl Clone + Debug + Send + Sync + 'static,
    impl Default + PartialEq + Serialize + DeserializeOwned,
    impl Copy + Debug + Eq,
) {
    values
}
