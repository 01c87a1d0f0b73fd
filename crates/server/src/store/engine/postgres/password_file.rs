//! Looks a password up in a `.pgpass` file.

use std::fs;
use std::path::Path;

/// `wanted` is the host, port, database and user. Like libpq, this ignores a file that others can read.
pub fn password_in(file: &Path, wanted: [&str; 4]) -> Option<String> {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&fs::metadata(file).ok()?) & 0o077 != 0 {
        tracing::warn!(?file, "the password file is ignored, as others may read it; give it mode 0600");
        return None;
    }
    fs::read_to_string(file).ok()?.lines().find_map(|line| password_on(line, wanted))
}

fn password_on(line: &str, wanted: [&str; 4]) -> Option<String> {
    let (mut fields, mut characters) = (vec![String::new()], line.chars());
    while let Some(character) = characters.next() {
        match character {
            ':' => fields.push(String::new()),
            '\\' => fields.last_mut()?.extend(characters.next()),
            _ => fields.last_mut()?.push(character),
        }
    }
    let fits = fields.iter().zip(wanted).all(|(field, wanted)| field == "*" || field == wanted);
    fields.into_iter().nth(4).filter(|_| fits)
}
