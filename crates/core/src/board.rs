//! The cells of any game's board, and their drawing as text.

/// Rows of cells, top first. A cell is empty or holds a piece's letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: Vec<Vec<Option<char>>>,
}

impl Board {
    /// Wraps rows of cells, top first.
    pub fn from_rows(rows: Vec<Vec<Option<char>>>) -> Self {
        Self { rows }
    }

    /// The rows, top first.
    pub fn rows(&self) -> &[Vec<Option<char>>] {
        &self.rows
    }

    /// Gives up the rows, top first.
    pub fn into_rows(self) -> Vec<Vec<Option<char>>> {
        self.rows
    }

    /// Draws the board with rows and columns numbered from 0 at the top left.
    pub(crate) fn draw_numbered(&self) -> String {
        self.draw(|row| row.to_string(), |column| column.to_string())
    }

    /// Draws the board with a label left of each row and under each column.
    pub fn draw(&self, row_label: impl Fn(usize) -> String, column_label: impl Fn(usize) -> String) -> String {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let footer: Vec<String> = (0..columns).map(column_label).collect();
        let labels: Vec<String> = (0..self.rows.len()).map(row_label).collect();
        let widest = |texts: &[String]| texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        let (margin, width) = (widest(&labels), widest(&footer));

        let line = |label: &str, cells: &[String]| {
            let mut parts = Vec::new();
            if margin > 0 {
                parts.push(format!("{label:>margin$}"));
            }
            parts.extend(cells.iter().map(|cell| format!("{cell:>width$}")));
            parts.join(" ") + "\n"
        };

        let mut text = String::new();
        for (label, row) in labels.iter().zip(&self.rows) {
            let cells: Vec<String> = row.iter().map(|cell| cell.unwrap_or('.').into()).collect();
            text += &line(label, &cells);
        }
        text + &line("", &footer)
    }
}
