//! `boardhall backup` and `boardhall transfer`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use super::{Outcome, print};
use crate::config::{DatabaseUrl, Secret};
use crate::store;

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
    from: Secret,
    /// The database to fill; it must be new or empty
    #[arg(long, env = "BOARDHALL_TO", value_name = "URL", hide_env_values = true)]
    to: Secret,
}

impl Backup {
    pub async fn run(mut self) -> Outcome {
        self.database.read_secret_file()?;
        store::backup(self.database.expose(), &self.file).await?;
        print(&format!("Backed up to {}\n", self.file.display()))
    }
}

impl Transfer {
    pub async fn run(self) -> Outcome {
        let mut reported = Instant::now();
        store::transfer(self.from.expose(), self.to.expose(), |table, done, total| {
            if done == total || reported.elapsed() >= PROGRESS_EVERY {
                eprintln!("{table}: {done} of {total} rows");
                reported = Instant::now();
            }
        })
        .await?;
        print("Transferred. Start the server with the new --database-url.\n")
    }
}
