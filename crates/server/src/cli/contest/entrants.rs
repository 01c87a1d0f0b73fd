//! Who plays in a contest, from the words on its command line.

use std::path::{Path, PathBuf};

use boardhall_bots::Level;

use crate::cli::output::{note, printable};
use crate::cli::programs::{Executable, Protocol};

pub struct Entrant {
    pub name: String,
    pub player: Player,
}

pub enum Player {
    Program(Executable),
    Bot(Level),
}

/// Each is named after its file, or after its whole path if another has the same.
pub fn read_entrants(words: &[PathBuf]) -> Result<Vec<Entrant>, String> {
    let mut found = Vec::new();
    for word in words {
        found.extend(read_word(word)?);
    }
    if found.len() < 2 {
        return Err("a contest needs at least two programs; bot:3 adds a built-in one".to_owned());
    }
    let paths: Vec<_> = found.iter().map(|(path, _)| path.clone()).collect();
    let entrant = |(index, (path, player)): (usize, (PathBuf, Player))| {
        let has_namesake = paths.iter().any(|other| *other != path && other.file_name() == path.file_name());
        let name = path.file_name().filter(|_| !has_namesake).unwrap_or(path.as_os_str()).to_string_lossy();
        let name = printable(&name).replace(['\n', '\t'], " ");
        match paths[..index].iter().filter(|&earlier| *earlier == path).count() {
            0 => Entrant { name, player },
            copies => Entrant { name: format!("{name}#{}", copies + 1), player },
        }
    };
    Ok(found.into_iter().enumerate().map(entrant).collect())
}

fn read_word(word: &Path) -> Result<Vec<(PathBuf, Player)>, String> {
    let program =
        |path: &Path, protocol| Ok((path.to_owned(), Player::Program(Executable::find(path, &[], protocol)?)));
    match word.to_str().and_then(|text| text.split_once(':')) {
        Some(("bot", level)) => {
            let level = level.parse().ok().and_then(Level::new);
            let level = level.ok_or_else(|| format!("{}: the built-in bots are bot:1 to bot:5", word.display()))?;
            Ok(vec![(word.to_owned(), Player::Bot(level))])
        }
        Some(("uci", path)) => Ok(vec![program(Path::new(path), Protocol::Uci)?]),
        _ if word.is_dir() => {
            let entry = |path: PathBuf| match path.is_dir() {
                true => Ok((path.clone(), Player::Program(Executable::in_folder(&path, &list(&path)?)?))),
                false => program(&path, Protocol::Json),
            };
            let skip = |why: &String| note(&printable(&format!("skipped {why}")));
            Ok(list(word)?.into_iter().flat_map(|path| entry(path).inspect_err(skip)).collect())
        }
        _ => Ok(vec![program(word, Protocol::Json)?]),
    }
}

/// In order, without what is hidden or is only a tool's leavings.
fn list(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(|error| format!("{}: {error}", folder.display()))?;
    let is_hidden = |name: &[u8]| name.starts_with(b".") || name.starts_with(b"__");
    paths.retain(|path| !path.file_name().is_some_and(|name| is_hidden(name.as_encoded_bytes())));
    paths.sort();
    Ok(paths)
}
