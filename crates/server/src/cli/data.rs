//! `boardhall backup` and `boardhall transfer`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};

use super::output::{CommandResult, print};
use crate::app::{DatabaseUrl, Secret, fill_secret};
use crate::store::{backup, transfer};

const PROGRESS_EVERY: Duration = Duration::from_secs(1);

#[derive(Args)]
pub(super) struct Backup {
    /// The file to write; it must not exist yet
    file: PathBuf,
    #[command(flatten)]
    database: DatabaseUrl,
}

#[derive(Args)]
pub(super) struct Transfer {
    /// The database to read; its server must be stopped
    #[arg(long, env = "BOARDHALL_FROM", value_name = "URL", hide_env_values = true)]
    from: Option<Secret>,
    /// A file that holds the URL to read
    #[arg(long, env = "BOARDHALL_FROM_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    from_file: Option<OsString>,
    /// The database to fill; it must be new or empty
    #[arg(long, env = "BOARDHALL_TO", value_name = "URL", hide_env_values = true)]
    to: Option<Secret>,
    /// A file that holds the URL to fill
    #[arg(long, env = "BOARDHALL_TO_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    to_file: Option<OsString>,
}

impl Backup {
    pub async fn run(mut self) -> CommandResult {
        self.database.read_secret_file()?;
        backup(self.database.expose(), &self.file).await?;
        print(&format!("Backed up to {}\n", self.file.display()))
    }
}

impl Transfer {
    pub async fn run(mut self) -> CommandResult {
        fill_secret("from", &mut self.from, &self.from_file)?;
        fill_secret("to", &mut self.to, &self.to_file)?;
        let (from, to) = self.from.zip(self.to).ok_or("transfer needs both --from URL and --to URL (see --help)")?;
        let mut reported = Instant::now();
        transfer(from.expose(), to.expose(), |table, done, total| {
            if done == total || reported.elapsed() >= PROGRESS_EVERY {
                eprintln!("{table}: {done} of {total} rows");
                reported = Instant::now();
            }
        })
        .await?;
        print("Transferred. Start the server with the new --database-url.\n")
    }
}
