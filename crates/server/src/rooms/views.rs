//! A match in memory, as its audience is shown it.

use std::sync::Arc;

use super::audience::Audience;
use super::live_match::LiveMatch;
use super::presence::Presence;
use super::sink::Watcher;
use super::spectators::Readers;
use crate::domain::{Channel, PlayTime, Viewer};
use crate::wire::{ChatView, MatchView, ServerFrame, SharedFrame};

impl LiveMatch {
    pub fn view(&self, audience: &Audience, now: PlayTime) -> Arc<MatchView> {
        let connected = audience.presence(self.summary()).connected;
        Arc::new(MatchView::new(&self.state, &self.roster, |seat| connected.has(seat), now, self.first_move_in_ms(now)))
    }

    pub fn first_move_in_ms(&self, now: PlayTime) -> Option<i64> {
        self.state.first_move_in_ms(self.settings.first_move_ms, now)
    }

    /// By seat, and only in a match in which a win can be claimed.
    fn seats_away_in_ms(&self, audience: &Audience, now: PlayTime) -> Option<Vec<Option<i64>>> {
        let of_seat = |(seat, _)| self.away_in_ms(seat, self.settings.away_ms, audience, now).map(|ms| ms.max(0));
        self.summary().needs_presence().then(|| self.summary().numbered_seats().map(of_seat).collect())
    }

    /// The whole match, with the chat that this viewer may read.
    pub fn snapshot(&self, viewer: Viewer, audience: &Audience, now: PlayTime) -> SharedFrame {
        let summary = self.summary();
        SharedFrame::from(ServerFrame::Snapshot {
            match_id: self.state.record.id,
            seq: summary.seq,
            view: self.view(audience, now),
            chat: self.chat.recent(viewer, summary).into_iter().map(ChatView::from).collect(),
            spectators: audience.presence(summary).spectators,
            away_in_ms: self.seats_away_in_ms(audience, now),
        })
    }

    /// Sends one snapshot to watchers who may all read the same chat.
    fn send_snapshot<'a>(&self, alike: impl IntoIterator<Item = &'a Watcher>, audience: &Audience, now: PlayTime) {
        let mut snapshot = None;
        for watcher in alike {
            watcher.sink.send(snapshot.get_or_insert_with(|| self.snapshot(watcher.viewer, audience, now)));
        }
    }

    pub fn send_snapshots(&self, audience: &mut Audience, now: PlayTime) {
        self.send_snapshot(audience.latest_players(usize::MAX), audience, now);
        if audience.spectators.len() > 0 {
            for (viewer, admin) in [(Viewer::Admin, true), (Viewer::Anonymous, false)] {
                let snapshot = self.snapshot(viewer, audience, now);
                audience.spectators.send(snapshot, Readers { admin, public: !admin });
            }
        }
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
        self.send_snapshot(audience.latest_players(count), audience, now);
    }

    pub fn send_to_readers(&self, audience: &mut Audience, channel: Channel, frame: ServerFrame) {
        let (frame, shows) = (frame.into(), |viewer| self.chat.shows(viewer, channel, self.summary()));
        audience
            .latest_players(usize::MAX)
            .filter(|watcher| shows(watcher.viewer))
            .for_each(|watcher| watcher.sink.send(&frame));
        audience.spectators.send(frame, Readers { admin: shows(Viewer::Admin), public: shows(Viewer::Anonymous) });
    }

    pub fn finish_polls(&mut self, audience: &mut Audience, now: PlayTime) {
        for player in audience.finish_polls(self.summary().seq, |audience| self.view(audience, now)) {
            self.see_player(player, now);
        }
    }

    pub fn presence_frame(&self, presence: Presence, audience: &Audience, now: PlayTime) -> ServerFrame {
        ServerFrame::Presence {
            match_id: self.state.record.id,
            connected: self.summary().numbered_seats().map(|(seat, _)| presence.connected.has(seat)).collect(),
            spectators: presence.spectators,
            away_in_ms: self.seats_away_in_ms(audience, now),
        }
    }
}
