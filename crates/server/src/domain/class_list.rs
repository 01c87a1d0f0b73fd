//! Reads a list of players from a table, as a spreadsheet saves or copies it.

use super::error::{Code, Error, Result, quoted};
use super::limits::NAME_CHARS;
use super::names::fold;

pub const MOST_ROWS: usize = 500;
/// A tab comes first, so that a single column of "Smith, Jo" is not split.
const SEPARATORS: [u8; 4] = *b"\t,;|";
/// The header is looked for among this many rows that are not blank.
const TITLE_ROWS: usize = 20;
const TOTALS: [&str; 6] = ["total", "totals", "subtotal", "grandtotal", "average", "count"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Name,
    Password,
    Group,
    RealName,
    FirstName,
    LastName,
    Rating,
}

pub struct ClassList {
    pub rows: Vec<ListedPlayer>,
    /// It has only real names, from which the names were made.
    pub makes_names: bool,
    /// The headers that mean nothing here, so that a misspelt one is noticed.
    pub ignored_columns: Vec<String>,
}

/// A row's cells, trimmed but not yet checked. One that is absent is empty.
pub struct ListedPlayer {
    /// As a spreadsheet numbers it.
    pub row: usize,
    pub name: String,
    pub password: String,
    pub group: String,
    pub real_name: String,
    pub rating: String,
    /// What is wrong with the row's shape.
    pub fault: Option<&'static str>,
}

struct Row {
    number: usize,
    cells: Vec<String>,
    has_open_quote: bool,
}

impl Column {
    fn headed(header: &str) -> Option<Self> {
        Some(match &*letters(header) {
            "name" | "username" | "login" | "nickname" => Self::Name,
            "password" => Self::Password,
            "group" | "class" | "form" => Self::Group,
            "realname" | "fullname" | "pupil" | "pupilname" | "student" | "studentname" => Self::RealName,
            "firstname" | "forename" | "givenname" => Self::FirstName,
            "lastname" | "surname" | "familyname" => Self::LastName,
            "rating" | "elo" => Self::Rating,
            _ => return None,
        })
    }
}

impl Row {
    fn columns(&self) -> Vec<Option<Column>> {
        self.cells.iter().map(|cell| Column::headed(cell)).collect()
    }

    /// How much it looks like a header that has one of `needed`. A title that says "Name" has fewer known columns.
    fn likeness(&self, needed: &[Column]) -> Option<usize> {
        let known: Vec<_> = self.columns().into_iter().flatten().collect();
        known.iter().any(|column| needed.contains(column)).then_some(known.len())
    }

    fn check_as_header(&self) -> Result<Vec<Option<Column>>> {
        let columns = self.columns();
        match (0..columns.len()).find(|&at| columns[at].is_some() && columns[..at].contains(&columns[at])) {
            Some(twice) => Err(invalid(format!(
                "row {}: {} means the same as an earlier column; remove or rename one",
                self.number,
                quoted(&self.cells[twice])
            ))),
            None => Ok(columns),
        }
    }
}

impl ClassList {
    /// With `may_make_names`, a list of real names alone will do.
    pub fn read(text: &str, may_make_names: bool) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let needed =
            if may_make_names { &[Column::Name, Column::RealName, Column::FirstName][..] } else { &[Column::Name] };
        let headers = SEPARATORS.into_iter().flat_map(|separator| {
            let top = rows(&text, separator).take(TITLE_ROWS);
            top.filter_map(move |row| Some((row.likeness(needed)?, separator, row)))
        });
        let (likeness, separator, header) = headers
            .min_by_key(|(likeness, _, row)| (std::cmp::Reverse(*likeness), row.number))
            .ok_or_else(|| invalid("the table needs a header row with a column called \"name\"".to_owned()))?;
        let mut columns = header.check_as_header()?;
        let makes_names = !columns.contains(&Some(Column::Name));
        // Lists that were pasted together each have their header, and perhaps a title after a blank row.
        let is_header = |row: &Row| row.likeness(needed).is_some_and(|known| known >= likeness.min(2));
        let mut body = rows(&text, separator).filter(|row| row.number > header.number).peekable();
        let (mut players, mut last) = (Vec::new(), header.number);
        while let Some(row) = body.next().filter(|_| players.len() <= MOST_ROWS) {
            let stands_apart = row.number > std::mem::replace(&mut last, row.number) + 1;
            if is_header(&row) {
                columns = row.check_as_header()?;
            } else if !(stands_apart && row.cells.len() == 1 && likeness > 1 && body.peek().is_some_and(is_header)) {
                players.push(ListedPlayer::of(&row, &columns));
            }
        }
        if !(1..=MOST_ROWS).contains(&players.len()) {
            return Err(invalid(format!("a list has 1 to {MOST_ROWS} players below its header")));
        }
        let ignored = header.cells.into_iter().filter(|cell| Column::headed(cell).is_none() && !cell.is_empty());
        Ok(Self { rows: players, makes_names, ignored_columns: ignored.collect() })
    }
}

