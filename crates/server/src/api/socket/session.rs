//! One socket's identity and watches, and what its frames do.

use std::pin::pin;
use std::sync::Arc;

use axum::extract::ws::WebSocket;
use uuid::Uuid;

use super::frames::{self, ClientFrame};
use super::transport::{Incoming, Transport};
use crate::api::chat::chat_request;
use crate::api::extract::Caller;
use crate::app::App;
use crate::error::{Code, Result};
use crate::limits::Hold;
use crate::players::hash_token;
use crate::record::{MatchId, PlayerId};
use crate::room::{Action, Command, Request, Responder, Subscription, Viewer};
use crate::sockets::{Answer, CloseReason, Line};

pub struct Session {
    app: Arc<App>,
    line: Line,
    viewer: Viewer,
    /// Whom its commands count against: the player, or this socket alone.
    spender: Uuid,
    counted: Option<Hold<PlayerId>>,
    watches: Vec<(MatchId, Subscription)>,
}

impl Session {
    pub async fn open(app: Arc<App>, token: Option<&str>) -> Result<Self> {
        let mut session = Self {
            line: app.switchboard.open(),
            app,
            viewer: Viewer::Anonymous,
            spender: Uuid::new_v4(),
            counted: None,
            watches: Vec::new(),
        };
        if let Some(token) = token {
            session.sign_in(token).await?;
        }
        Ok(session)
    }

    /// Boxed once here, since a future that is moved into another is stored twice.
    pub fn run(mut self, socket: WebSocket) -> impl Future<Output = ()> {
        let mut transport = Box::new(Transport::new(socket, self.line.outbox.clone()));
        Box::pin(async move {
            let reason = loop {
                match transport.next().await {
                    Incoming::Text(text) => transport.keep_writing_during(pin!(self.receive(&text))).await,
                    Incoming::Binary => {
                        let refusal = Code::InvalidRequest.because("frames are JSON text, not binary");
                        self.line.outbox.owe(None).give(Err(refusal));
                    }
                    Incoming::End(reason) => break reason,
                }
            };
            drop(self);
            Box::pin(transport.close(reason)).await;
        })
    }

    /// Commands are handed to their rooms without waiting, so one slow match never holds up another.
    async fn receive(&mut self, text: &str) {
        let (id, frame) = frames::read(text);
        let answer = self.line.outbox.owe(id);
        let (match_id, action) = match self.charge(frame) {
            Ok(ClientFrame::Move(frame)) => (frame.match_id, Action::Move { text: frame.text.0, ply: frame.ply }),
            Ok(ClientFrame::Resign(frame)) => (frame.match_id, Action::Resign),
            Ok(ClientFrame::Abort(frame)) => (frame.match_id, Action::Abort),
            Ok(ClientFrame::Offer(frame)) => (frame.match_id, Action::Agree(frame.kind)),
            Ok(ClientFrame::Decline(frame)) => (frame.match_id, Action::Decline(frame.kind)),
            Ok(ClientFrame::Claim(frame)) => (frame.match_id, Action::Claim(frame.kind)),
            Ok(ClientFrame::Chat(frame)) => return Box::pin(self.chat(frame.match_id, &frame.text, answer)).await,
            Ok(ClientFrame::Auth(frame)) => return answer.give(Box::pin(self.sign_in(&frame.token)).await),
            Ok(ClientFrame::Watch(frame)) => return answer.give(Box::pin(self.watch(frame.match_id)).await),
            Ok(ClientFrame::Unwatch(frame)) => return Box::pin(self.unwatch(frame.match_id, answer)).await,
            Ok(ClientFrame::Ping) => return answer.give(Ok(())),
            Err(error) => return answer.give(Err(error)),
        };
        match self.player() {
            Ok(player) => {
                self.app
                    .hall
                    .send(match_id, Request::Command(Command::Act(player, action)), Responder::Socket(answer))
                    .await
            }
            Err(error) => answer.give(Err(error)),
        }
    }

