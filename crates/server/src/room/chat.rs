//! The chat mediator, the only way between a match's participants: it checks
//! the text, picks the channel and decides who may read it.

use std::collections::VecDeque;

use clap::ValueEnum;
use serde::Serialize;
use utoipa::ToSchema;

use super::message::Viewer;
use crate::error::{Code, Result};
use crate::limits::CHAT_CHARS;
use crate::players::is_invisible;
use crate::record::{Channel, ChatMessage, MatchId, Persona, Summary};
use crate::store::Store;
use crate::time::Timestamp;

/// The messages in a snapshot.
const RECENT: usize = 100;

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
    fn check_open(self, channel: Channel) -> Result<()> {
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

pub struct Mediator {
    mode: ChatMode,
    players: Thread,
    spectators: Thread,
}

#[derive(Default)]
struct Thread {
    last_n: u32,
    recent: VecDeque<ChatMessage>,
}

impl Mediator {
    pub fn new(mode: ChatMode) -> Self {
        Self { mode, players: Thread::default(), spectators: Thread::default() }
    }

    pub async fn load(store: &Store, id: MatchId, mode: ChatMode) -> Result<Self> {
        let mut mediator = Self::new(mode);
        for (channel, last_n) in store.chat_counts(id).await? {
            let recent = store.chat_after(id, channel, last_n.saturating_sub(RECENT as u32), RECENT as u32).await?;
            *mediator.thread_mut(channel) = Thread { last_n, recent: recent.into() };
        }
        Ok(mediator)
    }

    /// The message to store. Nothing changes until it is handed to `accept`.
    pub fn compose(
        &self,
        author: Persona,
        text: String,
        summary: &Summary,
        most: u32,
        at: Timestamp,
    ) -> Result<ChatMessage> {
        let channel = own_channel(Viewer::Player(author.id), summary);
        self.mode.check_open(channel)?;
        let last_n = self.thread(channel).last_n;
        if last_n >= most {
            return Err(Code::NotAllowed.because(format!("this chat is full: it holds {most} messages")));
        }
        Ok(ChatMessage { channel, n: last_n + 1, author, text, at })
    }

    pub fn has_messages(&self, channel: Channel) -> bool {
        !self.thread(channel).recent.is_empty()
    }

    pub fn accept(&mut self, message: ChatMessage) {
        let thread = self.thread_mut(message.channel);
        thread.last_n = message.n;
        if thread.recent.len() == RECENT {
            thread.recent.pop_front();
        }
        thread.recent.push_back(message);
    }

    pub fn remove(&mut self, channel: Channel, n: u32) {
        self.thread_mut(channel).recent.retain(|message| message.n != n);
    }

    /// Answers whether the player wrote any of the recent messages.
    pub fn rename(&mut self, persona: &Persona) -> bool {
        let recent = self.players.recent.iter_mut().chain(&mut self.spectators.recent);
        let mut wrote = false;
        for message in recent.filter(|message| message.author.id == persona.id) {
            message.author.clone_from(persona);
            wrote = true;
        }
        wrote
    }

    pub fn shows(&self, viewer: Viewer, channel: Channel, summary: &Summary) -> bool {
        check_readable(self.mode, viewer, channel, summary).is_ok()
    }

    /// The latest messages that a viewer may read, oldest first.
    pub fn recent(&self, viewer: Viewer, summary: &Summary) -> Vec<&ChatMessage> {
        let readable = Channel::ALL.into_iter().filter(|&channel| self.shows(viewer, channel, summary));
        let mut messages: Vec<_> = readable.flat_map(|channel| &self.thread(channel).recent).collect();
        messages.sort_by_key(|message| message.at);
        messages.split_off(messages.len().saturating_sub(RECENT))
    }

    fn thread(&self, channel: Channel) -> &Thread {
        match channel {
            Channel::Players => &self.players,
            Channel::Spectators => &self.spectators,
        }
    }

    fn thread_mut(&mut self, channel: Channel) -> &mut Thread {
        match channel {
            Channel::Players => &mut self.players,
            Channel::Spectators => &mut self.spectators,
        }
    }
}
