//! What may be said in chat, and who may read each channel.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::caller::Viewer;
use super::error::{Code, Result};
use super::limits::CHAT_CHARS;
use super::names::is_invisible;
use super::record::{Channel, Summary};

/// These make text read backwards, so that it shows as something it is not.
const OVERRIDES: [char; 2] = ['\u{202D}', '\u{202E}'];

pub const PHRASES: [&str; 10] = [
    "Hello",
    "Good luck",
    "Have fun",
    "Nice move",
    "Oops",
    "Thank you",
    "Well played",
    "Good game",
    "One more?",
    "Goodbye",
];

/// Which chat channels are open. Under `phrases` both are, for the fixed phrases alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum ChatMode {
    All,
    Players,
    Off,

    Phrases,
}

impl ChatMode {
    /// The message as it will be stored, or why it cannot be.
    pub fn clean_message(self, text: &str) -> Result<String> {
        let text = clean_text(text, CHAT_CHARS)?;
        if self != Self::Phrases {
            return Ok(text);
        }
        let phrase = PHRASES.into_iter().find(|phrase| phrase.eq_ignore_ascii_case(&text));
        phrase
            .map(str::to_owned)
            .ok_or_else(|| Code::Forbidden.because("text: this server allows only its fixed phrases"))
    }

    pub fn check_open(self, channel: Channel) -> Result<()> {
        match (self, channel) {
            (Self::Off, _) => Err(Code::Forbidden.because("chat is turned off on this server")),
            (Self::Players, Channel::Spectators) => {
                Err(Code::Forbidden.because("on this server only the seated players can chat"))
            }
            _ => Ok(()),
        }
    }
}

/// The text as it will be stored, or why it cannot be.
pub fn clean_text(text: &str, most: usize) -> Result<String> {
    let text = text.trim().replace("\r\n", "\n");
    let length = text.chars().count();
    if !(1..=most).contains(&length) {
        return Err(Code::InvalidRequest.because(format!("text: a message has 1 to {most} characters, not {length}")));
    }
    if let Some(control) = text.chars().find(|&c| (c.is_control() && c != '\n' && c != '\t') || OVERRIDES.contains(&c))
    {
        return Err(Code::InvalidRequest.because(format!("text: U+{:04X} is a control character", u32::from(control))));
    }
    if text.chars().all(|c| c.is_whitespace() || is_invisible(c)) {
        return Err(Code::InvalidRequest.because("text: the message has only invisible characters"));
    }
    Ok(text)
}

/// The channel that a viewer writes to, and reads by default.
pub fn own_channel(viewer: Viewer, summary: &Summary) -> Channel {
    match viewer.player().and_then(|player| summary.seat_of(player)) {
        Some(_) => Channel::Players,
        None => Channel::Spectators,
    }
}

pub fn check_readable(mode: ChatMode, viewer: Viewer, channel: Channel, summary: &Summary) -> Result<()> {
    if viewer == Viewer::Admin {
        return Ok(());
    }
    mode.check_open(channel)?;
    match (channel, viewer) {
        _ if own_channel(viewer, summary) == channel => Ok(()),
        (Channel::Spectators, _) if summary.status().is_over() => Ok(()),
        (Channel::Spectators, _) => {
            Err(Code::Forbidden.because("players can read the spectators' chat once their game has ended"))
        }
        (Channel::Players, Viewer::Anonymous) => {
            Err(Code::Unauthorized.because("the players' chat needs a seated player's token"))
        }
        (Channel::Players, _) => Err(Code::Forbidden.because("only the seated players can read the players' chat")),
    }
}
