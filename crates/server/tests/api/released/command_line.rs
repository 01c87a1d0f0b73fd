//! Released commands, flags, variables and allowed values stay in the real binary's help.

use std::collections::BTreeSet;

use crate::harness::{Process, in_time};

/// The deepest that clap indents the first line of a command or flag. Descriptions wrap further in.
const ENTRY_INDENT: usize = 6;

#[tokio::test]
async fn the_help_still_offers_everything_released() {
    let mut offered = BTreeSet::new();
    let mut commands = vec!["boardhall".to_owned()];
    while let Some(command) = commands.pop() {
        let mut positionals = 0;
        for entry in entries(&short_help(&command).await) {
            if entry.starts_with('-') {
                offered.extend(flag_names(&entry).flat_map(|flag| describe(&format!("{command} {flag}"), &entry)));
            } else if entry.starts_with(['<', '[']) {
                // A script depends on an argument's place, not on its name.
                positionals += 1;
                offered.extend(describe(&format!("{command} <argument {positionals}>"), &entry));
            } else {
                let name = entry.split(' ').next().unwrap();
                offered.insert(format!("{command} {name}"));
                commands.extend((name != "help").then(|| format!("{command} {name}")));
            }
        }
    }

    super::assert_keeps_released_lines("command_line.txt", &offered);
}

/// Unlike `--help`, `-h` lists allowed values in one form only.
async fn short_help(command: &str) -> String {
    let output = in_time("the help", Process::command().args(command.split(' ').skip(1)).arg("-h").output()).await;
    let output = output.unwrap();
    assert!(output.status.success(), "{command}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Returns each command, flag and argument with its description, on one line.
fn entries(help: &str) -> Vec<String> {
    let mut entries: Vec<Vec<&str>> = Vec::new();
    for line in help.lines() {
        match line.len() - line.trim_start().len() {
            0 => {}
            1..=ENTRY_INDENT => entries.push(line.split_whitespace().collect()),
            _ => entries.last_mut().into_iter().for_each(|words| words.extend(line.split_whitespace())),
        }
    }
    entries.iter().map(|words| words.join(" ")).collect()
}

fn flag_names(entry: &str) -> impl Iterator<Item = &str> {
    entry.split(' ').take_while(|word| word.starts_with('-')).map(|word| word.trim_end_matches(','))
}

/// Returns a line for `name` itself, one for its variable, and one for each value that it allows.
fn describe(name: &str, entry: &str) -> Vec<String> {
    let note = |label: &str| entry.split_once(&format!("[{label}: "))?.1.split([']', '=']).next();
    let variable = note("env").map(|variable| format!("{name} from {variable}"));
    let values = ["possible values", "one of", "any of"].into_iter().filter_map(note).flat_map(|list| list.split(", "));
    values.map(|value| format!("{name} = {value}")).chain(variable).chain([name.to_owned()]).collect()
}
