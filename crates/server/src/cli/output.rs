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

/// Writes a line to standard error, if that is still there.
pub fn note(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Someone else's text, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}
