//! A socket that watches one match at a time, as a player or a spectator.

use anyhow::Result;
use reqwest::Url;

use super::MatchView;
use super::settings::Transport;
use crate::Socket;

pub(super) struct Watcher {
    pub socket: Socket,
    pub view: MatchView,
    is_lean: bool,
}

impl Watcher {
    pub async fn connect(server: &Url, token: Option<&str>, transport: Transport) -> Result<Self> {
        let is_lean = transport == Transport::Lean;
        let path = if is_lean { "/api/v1/ws?lean=true&fields=legal_moves" } else { "/api/v1/ws" };
        Ok(Self { socket: Socket::open(server, path, token).await?, view: MatchView::default(), is_lean })
    }

    /// Leaves the last match for this one, and waits for its snapshot.
    pub async fn watch(&mut self, match_id: &str) -> Result<()> {
        let is_carried = self.is_lean && self.view.rematch_id.as_deref() == Some(match_id);
        if !is_carried {
            if !self.view.id.is_empty() {
                self.socket.queue(format!(r#"{{"type":"unwatch","match_id":"{}"}}"#, self.view.id)).await?;
            }
            self.socket.send(format!(r#"{{"type":"watch","match_id":"{match_id}"}}"#)).await?;
        }
        self.view.follow(match_id);
        self.read_until(|view| view.seq.is_some()).await
    }

    pub async fn read_until(&mut self, done: impl Fn(&MatchView) -> bool) -> Result<()> {
        while !done(&self.view) {
            self.read().await?;
        }
        Ok(())
    }

    /// Reads and applies one frame. Dropping the future loses nothing.
    pub async fn read(&mut self) -> Result<()> {
        self.view.apply(&self.socket.receive().await?)
    }
}
