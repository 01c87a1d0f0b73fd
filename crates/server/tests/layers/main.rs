//! Checks that the server's modules import one another in one direction only.
//!
//! [`parse`] reads the paths that each module names, [`imports`] follows them to files, and [`rules`] and
//! [`circles`] find the faults. The layers are listed in [`rules`].

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod checker_tests;
mod circles;
mod imports;
mod parse;
mod rules;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Returns a description of each fault in a crate, given the text of each file by its path under `src`.
fn faults(sources: &BTreeMap<String, String>) -> Vec<String> {
    let modules = parse::modules(sources);
    let imports = imports::between_files(&modules);
    [
        rules::modules_in_no_layer(&modules),
        rules::imports_against_the_layers(&imports),
        rules::forbidden_crates(&modules),
        circles::find(&imports),
    ]
    .concat()
}

fn read_sources(folder: &Path, prefix: &str) -> BTreeMap<String, String> {
    let mut sources = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        if path.is_dir() {
            sources.extend(read_sources(&path, &format!("{name}/")));
        } else if name.ends_with(".rs") {
            sources.insert(name, fs::read_to_string(path).unwrap());
        }
    }
    sources
}

#[test]
fn the_server_keeps_to_its_layers() {
    let sources = read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "");

    let faults = faults(&sources);

    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
