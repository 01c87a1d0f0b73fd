//! A match in memory, as its audience is shown it.

use std::sync::Arc;

use super::audience::{Audience, Watcher};
use super::live_match::LiveMatch;
use super::presence::Presence;
use crate::domain::{Channel, PlayTime};
use crate::wire::{ChatView, MatchView, ServerFrame};

impl LiveMatch {
    pub fn view(&self, audience: &Audience, now: PlayTime) -> Arc<MatchView> {
        let connected = audience.presence(self.summary()).connected;
        Arc::new(MatchView::new(&self.state, &self.roster, |seat| connected.has(seat), now))
    }

    /// Sends each of these watchers the whole match, with the chat that they may read.
    pub fn send_snapshots<'a>(
        &self,
        watchers: impl IntoIterator<Item = &'a Watcher>,
        audience: &Audience,
        now: PlayTime,
    ) {
        let (summary, mut view) = (self.summary(), None);
        for watcher in watchers {
            let snapshot = ServerFrame::Snapshot {
                match_id: self.state.record.id,
                seq: summary.seq,
                view: view.get_or_insert_with(|| self.view(audience, now)).clone(),
                chat: self.chat.recent(watcher.viewer, summary).into_iter().map(ChatView::from).collect(),
                spectators: audience.presence(summary).spectators,
            };
            watcher.sink.send(&snapshot.into());
        }
    }

    /// Sends every watcher a snapshot.
    pub fn refresh(&self, audience: &Audience, now: PlayTime) {
        self.send_snapshots(audience.watchers(), audience, now);
    }

    /// Sitting down opens the players' chat to a watcher, and the end opens the spectators'. Each takes a snapshot.
    pub fn send_opened_chat(&self, audience: &mut Audience, just_ended: bool, now: PlayTime) {
        let newly_seated = audience.take_newly_seated();
        let count = if just_ended && self.chat.has_messages(Channel::Spectators) {
            usize::MAX
        } else if self.chat.has_messages(Channel::Players) {
            newly_seated
        } else {
            0
        };
        self.send_snapshots(audience.latest_players(count), audience, now);
    }

    pub fn send_to_readers(&self, audience: &Audience, channel: Channel, frame: ServerFrame) {
        let frame = frame.into();
        for watcher in audience.watchers().filter(|watcher| self.chat.shows(watcher.viewer, channel, self.summary())) {
            watcher.sink.send(&frame);
        }
    }

    pub fn finish_polls(&self, audience: &mut Audience, now: PlayTime) {
        audience.finish_polls(self.summary().seq, |audience| self.view(audience, now));
    }

    pub fn presence_frame(&self, presence: Presence) -> ServerFrame {
        ServerFrame::Presence {
            match_id: self.state.record.id,
            connected: self.summary().numbered_seats().map(|(seat, _)| presence.connected.has(seat)).collect(),
            spectators: presence.spectators,
        }
    }
}
