//! One socket's identity and watches, and what its frames do.

use std::mem;
use std::pin::pin;
use std::sync::Arc;

use uuid::Uuid;

use super::outbox::{Outbox, PendingAnswer};
use super::parse::parse_frame;
use super::transport::{Incoming, SocketTransport};
use crate::domain::{Action, Caller, Code, MatchId, PlayerId, Result, SignedIn, Viewer};
use crate::http::{ApiServices, ApiState, ClientStream};
use crate::rooms::{ClientSink, CloseReason, LeaveCause, PassiveSink, Reply, Sink, Subscription};
use crate::services::{ConnectedClient, LobbySubscription, TournamentSubscription};
use crate::support::{Meter, Permit};
use crate::wire::{ClientFrame, LeanFields};

const MOST_TOURNAMENTS: usize = 20;

pub struct SocketHandler {
    api: ApiState,
    outbox: Arc<Outbox>,
    client: ConnectedClient,
    viewer: Viewer,
    meter: Meter,
    /// Whom its commands count against: the player, or this socket alone.
    rate_key: Uuid,
    /// Counts the socket among its player's.
    permit: Option<Permit<PlayerId>>,
    watches: Vec<Watch>,
    lobby: Option<Box<LobbySubscription>>,
    tournaments: Vec<TournamentSubscription>,
}

struct Watch {
    subscription: Subscription,
    is_passive: bool,
}

impl SocketHandler {
    pub async fn open(api: ApiState, meter: Meter, token: Option<&str>, lean: Option<LeanFields>) -> Result<Self> {
        let outbox = Arc::new(Outbox::new(api.0.metrics.clone(), meter.clone(), lean));
        let mut handler = Self {
            client: api.0.clients.connect(outbox.clone()),
            api,
            outbox,
            viewer: Viewer::Anonymous,
            meter,
            rate_key: Uuid::new_v4(),
            permit: None,
            watches: Vec::new(),
            lobby: None,
            tournaments: Vec::new(),
        };
        if let Some(token) = token {
            handler.sign_in(token).await?;
        }
        Ok(handler)
    }

    /// Boxed once here, since a future that is moved into another is stored twice.
    pub fn run(mut self, stream: ClientStream, unread: Vec<u8>) -> impl Future<Output = ()> {
        let mut transport = Box::new(SocketTransport::new(stream, unread, self.outbox.clone(), self.meter.clone()));
        Box::pin(async move {
            let reason = loop {
                let (incoming, viewer) = (transport.next().await, self.viewer);
                if let Incoming::End(reason) = incoming {
                    break reason;
                }
                transport.keep_writing_during(pin!(self.receive(incoming))).await;
                if self.viewer != viewer {
                    transport.meter = self.meter.clone();
                }
            };
            drop(self);
            Box::pin(transport.close(reason)).await;
        })
    }

