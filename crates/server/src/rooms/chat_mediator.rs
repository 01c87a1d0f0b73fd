//! The chat mediator, the only way between a match's participants: it picks
//! each message's channel and number, and decides who is sent it.

use std::collections::VecDeque;

use crate::domain::{
    Channel, ChatMessage, Code, MatchId, Profile, Result, Summary, Timestamp, Viewer, check_readable, names,
    own_channel,
};
use crate::store::Store;
use crate::support::LiveSettings;

/// The messages in a snapshot.
const RECENT: usize = 100;

pub struct ChatMediator {
    club: LiveSettings,
    players: ChannelLog,
    spectators: ChannelLog,
}

#[derive(Default)]
struct ChannelLog {
    last_n: u32,
    recent: VecDeque<ChatMessage>,
}

impl ChatMediator {
    pub fn new(club: LiveSettings) -> Self {
        Self { club, players: ChannelLog::default(), spectators: ChannelLog::default() }
    }

    pub async fn load(store: &Store, id: MatchId, club: LiveSettings) -> Result<Self> {
        let mut mediator = Self::new(club);
        for (channel, last_n) in store.chat_counts(id).await? {
            let recent = store.chat_after(id, channel, last_n.saturating_sub(RECENT as u32), RECENT as u32).await?;
            *mediator.log_mut(channel) = ChannelLog { last_n, recent: recent.into() };
        }
        Ok(mediator)
    }

    /// The message to store. Nothing changes until it is handed to `accept`.
    pub fn compose(
        &self,
        author: Profile,
        text: String,
        summary: &Summary,
        most: u32,
        at: Timestamp,
    ) -> Result<ChatMessage> {
        let channel = own_channel(Viewer::Player(author.id), summary);
        self.club.get().chat.check_open(channel)?;
        let last_n = self.log(channel).last_n;
        if last_n >= most {
            return Err(Code::NotAllowed.because(format!("this chat is full: it holds {most} messages")));
        }
        Ok(ChatMessage { channel, n: last_n + 1, author, text, at })
    }

    pub fn has_messages(&self, channel: Channel) -> bool {
        !self.log(channel).recent.is_empty()
    }

    pub fn accept(&mut self, message: ChatMessage) {
        let log = self.log_mut(message.channel);
        log.last_n = message.n;
        if log.recent.len() == RECENT {
            log.recent.pop_front();
        }
        log.recent.push_back(message);
    }

    pub fn remove(&mut self, channel: Channel, n: u32) {
        self.log_mut(channel).recent.retain(|message| message.n != n);
    }

    /// Returns whether the player wrote any of the recent messages.
    pub fn rename(&mut self, profile: &Profile) -> bool {
        let recent = self.players.recent.iter_mut().chain(&mut self.spectators.recent);
        let mut wrote = false;
        for message in recent.filter(|message| message.author.id == profile.id) {
            message.author.clone_from(profile);
            wrote = true;
        }
        // Deleting an account erases its messages.
        for log in [&mut self.players, &mut self.spectators] {
            log.recent.retain(|message| message.author.name != names::DELETED || message.author.id != profile.id);
        }
        wrote
    }

    pub fn shows(&self, viewer: Viewer, channel: Channel, summary: &Summary) -> bool {
        check_readable(self.club.get().chat, viewer, channel, summary).is_ok()
    }

    /// The latest messages that a viewer may read, oldest first.
    pub fn recent(&self, viewer: Viewer, summary: &Summary) -> Vec<&ChatMessage> {
        let readable = Channel::ALL.into_iter().filter(|&channel| self.shows(viewer, channel, summary));
        let mut messages: Vec<_> = readable.flat_map(|channel| &self.log(channel).recent).collect();
        messages.sort_by_key(|message| message.at);
        messages.split_off(messages.len().saturating_sub(RECENT))
    }

    fn log(&self, channel: Channel) -> &ChannelLog {
        match channel {
            Channel::Players => &self.players,
            Channel::Spectators => &self.spectators,
        }
    }

    fn log_mut(&mut self, channel: Channel) -> &mut ChannelLog {
        match channel {
            Channel::Players => &mut self.players,
            Channel::Spectators => &mut self.spectators,
        }
    }
}
