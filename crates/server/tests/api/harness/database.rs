//! The only part of the tests that knows which engine they run on.

use std::fs;

use tempfile::TempDir;

/// An empty database, removed when dropped.
pub struct Database {
    directory: TempDir,
}

impl Database {
    pub async fn create() -> Self {
        Self { directory: TempDir::new().unwrap() }
    }

    /// The value for `--database-url`.
    pub fn url(&self) -> String {
        format!("sqlite://{}", self.directory.path().join("boardhall.db").display())
    }

    /// Whether these bytes are stored anywhere. Stop the server first: closing a file releases the
    /// locks that SQLite holds on it in the same process.
    pub async fn holds(&self, bytes: &[u8]) -> bool {
        fs::read_dir(self.directory.path()).unwrap().any(|file| {
            let contents = fs::read(file.unwrap().path()).unwrap();
            contents.windows(bytes.len()).any(|window| window == bytes)
        })
    }
}
