//! A subcommand for each game of a catalogue, and a flag for each of its options.

use std::ffi::OsString;

use boardhall_core::{Catalogue, GameKind, OptionInfo, OptionKind};
use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::{Map, Value};

/// Gives `command` a subcommand for each game. Each has its own options, and then `more_flags`.
pub fn with_games(command: Command, verb: &str, catalogue: &Catalogue, more_flags: fn(Command) -> Command) -> Command {
    let game = |kind: &GameKind| {
        let usual = kind.start(&Value::Null, 0).map(|game| game.options()).unwrap_or_default();
        let options = kind.options().iter().map(|option| flag(option, &usual[option.name]));
        more_flags(Command::new(kind.name()).args_override_self(true).args(options))
            .about(format!("{verb} {}", kind.name().replace('_', " ")))
    };
    command
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games")
        .disable_help_subcommand(true)
        // So that an unknown game gets an error that lists the games.
        .allow_external_subcommands(true)
        .subcommands(catalogue.iter().map(game))
}

/// The process's arguments, with `play Tic-Tac-Toe` spelled as its subcommand is.
pub fn with_canonical_game(catalogue: &Catalogue, commands: &[&str]) -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if let [_, command, game, ..] = &mut arguments[..]
        && commands.iter().any(|name| command == name)
        && let Some(kind) = catalogue.find(&game.to_string_lossy())
    {
        *game = kind.name().into();
    }
    arguments
}

/// The game chosen, and its options as JSON. The game itself judges their values.
pub fn read_game<'c>(arguments: &ArgMatches, catalogue: &'c Catalogue) -> Result<(&'c GameKind, Value), String> {
    let games = catalogue.iter().map(GameKind::name).collect::<Vec<_>>().join(", ");
    let (name, flags) = arguments.subcommand().ok_or_else(|| format!("name a game; the games are {games}"))?;
    let kind = catalogue.iter().find(|kind| kind.name() == name);
    let kind = kind.ok_or_else(|| format!("unknown game {name:?}; the games are {games}"))?;
    let mut options = Map::new();
    for option in kind.options() {
        if let Some(values) = flags.get_many::<Value>(option.name) {
            options.insert(option.name.into(), values.cloned().fold(Value::Null, merge));
        }
    }
    Ok((kind, options.into()))
}

fn flag(option: &OptionInfo, usual: &Value) -> Arg {
    let kind = option.kind;
    let (value_name, takes) = match kind {
        OptionKind::Number { min, max } => ("N", format!(" [{min} to {max}]")),
        OptionKind::OneOf(names) => ("NAME", format!(" [one of: {}]", names.join(", "))),
        OptionKind::SomeOf(names) => ("NAME,...", format!(" [any of: {}]", names.join(", "))),
        OptionKind::List => ("LIST", " [JSON, or items with commas between]".into()),
        OptionKind::Map => ("KEY=VALUE,...", " [JSON is read too]".into()),
        _ => ("TEXT", String::new()),
    };
    let default = match usual {
        _ if option.about.contains("default") => String::new(),
        Value::Number(number) => format!(" [default: {number}]"),
        Value::String(text) => format!(" [default: {text}]"),
        _ => String::new(),
    };
    Arg::new(option.name)
        .long(option.name.replace('_', "-"))
        .aliases(option.name.contains('_').then_some(option.name))
        .value_name(value_name)
        .help(format!("{}{takes}{default}", option.about))
        .action(ArgAction::Append)
        .allow_negative_numbers(true)
        .value_parser(move |text: &str| value(kind, text.trim()))
}

fn value(kind: OptionKind, text: &str) -> Result<Value, String> {
    let items = text.split([',', ' ']).filter(|item| !item.is_empty());
    let name = |typed: &str| typed.to_lowercase().replace(['-', ' '], "_");
    let known = |names: &[&str], typed: &str| match names.iter().find(|known| name(known) == name(typed)) {
        Some(&known) => Ok(Value::from(known)),
        None => Err(format!("expected one of {}", names.join(", "))),
    };
    match kind {
        OptionKind::Number { .. } => text.parse::<i64>().map(Value::from).map_err(|_| "expected a whole number".into()),
        OptionKind::OneOf(names) => known(names, text),
        OptionKind::SomeOf(_) | OptionKind::List | OptionKind::Map if text.starts_with(['[', '{']) => {
            serde_json::from_str(text).map_err(|error| format!("not JSON: {error}"))
        }
        // `QR` is a list of letters.
        OptionKind::List if text.chars().all(char::is_uppercase) => Ok(text.chars().map(String::from).collect()),
        OptionKind::SomeOf(names) => items.map(|item| known(names, item)).collect(),
        OptionKind::List => {
            Ok(items.map(|item| item.parse::<i64>().map_or_else(|_| item.into(), Value::from)).collect())
        }
        OptionKind::Map => (text.split(','))
            .map(|pair| pair.split_once('=').map(|(key, value)| (key.trim(), value.trim())))
            .collect::<Option<Value>>()
            .ok_or_else(|| "expected KEY=VALUE, or a JSON object".into()),
        _ => Ok(text.into()),
    }
}

/// A repeated flag adds to a list or a map, and replaces anything else.
fn merge(earlier: Value, later: Value) -> Value {
    match (earlier, later) {
        (Value::Array(earlier), Value::Array(later)) => earlier.into_iter().chain(later).collect(),
        (Value::Object(earlier), Value::Object(later)) => earlier.into_iter().chain(later).collect(),
        (_, later) => later,
    }
}
