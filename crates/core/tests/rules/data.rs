//! Published data, in `../shared/data` or the folder named by BOARDHALL_TEST_DATA.

use std::path::{Path, PathBuf};

pub fn path(file: &str) -> PathBuf {
    let beside_repo = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    std::env::var_os("BOARDHALL_TEST_DATA").map_or_else(beside_repo, PathBuf::from).join(file)
}

pub fn read(file: &str) -> String {
    std::fs::read_to_string(path(file)).unwrap_or_else(|cause| panic!("{}: {cause}", path(file).display()))
}
