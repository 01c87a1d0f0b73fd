//! The `boardhall` command.

use std::process::ExitCode;

use boardhall_core::Catalogue;

/// It costs a move less CPU than the system's allocator does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    boardhall::run(Catalogue::standard())
}
