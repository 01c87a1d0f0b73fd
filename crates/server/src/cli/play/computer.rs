//! The computer as an opponent at the terminal, and the flags that ask for it.

use std::time::{Duration, Instant};

use boardhall_bots::{Bot, Level};
use boardhall_core::{AnyGame, CompactString, Seat};
use clap::{Arg, ArgMatches};

const LEVEL: &str = "bot-level";
const SEAT: &str = "seat";
const THINKING: Duration = Duration::from_millis(800);

/// Plays every seat but one.
pub(super) struct Computer {
    bot: Bot,
    level: Level,
    pub(super) person: Seat,
}

pub(super) fn flags() -> [Arg; 2] {
    let level = |text: &str| text.trim().parse().ok().and_then(Level::new).ok_or("expected a level from 1 to 5");
    [
        Arg::new(LEVEL)
            .long(LEVEL)
            .alias("bot_level")
            .value_name("N")
            .help("Play the computer, which takes the other seats [1 to 5]")
            .value_parser(level),
        Arg::new(SEAT)
            .long(SEAT)
            .value_name("SIDE")
            .help("Your side against the computer: its name, its number from 0, or random [default: 0]")
            .requires(LEVEL),
    ]
    .map(|flag| flag.help_heading("Opponent"))
}

impl Computer {
    /// The opponent that a game's flags ask for, if any.
    pub(super) fn asked_for(flags: &ArgMatches, game: &AnyGame) -> Result<Option<Self>, String> {
        let Some(&level) = flags.get_one::<Level>(LEVEL) else { return Ok(None) };
        let person = flags.get_one::<String>(SEAT).map_or(Ok(0), |typed| seat_named(typed.trim(), game.sides()))?;
        Ok(Some(Self { bot: Bot::default(), level, person }))
    }

    pub(super) fn choose(&mut self, game: &AnyGame) -> Option<CompactString> {
        let until = Instant::now() + THINKING;
        self.bot.choose(game, self.level, rand::random(), &mut || Instant::now() >= until)
    }
}

fn seat_named(typed: &str, sides: &[&str]) -> Result<Seat, String> {
    let named = sides.iter().position(|side| side.eq_ignore_ascii_case(typed));
    let drawn = || typed.eq_ignore_ascii_case("random").then(|| rand::random_range(0..sides.len()));
    (named.or_else(drawn).or_else(|| typed.parse().ok()))
        .filter(|&seat| seat < sides.len())
        .and_then(|seat| Seat::try_from(seat).ok())
        .ok_or_else(|| format!("seat: expected {} or random, not {typed:?}", sides.join(", ")))
}
