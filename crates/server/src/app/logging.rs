//! The log: one line an event, with no secrets, and no flood.

use std::fmt::{self, Write};
use std::io::{self, IsTerminal};
use std::panic::PanicHookInfo;

use clap::ValueEnum;
use tracing::Metadata;
use tracing::field::Field;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::{LevelFilter, filter_fn};
use tracing_subscriber::fmt::format::{Writer, debug_fn};
use tracing_subscriber::prelude::*;

use crate::support::LogThrottle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    /// For people
    Text,
    /// One object a line, for log collectors
    Json,
}

/// Sends the whole process's log to stderr.
pub fn start_logging(filter: &str, format: LogFormat) -> Result<(), String> {
    // A bare word would be read as a module's name, and `warning` would silence the log.
    let is_unknown =
        |word: &&str| !word.contains(['=', ':', '[']) && *word != "boardhall" && word.parse::<LevelFilter>().is_err();
    if let Some(word) = filter.split(',').map(str::trim).find(is_unknown) {
        return Err(format!("--log: {word:?} is not a level; the levels are error, warn, info, debug and trace"));
    }
    let wanted =
        EnvFilter::try_new(filter).map_err(|error| format!("--log {filter:?} is not a log filter: {error}"))?;
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let lines = match format {
        LogFormat::Text => {
            lines.with_ansi(io::stderr().is_terminal()).fmt_fields(debug_fn(write_field).delimited(" ")).boxed()
        }
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    let log = tracing_subscriber::registry().with(lines).with(filter_fn(is_safe_to_log)).with(wanted);
    log.try_init().map_err(|error| format!("the log cannot be started: {error}"))?;
    std::panic::set_hook(Box::new(log_panic));
    Ok(())
}

/// These libraries log whole frames, messages and statements, which hold tokens and chat. No filter turns that on.
fn is_safe_to_log(metadata: &Metadata<'_>) -> bool {
    let target = metadata.target();
    !target.contains("tungstenite")
        && !target.starts_with("async_nats")
        && !target.starts_with("tokio_postgres")
        && !target.starts_with("rustls")
}

/// A message built at run time may quote what a client sent, so only a fixed one is shown.
fn log_panic(panic: &PanicHookInfo<'_>) {
    static PANICS: LogThrottle = LogThrottle::new();
    if let Some(skipped) = PANICS.admit() {
        let cause = panic.payload().downcast_ref::<&str>().copied();
        tracing::error!(at = panic.location().map(tracing::field::display), cause, skipped, "panicked");
    }
}

fn write_field(writer: &mut Writer<'_>, field: &Field, value: &dyn fmt::Debug) -> fmt::Result {
    if field.name() != "message" {
        write!(writer, "{field}=")?;
    }
    write!(OneLine(writer), "{value:?}")
}

/// Escapes whatever could end a line or steer a terminal.
struct OneLine<W>(W);

impl<W: Write> Write for OneLine<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| {
            if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
                write!(self.0, "{}", character.escape_default())
            } else {
                self.0.write_char(character)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_cannot_end_its_line() {
        let mut line = String::new();

        OneLine(&mut line).write_str("é\r\n\u{1b}[2J\u{85}\u{2028}").unwrap();

        assert_eq!(line, r"é\r\n\u{1b}[2J\u{85}\u{2028}");
    }
}
