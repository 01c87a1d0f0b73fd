//! FIDE's Tournament Report File, TRF-16, with the usual `XXR` and `XXC` lines.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::standings::Standing;
use crate::{Board, Bye, Colour, Crosstable, Entry, Outcome, Round};

const NUMBER: Range<usize> = 4..8;
const NAME: Range<usize> = 14..47;
const RATING: Range<usize> = 48..52;
const PLACE: Range<usize> = 85..89;
const FIRST_ROUND: usize = 91;
const ROUND_WIDTH: usize = 10;

/// A tournament's report. `parse` reads one and `to_string` writes it. The format does not keep the order of boards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The tournament's.
    pub name: String,
    /// As `YYYY/MM/DD`.
    pub start_date: Option<String>,
    /// How many rounds there will be.
    pub total_rounds: Option<usize>,
    /// The first player's colour in round 1.
    pub initial_colour: Option<Colour>,
    /// One for each player of the `table`, in order.
    pub players: Vec<Player>,
    /// The rounds so far.
    pub table: Crosstable,
}

/// What a report says of a player, besides their games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// Only 33 characters of it are written.
    pub name: String,
    /// Up to 9999.
    pub rating: Option<u16>,
    /// From 1.
    pub place: Option<usize>,
}

/// Why a report could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// From 1.
    pub line: usize,
    cause: &'static str,
}

impl Report {
    /// Gives each player their place.
    pub fn set_places(&mut self, standings: &[Standing]) {
        standings.iter().for_each(|standing| self.players[standing.player].place = Some(standing.place));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one_line = |text: &str| text.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
        write!(f, "012 {}\r\n", one_line(&self.name))?;
        self.start_date.iter().try_for_each(|date| write!(f, "042 {}\r\n", one_line(date)))?;
        write!(f, "062 {}\r\n", self.players.len())?;
        self.total_rounds.iter().try_for_each(|rounds| write!(f, "XXR {rounds}\r\n"))?;
        let colour_name = |colour| if colour == Colour::White { "white1" } else { "black1" };
        self.initial_colour.into_iter().try_for_each(|colour| write!(f, "XXC {}\r\n", colour_name(colour)))?;
        for (number, (player, entries)) in (1..).zip(self.players.iter().zip(self.table.entries())) {
            let points = f64::from(entries.iter().map(|entry| entry.halves()).sum::<u32>()) / 2.0;
            let rating = player.rating.map(|rating| rating.min(9_999).to_string()).unwrap_or_default();
            let (name, place) =
                (one_line(&player.name), player.place.map(|place| place.to_string()).unwrap_or_default());
            write!(f, "001 {number:>4}      {name:<33.33} {rating:>4}{points:>32.1} {place:>4}")?;
            for entry in entries {
                match entry {
                    Entry::Game { opponent, colour, .. } => {
                        write!(
                            f,
                            "  {:>4} {} {}",
                            opponent + 1,
                            if colour == Colour::White { 'w' } else { 'b' },
                            mark(entry)
                        )?;
                    }
                    Entry::Bye(_) => write!(f, "  0000 - {}", mark(entry))?,
                }
            }
            f.write_str("\r\n")?;
        }
        Ok(())
    }
}

fn mark(entry: Entry) -> char {
    match entry {
        Entry::Game { outcome: None, .. } => ' ',
        Entry::Game { .. } if entry.played().is_some() => ['0', '=', '1'][entry.halves() as usize],
        Entry::Game { .. } if entry.halves() > 0 => '+',
        Entry::Game { .. } => '-',
        Entry::Bye(Bye::Pairing) => 'U',
        Entry::Bye(Bye::Full) => 'F',
        Entry::Bye(Bye::Half) => 'H',
        Entry::Bye(Bye::Zero) => 'Z',
    }
}

/// One round of one player's line.
#[derive(Clone, Copy)]
struct Cell {
    opponent: Option<usize>,
    colour: char,
    mark: char,
}

struct PlayerLine {
    line: usize,
    number: usize,
    player: Player,
    cells: Vec<Cell>,
}

