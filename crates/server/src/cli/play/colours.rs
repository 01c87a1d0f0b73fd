//! Colour for a game's own drawing of its board.

use anstyle::{Ansi256Color, AnsiColor, Style};
use boardhall_core::{AnyGame, Board, GameKind};

/// Unicode's private use area, which no drawing has a use for.
const STAND_INS: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';
const SEAT_COLOURS: [AnsiColor; 4] = [AnsiColor::Red, AnsiColor::Yellow, AnsiColor::Cyan, AnsiColor::Green];
const SQUARES: [Ansi256Color; 2] = [Ansi256Color(137), Ansi256Color(95)];
const WHITE: Ansi256Color = Ansi256Color(231);
const BLACK: Ansi256Color = Ansi256Color(16);

/// The game lays its board out with a stand-in in each cell, which tells cells from coordinates.
pub(super) fn board(kind: &GameKind, game: &AnyGame) -> String {
    let board = game.board();
    let mut stand_ins = STAND_INS;
    let rows = board.rows().iter().map(|row| row.iter().map(|_| stand_ins.next()).collect()).collect();
    let layout = kind.draw(&Board::from_rows(rows));

    let cells: Vec<_> = (board.rows().iter().enumerate())
        .flat_map(|(row, cells)| cells.iter().enumerate().map(move |(column, &piece)| (row, column, piece)))
        .collect();
    let cell_of = |letter: char| cells.get((letter as usize).checked_sub(*STAND_INS.start() as usize)?);
    let plain = kind.draw(&board);
    if !layout.chars().map(|letter| cell_of(letter).map_or(letter, |cell| cell.2.unwrap_or('.'))).eq(plain.chars()) {
        // This game draws pieces in its own way.
        return plain;
    }

    let chequered = game.sides() == ["white", "black"];
    let line = game.outcome().and_then(|outcome| outcome.line).unwrap_or_default();
    let mut text = String::new();
    let mut letters = layout.chars().peekable();
    while let Some(letter) = letters.next() {
        let Some(&(row, column, piece)) = cell_of(letter) else {
            text.push(letter);
            continue;
        };
        if chequered {
            // A square takes in the gap after it, and so is about as wide as it is tall.
            letters.next_if_eq(&' ');
            let ink = if piece.is_some_and(char::is_uppercase) { WHITE } else { BLACK };
            let style = ink.on(SQUARES[(row + column) % 2]).bold();
            text += &format!("{style}{} {style:#}", piece.unwrap_or(' '));
        } else {
            let style = piece.map_or(Style::new().dimmed(), |mark| mark_style(game, mark));
            let wins = line.iter().any(|&(down, across)| (row, column) == (down.into(), across.into()));
            let style = if wins { style.invert() } else { style };
            text += &format!("{style}{}{style:#}", piece.unwrap_or('.'));
        }
    }
    text
}

/// A mark that is a side's initial takes that seat's colour.
fn mark_style(game: &AnyGame, mark: char) -> Style {
    let mut seats = game.sides().iter().zip(SEAT_COLOURS);
    let colour = seats.find(|(side, _)| side.starts_with(mark.to_ascii_lowercase())).map(|(_, colour)| colour.into());
    Style::new().fg_color(colour).bold()
}
