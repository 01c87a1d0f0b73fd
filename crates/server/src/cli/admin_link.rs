//! `boardhall admin-link`.

use clap::Args;

use super::output::{CommandResult, print};
use crate::app::DatabaseUrl;
use crate::domain::Timestamp;
use crate::services::spare_setup_code;
use crate::store::add_setup_code;

#[derive(Args)]
pub(super) struct AdminLink {
    /// The address at which you open the club's pages
    #[arg(long, env = "BOARDHALL_PUBLIC_URL", value_name = "URL", default_value = "http://127.0.0.1:8080")]
    public_url: String,
    #[command(flatten)]
    database: DatabaseUrl,
}

impl AdminLink {
    pub async fn run(mut self) -> CommandResult {
        self.database.read_secret_file()?;
        let (code, stored) = spare_setup_code(Timestamp(jiff::Timestamp::now().as_millisecond()));
        add_setup_code(self.database.expose(), stored).await?;
        print(&format!(
            "To become an admin, open this link within a day: {}/setup#{code}\nIf the club is at another address, put that before /setup.\n",
            self.public_url.trim_end_matches('/')
        ))
    }
}
