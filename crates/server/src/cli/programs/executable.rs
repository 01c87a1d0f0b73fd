//! How a program is started, and how it is spoken to.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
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
    pub protocol: Protocol,
}

impl Executable {
    /// A name with no folder is looked for in the current one, and then on the `PATH`.
    pub fn find(name: &Path, arguments: &[OsString], protocol: Protocol) -> Result<Self, String> {
        let search = std::env::var_os("PATH").filter(|_| name.components().count() == 1).unwrap_or_default();
        let mut places = std::iter::once(PathBuf::from(".")).chain(std::env::split_paths(&search));
        let path = places.find_map(|place| Some(place.join(name)).filter(|path| path.is_file()));
        let path = path.ok_or_else(|| format!("{}: there is no such program", name.display()))?;
        let interpreter = INTERPRETERS.iter().find(|(ending, _)| path.extension().is_some_and(|own| own == *ending));
        let interpreter = match interpreter {
            Some((_, words)) if !(is_executable(&path) && names_its_interpreter(&path)) => *words,
            _ if is_executable(&path) => &[],
            _ => return Err(format!("{}: this file is not executable; `chmod +x` makes it so", name.display())),
        };
        let words = interpreter.iter().map(OsString::from).chain([path.into()]).chain(arguments.iter().cloned());
        Ok(Self { words: words.collect(), protocol })
    }

    pub fn can_play(&self, game: &str, options: &Value) -> bool {
        use LichessVariant::{Chess960, FromPosition, Standard};
        self.protocol == Protocol::Json
            || matches!(LichessVariant::of(game, options), Ok(Standard | FromPosition | Chess960))
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        // Python would otherwise keep a move in its buffer, and seem to hang.
        command.args(&self.words[1..]).env("PYTHONUNBUFFERED", "1");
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

/// Whether it begins with a `#!` line that the system can follow.
fn names_its_interpreter(path: &Path) -> bool {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
        && start.starts_with(b"#!")
        && !start.contains(&b'\r')
}