    fn charge(&self, frame: Result<ClientFrame>) -> Result<ClientFrame> {
        let cost = match frame {
            // Its room counts it, if it is not legal.
            Ok(ClientFrame::Move(_)) if self.viewer.player().is_some() => return frame,
            // A client that reconnects watches all its matches at once.
            Ok(ClientFrame::Watch(_) | ClientFrame::Unwatch(_)) => 0.2,
            _ => 1.0,
        };
        self.app.guard.commands.spend_some(self.spender, cost).and(frame)
    }

    fn player(&self) -> Result<PlayerId> {
        match self.viewer {
            Viewer::Player(player) => Ok(player),
            Viewer::Admin => Err(Code::Forbidden.because("the admin token is not a player's")),
            Viewer::Anonymous => Err(Code::Unauthorized.because("sign in first, with an auth frame")),
        }
    }

    /// Ties the socket to a token, whose revocation then closes it.
    async fn tie(&mut self, player: PlayerId, token: &str) -> Result<()> {
        if self.counted.is_none() {
            self.counted = Some(self.app.guard.hold_socket(player)?);
            self.spender = player;
        }
        self.line.sign_in(player, hash_token(token));
        // A revocation since the first check may have looked for sockets before this one was listed.
        self.app.players.authenticate(token).await.map(drop).inspect_err(|error| {
            let is_revoked = error.code == Code::Unauthorized;
            self.line.outbox.close(if is_revoked { CloseReason::Revoked } else { CloseReason::Unverified });
        })
    }

    /// Signing in again as the same player moves the socket to the new token.
    async fn sign_in(&mut self, token: &str) -> Result<()> {
        let token = token.trim();
        let viewer = Caller::with_token(&self.app, token).await?.viewer();
        if self.viewer != viewer && self.viewer != Viewer::Anonymous {
            return Err(Code::NotAllowed.because("this socket is signed in as someone else; open another"));
        }
        if let Some(player) = viewer.player() {
            self.tie(player, token).await?;
        }
        if std::mem::replace(&mut self.viewer, viewer) == viewer {
            return Ok(());
        }
        // What a watcher may read depends on who they are.
        for (_, subscription) in &self.watches {
            subscription.watch(viewer, self.line.outbox.clone()).await?;
        }
        Ok(())
    }

    async fn chat(&self, id: MatchId, text: &str, answer: Answer) {
        let request = async { chat_request(&*self.app.players.account(self.player()?).await?, text) };
        match request.await {
            Ok(request) => self.app.hall.send(id, request, Responder::Socket(answer)).await,
            Err(error) => answer.give(Err(error)),
        }
    }

    async fn watch(&mut self, id: MatchId) -> Result<()> {
        if self.viewer == Viewer::Anonymous && self.app.config.admission.private {
            return Err(Code::Unauthorized.because("this server is private; sign in first, with an auth frame"));
        }
        let outbox = self.line.outbox.clone();
        if let Some(index) = self.watch_index(id) {
            return self.watches[index].1.watch(self.viewer, outbox).await;
        }
        let most = self.app.config.limits.max_watches;
        if self.watches.len() >= most {
            return Err(Code::NotAllowed.because(format!("this socket already watches {most} matches")));
        }
        let subscription = self.app.hall.subscribe(id)?;
        subscription.watch(self.viewer, outbox).await?;
        self.watches.push((id, subscription));
        Ok(())
    }

    async fn unwatch(&mut self, id: MatchId, answer: Answer) {
        match self.watch_index(id) {
            Some(index) => self.watches.swap_remove(index).1.leave(Responder::Socket(answer)).await,
            None => answer.give(Ok(())),
        }
    }

    fn watch_index(&self, id: Uuid) -> Option<usize> {
        self.watches.iter().position(|(watched, _)| *watched == id)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // A ticket's minute of grace starts when the socket goes.
        if let Some(player) = self.line.player() {
            self.app.matchmaker.attend(player);
        }
    }
}
