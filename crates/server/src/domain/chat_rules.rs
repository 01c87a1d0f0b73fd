//! What may be said in chat, and who may read each channel.

use clap::ValueEnum;
use serde::Serialize;
use utoipa::ToSchema;

use super::caller::Viewer;
use super::error::{Code, Result};
use super::limits::CHAT_CHARS;
use super::names::is_invisible;
use super::record::{Channel, Summary};

/// These make text read backwards, so that it shows as something it is not.
const OVERRIDES: [char; 2] = ['\u{202D}', '\u{202E}'];

/// Which chat channels are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum ChatMode {
    All,
    Players,
    Off,
}

impl ChatMode {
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
pub fn clean_text(text: &str) -> Result<String> {
    let text = text.trim().replace("\r\n", "\n");
    let length = text.chars().count();
    if !(1..=CHAT_CHARS).contains(&length) {
        return Err(
            Code::InvalidRequest.because(format!("text: a message has 1 to {CHAT_CHARS} characters, not {length}"))
        );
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
