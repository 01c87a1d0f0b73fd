//! What ACME has given this server, kept so that a restart or another node need not ask again.

use super::handle::Store;
use super::sql::params;
use crate::domain::Result;

impl Store {
    pub async fn certificate(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let row = self.readers.fetch_one("SELECT body FROM certificates WHERE name = $1", &params![name]).await?;
        Ok(row.map(|row| row.get::<&[u8]>("body").map(<[u8]>::to_vec)).transpose()?)
    }

    pub async fn save_certificate(&self, name: String, body: Vec<u8>) -> Result<()> {
        let sql = "INSERT INTO certificates (name, body) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET body = excluded.body";
        self.write_in_background(sql, (name, body), |(name, body)| params![&**name, &**body].into()).await.map(drop)
    }
}
