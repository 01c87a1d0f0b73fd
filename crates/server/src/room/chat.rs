//! The chat mediator, the only way between a match's participants: it checks
//! the text, picks the channel and decides who may read it.

use std::collections::VecDeque;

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

pub fn check_readable(viewer: Viewer, channel: Channel, summary: &Summary) -> Result<()> {
    match (channel, viewer) {
        (_, Viewer::Admin) => Ok(()),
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

#[derive(Default)]
pub struct Mediator {
    players: Thread,
    spectators: Thread,
}

#[derive(Default)]
struct Thread {
    last_n: u32,
    recent: VecDeque<ChatMessage>,
}

impl Mediator {
    pub async fn load(store: &Store, id: MatchId) -> Result<Self> {
        let mut mediator = Self::default();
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

    /// The latest messages that a viewer may read, oldest first.
    pub fn recent(&self, viewer: Viewer, summary: &Summary) -> Vec<&ChatMessage> {
        let readable = Channel::ALL.into_iter().filter(|&channel| check_readable(viewer, channel, summary).is_ok());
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
