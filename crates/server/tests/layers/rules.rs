//! The layers, and what each may import.

use std::collections::BTreeSet;

use crate::imports::Import;
use crate::parse::{File, Modules};

/// Top first. A layer imports only from the rows below its own.
const LAYERS: [&[&str]; 10] = [
    &["cli"],
    &["app"],
    &["lichess", "ws"],
    &["http"],
    &["cluster"],
    &["services"],
    &["rooms"],
    &["store"],
    &["wire", "support"],
    &["domain"],
];

const DATABASE_CRATES: [&str; 2] = ["sqlx", "rusqlite"];
const RUNTIME_CRATES: [&str; 2] = ["tokio", "axum"];

pub fn modules_in_no_layer(modules: &Modules) -> Vec<String> {
    let mut reported = BTreeSet::new();
    let strays = modules.iter().filter(|(path, module)| {
        path.first().is_some_and(|top| module.file.name != "main.rs" && row(top).is_none() && reported.insert(top))
    });
    strays.map(|(path, module)| format!("`{}` is in no layer: {}", path[0], module.file.name)).collect()
}

pub fn imports_against_the_layers(imports: &[Import]) -> Vec<String> {
    let mut reported = BTreeSet::new();
    let describe = |import: &Import| {
        let (from, to) = (top_module(import.from)?, top_module(import.to));
        let from_row = row(from)?;
        let Some(to) = to else { return Some(format!("{import}, which is above every layer")) };
        match row(to)? {
            to_row if to_row < from_row => Some(format!("{import}, but `{to}` is above `{from}`")),
            to_row if to_row == from_row && to != from => Some(format!("{import}, but `{to}` is beside `{from}`")),
            _ => None,
        }
    };
    imports.iter().filter(|import| reported.insert((import.from, import.to))).filter_map(describe).collect()
}

pub fn forbidden_crates(modules: &Modules) -> Vec<String> {
    let mut reported = BTreeSet::new();
    let mut faults = Vec::new();
    for module in modules.values() {
        let layer = top_module(&module.file);
        for mention in &module.mentions {
            let name = &mention.path[0];
            // A family such as `tokio_util` goes with its head.
            let family = name.split('_').next().unwrap();
            let rule = if DATABASE_CRATES.contains(&family) && layer != Some("store") {
                "only `store` may"
            } else if RUNTIME_CRATES.contains(&family) && layer == Some("domain") {
                "`domain` may not"
            } else {
                continue;
            };
            if reported.insert((&module.file, name)) {
                faults.push(format!("{}:{} names {name}, which {rule}", module.file.name, mention.line));
            }
        }
    }
    faults
}

/// Returns `None` for `lib.rs`.
fn top_module(file: &File) -> Option<&str> {
    file.module.first().map(String::as_str)
}

fn row(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&layer))
}