impl FromStr for Report {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let (mut report, mut lines) = (Self::default(), Vec::new());
        for (line, text) in (1..).zip(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").split(['\r', '\n'])) {
            let failed = |cause| ReadError { line, cause };
            let Some((kind, rest)) = text.split_at_checked(3).map(|(kind, rest)| (kind, rest.trim())) else { continue };
            match kind {
                "001" => lines.push(read_player(line, text).map_err(failed)?),
                "012" => rest.clone_into(&mut report.name),
                "042" => report.start_date = Some(rest.to_owned()),
                "XXR" => {
                    report.total_rounds =
                        Some(rest.parse().map_err(|_| failed("the number of rounds is not a number"))?)
                }
                "XXC" if rest.contains("white1") => report.initial_colour = Some(Colour::White),
                "XXC" if rest.contains("black1") => report.initial_colour = Some(Colour::Black),
                _ => {}
            }
        }
        lines.sort_by_key(|line| line.number);
        let rounds = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        report.table = Crosstable { players: lines.len(), rounds: vec![Round::default(); rounds] };
        for (player, own) in lines.iter().enumerate() {
            let failed = |cause| ReadError { line: own.line, cause };
            if own.number != player + 1 {
                return Err(failed("the players are not numbered 1, 2, 3 and so on"));
            }
            for (index, &cell) in own.cells.iter().enumerate() {
                let theirs = cell.opponent.and_then(|opponent| lines.get(opponent)?.cells.get(index).copied());
                add_cell(&mut report.table.rounds[index], player, cell, theirs).map_err(failed)?;
            }
        }
        report.players = lines.into_iter().map(|line| line.player).collect();
        Ok(report)
    }
}

fn read_player(line: usize, text: &str) -> Result<PlayerLine, &'static str> {
    let characters: Vec<_> = text.trim_end().chars().collect();
    let field = |columns: Range<usize>| {
        columns.map_while(|column| characters.get(column)).collect::<String>().trim().to_owned()
    };
    let number = |columns, cause| match &*field(columns) {
        "" => Ok(None),
        digits => digits.parse::<u16>().map(Some).map_err(|_| cause),
    };
    let letter = |column: usize| characters.get(column).map_or(' ', char::to_ascii_uppercase);
    let cell = |start: usize| {
        let opponent = number(start..start + 4, "an opponent is not a number")?
            .and_then(|number| usize::from(number).checked_sub(1));
        Ok(Cell { opponent, colour: letter(start + 5), mark: letter(start + 7) })
    };
    let rating = number(RATING, "the rating is not a number")?;
    let place = number(PLACE, "the place is not a number")?.map(usize::from);
    Ok(PlayerLine {
        line,
        number: number(NUMBER, "the player's number is not a number")?.map_or(0, usize::from),
        player: Player { name: field(NAME), rating, place },
        cells: (FIRST_ROUND..characters.len()).step_by(ROUND_WIDTH).map(cell).collect::<Result<_, _>>()?,
    })
}

/// A game is added by its White's line. A forfeit may have no colours, and then the lower number is taken for White.
fn add_cell(round: &mut Round, player: usize, own: Cell, theirs: Option<Cell>) -> Result<(), &'static str> {
    let Some(opponent) = own.opponent else {
        match own.mark {
            'U' => round.byes.push((player, Bye::Pairing)),
            'F' | '+' => round.byes.push((player, Bye::Full)),
            'H' => round.byes.push((player, Bye::Half)),
            'Z' | '-' | ' ' => {}
            _ => return Err("a round with no opponent has the result of a game"),
        }
        return Ok(());
    };
    let theirs = theirs.filter(|theirs| theirs.opponent == Some(player) && opponent != player);
    let theirs = theirs.ok_or("an opponent's line does not name this player")?;
    let outcome = match (own.mark, theirs.mark) {
        ('1' | 'W', '0' | 'L') => Some(Outcome::WhiteWins),
        ('0' | 'L', '1' | 'W') => Some(Outcome::BlackWins),
        ('=' | 'D', '=' | 'D') => Some(Outcome::Draw),
        ('+', '-') => Some(Outcome::WhiteByForfeit),
        ('-', '+') => Some(Outcome::BlackByForfeit),
        ('-', '-') => Some(Outcome::DoubleForfeit),
        (' ', ' ') => None,
        _ => return Err("a result disagrees with the opponent's"),
    };
    let is_white = match (own.colour, theirs.colour) {
        ('W', 'B') | ('B', 'W') => own.colour == 'W',
        ('-' | ' ', '-' | ' ') if outcome.is_some_and(|outcome| !outcome.is_played()) => player < opponent,
        _ => return Err("a colour disagrees with the opponent's"),
    };
    round.boards.extend(is_white.then_some(Board { white: player, black: opponent, outcome }));
    Ok(())
}
