//! A program written against a release keeps working. `tests/released` records what each release offered.

mod command_line;
mod lichess;
mod metrics;
mod openapi;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Returns each release's version, with the text of its snapshot called `name`.
fn snapshots(name: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")).unwrap();
    let folders = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let snapshots: Vec<_> = folders
        .map(|folder| {
            let text = fs::read_to_string(folder.join(name)).unwrap_or_default();
            assert!(!text.is_empty(), "{} has no {name}", folder.display());
            (folder.file_name().unwrap().display().to_string(), text)
        })
        .collect();
    assert!(!snapshots.is_empty(), "no release is recorded");
    snapshots
}

/// Asserts that `today` has every line of each release's list called `name`.
#[track_caller]
fn assert_keeps_released_lines(name: &str, today: &BTreeSet<String>) {
    // The next release copies its list from here.
    let list: String = today.iter().map(|line| format!("{line}\n")).collect();
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), list).unwrap();

    for (version, released) in snapshots(name) {
        let lost: Vec<_> = released.lines().filter(|&line| !today.contains(line)).collect();
        assert!(lost.is_empty(), "lost since {version}:\n{}", lost.join("\n"));
    }
}
