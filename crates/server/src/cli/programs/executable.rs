//! How a program is started, and how it is spoken to.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::Value;
use tokio::process::Command;

use crate::domain::LichessVariant;

/// A file that is handed in often loses its permission to run, or gains Windows line endings.
const INTERPRETERS: [(&str, &[&str]); 5] =
    [("py", &["python3"]), ("js", &["node"]), ("mjs", &["node"]), ("jar", &["java", "-jar"]), ("sh", &["sh"])];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Protocol {
    /// A line of JSON for each turn, and a line with the move in reply
    Json,
    /// For engines of orthodox chess and Chess960
    Uci,
}

pub struct Executable {
    /// The program, and then its arguments.
    words: Vec<OsString>,
    /// Where it runs, if not in the current folder.
    folder: Option<PathBuf>,
    pub protocol: Protocol,
}

impl Executable {
    /// A name with no folder is looked for in the current one, and then on the `PATH`.
    pub fn find(name: &Path, arguments: &[OsString], protocol: Protocol) -> Result<Self, String> {
        let search = std::env::var_os("PATH").filter(|_| name.components().count() == 1).unwrap_or_default();
        let mut places = std::iter::once(PathBuf::from(".")).chain(std::env::split_paths(&search));
        let path = places.find_map(|place| Some(place.join(name)).filter(|path| path.is_file()));
        let path = path.ok_or_else(|| format!("{}: there is no such program", name.display()))?;
        let is_its_ending = |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let interpreter = match INTERPRETERS.iter().find(|(ending, _)| is_its_ending(ending)) {
            Some((_, usual)) => named_interpreter(&path).unwrap_or_else(|| usual.iter().map(OsString::from).collect()),
            None if is_executable(&path) => Vec::new(),
            None => return Err(format!("{}: it cannot be run; compile it, or use `chmod +x`", name.display())),
        };
        let words = interpreter.into_iter().chain([path.into()]).chain(arguments.iter().cloned());
        Ok(Self { words: words.collect(), folder: None, protocol })
    }

    /// The program in a folder of its own, where it will run: the only one there, or the one called `main`.
    pub fn in_folder(folder: &Path, files: &[PathBuf]) -> Result<Self, String> {
        let program = |file: &PathBuf| Self::find(&std::path::absolute(file).ok()?, &[], Protocol::Json).ok();
        let is_main = |file: &&PathBuf| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"));
        let mut found: Vec<_> = files.iter().filter(is_main).filter_map(program).collect();
        if found.is_empty() {
            found.extend(files.iter().filter_map(program));
        }
        match (found.pop(), found.is_empty()) {
            (Some(program), true) => Ok(Self { folder: Some(folder.to_owned()), ..program }),
            _ => Err(format!("{}: it needs just one program, or one that is called main", folder.display())),
        }
    }

    pub fn can_play(&self, game: &str, options: &Value) -> bool {
        self.protocol == Protocol::Json || LichessVariant::is_orthodox(game, options)
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        // Python would otherwise keep a move in its buffer, and seem to hang.
        command.args(&self.words[1..]).env("PYTHONUNBUFFERED", "1");
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "exe" || ending == "bat" || ending == "cmd")
}

/// The words of its `#!` line, if this machine has the program that they name.
fn named_interpreter(path: &Path) -> Option<Vec<OsString>> {
    let mut line = String::new();
    BufReader::new(File::open(path).ok()?.take(256)).read_line(&mut line).ok()?;
    let words: Vec<_> = line.strip_prefix("#!")?.split_whitespace().map(OsString::from).collect();
    Path::new(words.first()?).is_file().then_some(words)
}
