//! `fake_engine.sh`, under a name that tells it how to behave.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::harness::{is_alive, repository_file};

pub struct FakeEngine {
    path: PathBuf,
    _folder: TempDir,
}

impl FakeEngine {
    pub fn new(manner: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(manner);
        std::os::unix::fs::symlink(repository_file("crates/server/tests/api/reviews/fake_engine.sh"), &path).unwrap();
        Self { path, _folder: folder }
    }

    pub fn path(&self) -> &str {
        self.path.to_str().unwrap()
    }

    /// Lets a `held` engine finish starting.
    pub fn release(&self) {
        fs::write(self.path.with_extension("released"), "").unwrap();
    }

    /// The arguments of each `position` command so far.
    pub fn positions(&self) -> Vec<String> {
        self.noted("positions")
    }

    pub fn is_running(&self) -> bool {
        self.noted("pids").iter().any(|pid| is_alive(pid))
    }

    fn noted(&self, what: &str) -> Vec<String> {
        fs::read_to_string(self.path.with_extension(what)).unwrap_or_default().lines().map(str::to_owned).collect()
    }
}
