//! Boardhall with one more game. It serves as usual, and `play nim` works too:
//!
//! ```sh
//! cargo run --example nim -- play nim --sticks 9
//! ```

mod game;

use std::process::ExitCode;

use boardhall_core::Catalogue;
use game::Nim;

fn main() -> ExitCode {
    boardhall::run(Catalogue::standard().with::<Nim>())
}
