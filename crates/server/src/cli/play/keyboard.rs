//! Reads moves and commands as people type them.

use std::io::{self, BufRead, Read};

use super::game::Input;

/// Far more than any move needs. The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 1024;

/// Reads one line, or returns `None` at the end of the input.
pub(super) fn read_input(input: &mut impl BufRead) -> io::Result<Option<Input>> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    // A refusal may quote the line, and must not send control codes back to the terminal.
    let line = String::from_utf8_lossy(&bytes).replace(|letter: char| letter.is_control() || letter == '\u{feff}', " ");
    let line = line.trim();
    Ok(Some(match line.to_lowercase().as_str() {
        "" | "board" => Input::Board,
        "undo" => Input::Undo,
        "redo" => Input::Redo,
        "reset" => Input::Reset,
        "moves" => Input::Moves,
        "resign" => Input::Resign,
        "claim" => Input::Claim,
        "help" | "?" => Input::Help,
        "quit" | "exit" => Input::Quit,
        _ => Input::Move(line.into()),
    }))
}