    async fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Text(text) => self.receive_text(&text).await,
            Incoming::Binary => {
                self.meter.turn().await;
                self.outbox
                    .expect_answer(None)
                    .send(Err(Code::InvalidRequest.because("frames are JSON text, not binary")));
            }
            Incoming::Rematch(id, rematch) => Box::pin(self.follow_rematch(id, rematch)).await,
            Incoming::Other | Incoming::End(_) => drop(self.meter.turn().await),
        }
    }

    /// Commands are handed to their rooms without waiting, so one slow match never holds up another.
    async fn receive_text(&mut self, text: &str) {
        let (id, frame) = parse_frame(text);
        if matches!(frame, Ok(ClientFrame::Move(_))) {
            self.meter.wait_to_move().await;
        } else {
            self.meter.turn().await;
        }
        let answer = self.outbox.expect_answer(id);
        let (match_id, action) = match self.charge(frame) {
            Ok(ClientFrame::Move(frame)) => (frame.match_id, Action::Move { text: frame.text.0, ply: frame.ply }),
            Ok(ClientFrame::Resign(frame)) => (frame.match_id, Action::Resign),
            Ok(ClientFrame::Abort(frame)) => (frame.match_id, Action::Abort),
            Ok(ClientFrame::Offer(frame)) if self.outbox.avoids_anyone() => {
                return Box::pin(self.offer_unless_blocked(frame.match_id, Action::Agree(frame.kind), answer)).await;
            }
            Ok(ClientFrame::Offer(frame)) => (frame.match_id, Action::Agree(frame.kind)),
            Ok(ClientFrame::Decline(frame)) => (frame.match_id, Action::Decline(frame.kind)),
            Ok(ClientFrame::Claim(frame)) => (frame.match_id, Action::Claim(frame.kind)),
            Ok(ClientFrame::Chat(frame)) => return Box::pin(self.chat(frame.match_id, &frame.text, answer)).await,
            Ok(ClientFrame::Auth(frame)) => return answer.send(Box::pin(self.sign_in(&frame.token)).await),
            Ok(ClientFrame::Watch(frame)) => {
                return answer.send(Box::pin(self.watch(frame.match_id, frame.passive.unwrap_or(false))).await);
            }
            Ok(ClientFrame::WatchLobby) => return answer.send(self.watch_lobby()),
            Ok(ClientFrame::UnwatchLobby) => {
                self.lobby = None;
                return answer.send(Ok(()));
            }
            Ok(ClientFrame::WatchTournament(frame)) => {
                return answer.send(Box::pin(self.watch_tournament(frame.tournament_id)).await);
            }
            Ok(ClientFrame::UnwatchTournament(frame)) => {
                self.tournaments.retain(|watch| watch.id != frame.tournament_id);
                return answer.send(Ok(()));
            }
            Ok(ClientFrame::Unwatch(frame)) => return self.unwatch(frame.match_id, answer),
            Ok(ClientFrame::Ping) => return answer.send(Ok(())),
            Err(error) => return answer.send(Err(error)),
        };
        match self.player() {
            Ok(player) => self.api.0.play.submit(player, match_id, action, answer.into_reply()),
            Err(error) => answer.send(Err(error)),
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
        self.api.0.limiter.commands.spend_some(self.rate_key, cost).and(frame)
    }

    fn player(&self) -> Result<PlayerId> {
        match self.viewer {
            Viewer::Player(player) => Ok(player),
            Viewer::Admin => Err(Code::Forbidden.because("the admin token is not a player's")),
            Viewer::Anonymous => Err(Code::Unauthorized.because("sign in first, with an auth frame")),
        }
    }

    /// Signing in again as the same player moves the socket to the new token.
    async fn sign_in(&mut self, token: &str) -> Result<()> {
        let caller = self.api.0.auth.identify(token).await?;
        let viewer = caller.viewer();
        if self.viewer != viewer && self.viewer != Viewer::Anonymous {
            return Err(Code::NotAllowed.because("this socket is signed in as someone else; open another"));
        }
        if let Caller::Player(me) = &caller {
            self.attach_token(me).await?;
        }
        self.meter = self.meter.for_viewer(viewer);
        self.outbox.set_meter(self.meter.clone());
        if mem::replace(&mut self.viewer, viewer) == viewer {
            return Ok(());
        }
        // What a watcher may read depends on who they are.
        for Watch { subscription, .. } in self.watches.iter().filter(|watch| !watch.is_passive) {
            subscription.watch(viewer, self.outbox.clone()).await?;
            // A room replies at once, so this is the socket's only chance to write before its outbox fills.
            tokio::task::yield_now().await;
            self.meter.charge(1);
        }
        Ok(())
    }

    /// Ties the socket to a token, whose revocation then closes it.
    async fn attach_token(&mut self, me: &SignedIn) -> Result<()> {
        if self.permit.is_none() {
            self.permit = Some(self.api.0.limiter.admit_socket(me.id())?);
            self.rate_key = me.id();
        }
        self.client.sign_in(me).await.inspect_err(|error| {
            let is_revoked = error.code == Code::Unauthorized;
            self.outbox.close(if is_revoked { CloseReason::Revoked } else { CloseReason::Unverified });
        })
    }

    async fn chat(&self, id: MatchId, text: &str, answer: PendingAnswer) {
        match self.player() {
            Ok(player) => self.api.0.chat.submit_as(player, id, text, answer.into_reply()).await,
            Err(error) => answer.send(Err(error)),
        }
    }

    async fn offer_unless_blocked(&self, id: MatchId, offer: Action, answer: PendingAnswer) {
        let play = &self.api.0.play;
        let allowed = async { play.check_blocks(self.player()?, id, &offer).await.and(self.player()) };
        match allowed.await {
            Ok(player) => play.submit(player, id, offer, answer.into_reply()),
            Err(error) => answer.send(Err(error)),
        }
    }

    fn check_reader(&self) -> Result<()> {
        if self.viewer == Viewer::Anonymous && self.api.0.auth.is_private() {
            return Err(Code::Unauthorized.because("this server is private; sign in first, with an auth frame"));
        }
        Ok(())
    }

    fn watch_lobby(&mut self) -> Result<()> {
        self.check_reader()?;
        self.lobby = Some(Box::new(self.api.0.lobby.watch(self.outbox.clone())));
        Ok(())
    }

    async fn watch_tournament(&mut self, id: Uuid) -> Result<()> {
        self.check_reader()?;
        self.tournaments.retain(|watch| watch.id != id);
        if self.tournaments.len() >= MOST_TOURNAMENTS {
            return Err(Code::NotAllowed.because(format!("this socket already watches {MOST_TOURNAMENTS} tournaments")));
        }
        self.tournaments.push(self.api.0.tournament_watchers.watch(id, self.outbox.clone()).await?);
        Ok(())
    }

    async fn watch(&mut self, id: MatchId, is_passive: bool) -> Result<()> {
        self.check_reader()?;
        let ApiServices { info, play, .. } = &*self.api.0;
        let (viewer, sink): (_, Arc<dyn Sink>) = if is_passive {
            (Viewer::Anonymous, Arc::new(PassiveSink(self.outbox.clone())))
        } else {
            (self.viewer, self.outbox.clone())
        };
        match self.watches.iter().position(|watch| watch.subscription.id == id) {
            Some(index) if self.watches[index].is_passive == is_passive => {
                return self.watches[index].subscription.watch(viewer, sink).await;
            }
            Some(index) => self.watches.swap_remove(index).subscription.leave(LeaveCause::Client, Reply::Nobody),
            None => {}
        }
        let most = info.limits.watches_per_socket;
        if self.watches.len() >= most {
            return Err(Code::NotAllowed.because(format!("this socket already watches {most} matches")));
        }
        self.watches.push(Watch { subscription: play.watch(viewer, id, sink).await?, is_passive });
        Ok(())
    }

    /// Moves a watch on to its match's rematch. A passive one stays where it is.
    async fn follow_rematch(&mut self, id: MatchId, rematch: MatchId) {
        let is_carried = |watch: &Watch| watch.subscription.id == id && !watch.is_passive;
        let Some(index) = self.watches.iter().position(is_carried) else { return };
        self.watches.swap_remove(index).subscription.leave(LeaveCause::Client, Reply::Nobody);
        self.meter.charge(1);
        if let Err(error) = self.watch(rematch, false).await {
            self.outbox.expect_answer(None).send(Err(error));
        }
    }

    fn unwatch(&mut self, id: MatchId, answer: PendingAnswer) {
        match self.watches.iter().position(|watch| watch.subscription.id == id) {
            Some(index) => self.watches.swap_remove(index).subscription.leave(LeaveCause::Client, answer.into_reply()),
            None => answer.send(Ok(())),
        }
    }
}
