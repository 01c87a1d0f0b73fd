//! A match's chat: stored first, like its moves, and then told to whoever may read it.

use axum::extract::ws::Utf8Bytes;

use super::LiveMatch;
use crate::error::{Code, Result};
use crate::record::{Channel, Persona};
use crate::room::Services;
use crate::room::audience::Audience;
use crate::time::Now;
use crate::wire::{self, ChatView, ServerFrame};

impl LiveMatch {
    /// Answers the message as JSON, once everyone who may read it has been sent it.
    pub async fn chat(
        &mut self,
        services: &Services,
        audience: &Audience,
        author: Persona,
        text: String,
        now: Now,
    ) -> Result<String> {
        let id = self.state.record.id;
        let message = self.chat.compose(author, text, self.summary(), services.limits.max_chat_messages, now.wall)?;
        services.chat_rate.spend(message.author.id)?;
        let stored = services.store.add_chat(id, message.clone()).await;
        self.note(stored)?;
        self.tell_readers(audience, message.channel, &ServerFrame::chat(id, (&message).into()).encode());
        let json = wire::json(&ChatView::from(&message));
        self.chat.accept(message);
        Ok(json)
    }

    pub async fn remove_chat(
        &mut self,
        services: &Services,
        audience: &Audience,
        channel: Channel,
        n: u32,
    ) -> Result<()> {
        let match_id = self.state.record.id;
        let stored = services.store.remove_chat(match_id, channel, n).await;
        if !self.note(stored)? {
            return Err(Code::NotFound.because(format!("the {} channel has no message {n}", channel.name())));
        }
        self.chat.remove(channel, n);
        self.tell_readers(audience, channel, &ServerFrame::ChatRemoved { match_id, channel, n }.encode());
        Ok(())
    }

    /// Watchers who were shown the old name get a fresh snapshot.
    pub fn rename(&mut self, audience: &Audience, persona: &Persona) {
        if self.roster.rename(persona) | self.chat.rename(persona) {
            self.refresh(audience);
        }
    }

    /// Sitting down opens the players' channel to a watcher, and the end opens the spectators'.
    pub(super) fn share_opened_chat(&self, audience: &mut Audience, was_over: bool) {
        let newcomers = audience.take_newly_seated();
        let just_ended = !was_over && self.summary().status().is_over();
        let told = if just_ended && self.chat.has_messages(Channel::Spectators) {
            usize::MAX
        } else if self.chat.has_messages(Channel::Players) {
            newcomers
        } else {
            0
        };
        for watcher in audience.latest_players(told) {
            watcher.outbox.send(self.snapshot(audience, watcher.viewer));
        }
    }

    fn tell_readers(&self, audience: &Audience, channel: Channel, frame: &Utf8Bytes) {
        for watcher in audience.watchers().filter(|watcher| self.chat.shows(watcher.viewer, channel, self.summary())) {
            watcher.outbox.send(frame.clone());
        }
    }
}
