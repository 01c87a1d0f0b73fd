//! Tables for a spreadsheet.

/// The start of a file. Without its byte order mark, Excel misreads names that are not ASCII.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    ["\u{FEFF}".as_bytes(), &csv_rows(rows)].concat()
}

pub fn csv_rows(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("the rows are of one length, and a vector takes any write");
    }
    writer.into_inner().expect("a vector takes any write")
}

/// A cell of someone's own text, which a spreadsheet must not take for a formula.
pub fn text_cell(text: &str) -> String {
    // Where a semicolon or a tab separates cells, a spreadsheet would start a new one after it.
    let guard = |part: &str| {
        if part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            format!("'{part}")
        } else {
            part.to_owned()
        }
    };
    text.split_inclusive([';', '\t', '\r', '\n']).map(guard).collect()
}
