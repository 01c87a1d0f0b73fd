//! What a command returns and prints.

use std::io::Write;

pub type CommandResult = Result<(), Box<dyn std::error::Error>>;

/// Unlike `print!`, does not panic when the reader has gone, as `head` does.
pub fn print(text: &str) -> CommandResult {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
