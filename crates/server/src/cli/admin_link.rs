//! `boardhall admin-link`.

use clap::Args;

use super::output::{CommandResult, print};
use crate::app::{DEFAULT_LISTEN, DatabaseUrl, parse_domain};
use crate::domain::Timestamp;
use crate::services::spare_setup_code;
use crate::store::add_setup_code;

#[derive(Args)]
pub(super) struct AdminLink {
    /// The address at which you open the club's pages [default: http://127.0.0.1:8080]
    #[arg(long, env = "BOARDHALL_PUBLIC_URL", value_name = "URL")]
    public_url: Option<String>,
    /// The server's domain, if it has no public URL besides
    #[arg(long, env = "BOARDHALL_DOMAIN", value_name = "NAME", value_delimiter = ',', value_parser = parse_domain)]
    domain: Vec<String>,
    #[command(flatten)]
    database: DatabaseUrl,
}

impl AdminLink {
    pub async fn run(mut self) -> CommandResult {
        self.database.read_secret_file()?;
        let (code, stored) = spare_setup_code(Timestamp(jiff::Timestamp::now().as_millisecond()));
        add_setup_code(self.database.expose(), stored).await?;
        let site = self.public_url.or(self.domain.first().map(|domain| format!("https://{domain}")));
        print(&format!(
            "To become an admin, open this link within a day: {}/setup#{code}\nIf the club is at another address, put that before /setup.\n",
            site.unwrap_or_else(|| format!("http://{DEFAULT_LISTEN}")).trim_end_matches('/')
        ))
    }
}