impl ListedPlayer {
    fn of(row: &Row, columns: &[Option<Column>]) -> Self {
        let cell = |wanted| {
            let at = columns.iter().position(|&column| column == Some(wanted));
            at.and_then(|at| row.cells.get(at)).cloned().unwrap_or_default()
        };
        // Beside a surname alone, "Name" is the first name too.
        let has = |column| columns.contains(&Some(column));
        let first =
            cell(if has(Column::LastName) && !has(Column::FirstName) { Column::Name } else { Column::FirstName });
        let in_parts = || format!("{first} {}", cell(Column::LastName)).trim().to_owned();
        let real_name = Some(cell(Column::RealName)).filter(|name| !name.is_empty()).unwrap_or_else(in_parts);
        let name = if has(Column::Name) { cell(Column::Name) } else { short_name(&real_name) };
        let fault = match row.cells.len() > columns.len() {
            _ if is_total(&cell(Column::Name)) || is_total(&real_name) => {
                Some("this looks like a total, not a player; remove the row")
            }
            _ if row.has_open_quote => Some("a quotation mark is opened and never closed"),
            true => {
                Some("it has more cells than the header; put quotation marks around a cell that holds the separator")
            }
            false => None,
        };
        Self {
            row: row.number,
            name,
            password: cell(Column::Password),
            group: cell(Column::Group),
            real_name,
            rating: cell(Column::Rating),
            fault,
        }
    }

    /// A rating is whole, so three digits after any mark are its hundreds, and `1200.0` is 1200.
    pub fn rating(&self) -> Result<Option<i32>> {
        let text = fold(&self.rating);
        let parts: Vec<_> = text.split(|c: char| c.is_whitespace() || ".,'’".contains(c)).collect();
        let is_nothing = |fraction: &str| ["0", "00"].contains(&fraction);
        let digits = match parts[..] {
            [""] => return Ok(None),
            _ if text.contains('e') => text.parse::<f64>().map(|number| number.to_string()).unwrap_or_default(),
            [whole] => whole.to_owned(),
            [whole, fraction] if is_nothing(fraction) => whole.to_owned(),
            [thousands, rest] if rest.len() == 3 => format!("{thousands}{rest}"),
            [thousands, rest, fraction] if rest.len() == 3 && is_nothing(fraction) => format!("{thousands}{rest}"),
            _ => String::new(),
        };
        digits.parse().map(Some).map_err(|_| invalid(format!("rating: {} is not a whole number", quoted(&self.rating))))
    }
}

/// The rows that are not blank, without the empty cells at their ends.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut number) = (csv::StringRecord::new(), 0);
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&has_more| has_more)?;
        // The reader skips empty lines, which a spreadsheet counts.
        let raw = text.get(start..reader.position().byte() as usize)?;
        number += 1 + raw.len() - raw.trim_start_matches('\n').len();
        let mut cells: Vec<_> = record.iter().map(plain).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        let has_open_quote = raw.matches('"').count() % 2 == 1 && raw.trim().contains('\n');
        Some(Row { number, cells, has_open_quote })
    });
    // A list that was copied from a message may come between lines of backticks.
    all.filter(|row| row.cells.first().is_some_and(|first| !first.starts_with("```")))
}

/// Without the apostrophe that keeps a spreadsheet from reading a formula, or quotation marks that follow a space.
fn plain(cell: &str) -> String {
    let is_padded = cell.starts_with(' ');
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}' || c == '\u{200B}');
    let cell = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| is_padded).unwrap_or(cell);
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell).to_owned()
}

/// "Ada Lovelace" and "Lovelace, Ada" both become "AdaL".
fn short_name(real_name: &str) -> String {
    let in_order =
        real_name.split_once(',').map_or_else(|| real_name.to_owned(), |(last, first)| format!("{first} {last}"));
    let mut words = in_order.split_whitespace();
    let first = words.next().unwrap_or_default().chars().take(NAME_CHARS - 3);
    first.chain(words.last().and_then(|last| last.chars().next())).collect()
}

/// Such as "Total" or "Total: 30", but not a name such as "total7".
fn is_total(cell: &str) -> bool {
    cell.rsplit([':', ' ']).next().is_some_and(|last| {
        let label = if last.parse::<u32>().is_ok() { &cell[..cell.len() - last.len()] } else { cell };
        TOTALS.contains(&&*letters(label))
    })
}

fn letters(cell: &str) -> String {
    fold(cell).chars().filter(|c| c.is_alphanumeric()).collect()
}

fn invalid(cause: String) -> Error {
    Code::InvalidRequest.because(cause)
}
