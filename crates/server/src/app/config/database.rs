//! The flags that name the database.

use std::ffi::OsString;

use clap::{Args, ValueHint};

use super::secret::{Secret, fill_secret};

const DEFAULT_DATABASE: &str = "sqlite://boardhall.db";

#[derive(Clone, Debug, Args)]
pub struct DatabaseUrl {
    /// Where the data is kept: sqlite://FILE, or postgres://USER:PASSWORD@HOST/NAME [default: sqlite://boardhall.db]
    #[arg(long, env = "BOARDHALL_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    database_url: Option<Secret>,

    /// A file that holds the database URL
    #[arg(long, env = "BOARDHALL_DATABASE_URL_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    database_url_file: Option<OsString>,
}

impl DatabaseUrl {
    pub fn read_secret_file(&mut self) -> Result<(), String> {
        fill_secret("database-url", &mut self.database_url, &self.database_url_file)
    }

    pub fn expose(&self) -> &str {
        self.database_url.as_ref().map_or(DEFAULT_DATABASE, Secret::expose)
    }
}
