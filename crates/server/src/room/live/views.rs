//! A match in memory, as its audience is shown it.

use axum::extract::ws::Utf8Bytes;

use super::LiveMatch;
use crate::error::Result;
use crate::room::audience::Audience;
use crate::room::message::Viewer;
use crate::room::presence::Headcount;
use crate::wire::{self, ChatView, MatchItem, MatchView, ServerFrame};

impl LiveMatch {
    pub fn snapshot(&self, audience: &Audience, viewer: Viewer) -> Utf8Bytes {
        ServerFrame::Snapshot {
            match_id: self.state.record.id,
            seq: self.summary().seq,
            view: self.view(audience),
            chat: self.chat.recent(viewer, self.summary()).into_iter().map(ChatView::from).collect(),
            spectators: audience.headcount(self.summary()).spectators,
        }
        .encode()
    }

    /// Sends every watcher a snapshot.
    pub fn refresh(&self, audience: &Audience) {
        for watcher in audience.watchers() {
            watcher.outbox.send(self.snapshot(audience, watcher.viewer));
        }
    }

    pub fn presence(&self, headcount: Headcount) -> Utf8Bytes {
        ServerFrame::Presence {
            match_id: self.state.record.id,
            connected: self.summary().numbered_seats().map(|(seat, _)| headcount.connected.has(seat)).collect(),
            spectators: headcount.spectators,
        }
        .encode()
    }

    pub fn view_json(&self, audience: &Audience) -> String {
        wire::json(&self.view(audience))
    }

    pub fn pgn(&self) -> Result<String> {
        wire::pgn(&self.state.record, &self.roster)
    }

    pub(super) fn view(&self, audience: &Audience) -> MatchView<'_> {
        let record = &self.state.record;
        let connected = audience.headcount(&record.summary).connected;
        let item = MatchItem::new(record.id, &record.summary, &self.roster, |seat| connected.has(seat));
        MatchView::new(item, record, self.state.position(), self.state.board(), self.timeline.play())
    }
}
