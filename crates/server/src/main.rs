//! The `boardhall` command.

use std::process::ExitCode;

use boardhall_core::Catalogue;

fn main() -> ExitCode {
    boardhall::run(Catalogue::standard())
}
