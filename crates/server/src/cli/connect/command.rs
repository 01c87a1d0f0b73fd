//! The command's flags, and its start and end.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use boardhall_core::Catalogue;
use clap::{Args, ValueHint, value_parser};
use reqwest::{Method, Url};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use uuid::Uuid;

use super::api::Api;
use super::lobby::Lobby;
use super::runner::Runner;
use crate::cli::output::{CommandResult, note, printable};
use crate::cli::programs::{Executable, Protocol};
use crate::cli::signals::stop_or_hang_up_signal;
use crate::domain::Code;

const TOKEN: &str = "BOARDHALL_TOKEN";

#[derive(Args)]
#[command(after_help = "The program is not sandboxed: it can do whatever you can.")]
pub struct Connect {
    /// The server's address
    #[arg(long, env = "BOARDHALL_URL", value_hint = ValueHint::Url, value_parser = parse_url)]
    url: Url,

    /// How the program is spoken to
    #[arg(long, value_enum, default_value = "json", ignore_case = true)]
    protocol: Protocol,

    /// Also look for opponents in this game, whenever there is room for another match
    #[arg(long, value_name = "GAME")]
    queue: Option<String>,

    /// The clock to queue for: minutes, and seconds for each move, as in 3+2 [default: none]
    #[arg(long, value_name = "M+S", requires = "queue", value_parser = parse_clock)]
    clock: Option<Value>,

    /// The game's options to queue for
    #[arg(long, value_name = "JSON", requires = "queue", value_parser = |text: &str| text.parse::<Value>())]
    options: Option<Value>,

    /// Queue for unrated matches
    #[arg(long, requires = "queue")]
    casual: bool,

    /// Matches played at once. Any more wait for one of those to end
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=100))]
    max_games: u16,

    /// The most time for one move [default: what is on the clock, or a minute if that is days or there is none]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    move_ms: Option<u32>,

    /// The program, and its arguments
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
    program: Vec<OsString>,
}

#[derive(Deserialize)]
struct Me {
    id: Uuid,
    name: String,
}

impl Connect {
    pub async fn run(self, catalogue: &Catalogue) -> CommandResult {
        let token = std::env::var(TOKEN).unwrap_or_default().trim().trim_matches(['"', '\'']).to_owned();
        if token.is_empty() {
            return Err(format!("set {TOKEN} to the token of the account to play as").into());
        }
        let executable = Executable::find(Path::new(&self.program[0]), &self.program[1..], self.protocol)?;
        let options = self.options.unwrap_or_default();
        let queued = self.queue.as_ref().and_then(|game| catalogue.find(game)?.start(&options, 0).ok());
        if queued.is_some_and(|game| !executable.can_play(game.name(), &game.options())) {
            return Err("--queue: UCI is only for orthodox chess and Chess960".into());
        }
        let rated = self.casual.then_some(false);
        let ticket =
            self.queue.map(|game| json!({"game": game, "options": options, "clock": self.clock, "rated": rated}));

        let stop = stop_or_hang_up_signal()?;
        let api = Api::new(&self.url, token)?;
        let me: Me = api.try_once(Method::GET, "/me", None).await.map_err(|error| match error.code {
            Code::Unauthorized => format!("{TOKEN} was refused: {error}"),
            _ => format!("{}: {error}", self.url),
        })?;
        note(&format!("Connected to {} as {}", self.url, printable(&me.name)));
        let runner = Arc::new(Runner::new(api, me.id, executable, self.max_games.into(), self.move_ms.map(u64::from)));
        let (mut lobby, mut tasks) = (Lobby::new(runner, ticket), JoinSet::new());
        let outcome = tokio::select! {
            () = stop => Ok(()),
            error = lobby.run(&mut tasks) => Err(printable(&error.detail).into()),
        };
        tasks.shutdown().await;
        lobby.leave_queue().await;
        outcome
    }
}

/// It may be typed without `http://`, or with the API's own path.
fn parse_url(text: &str) -> Result<Url, String> {
    let text = text.trim().trim_end_matches('/').trim_end_matches("/api/v1");
    let url = if text.contains("://") { text.parse() } else { format!("http://{text}").parse() };
    url.ok()
        .filter(|url: &Url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| "expected an http or https address".into())
}

fn parse_clock(text: &str) -> Result<Value, &'static str> {
    let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
    let ms = |text: &str, unit: f64| {
        text.trim().parse::<f64>().ok().filter(|n| *n >= 0.0).map(|n| (n * unit).round() as u64)
    };
    let (initial, increment) =
        ms(minutes, 60_000.0).zip(ms(seconds, 1_000.0)).ok_or("expected minutes+seconds, as in 3+2")?;
    Ok(json!({"initial_ms": initial, "increment_ms": increment}))
}
