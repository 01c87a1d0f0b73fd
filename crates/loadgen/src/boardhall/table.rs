//! Two players with a socket each, and the games between them.

use std::convert::Infallible;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;
use tokio::sync::watch;
use tokio::try_join;

use super::player::Player;
use super::settings::{Restart, Settings};
use super::spectators::MatchProgress;
use super::watcher::Watcher;
use crate::{Http, MoveRng, Table, Target};

/// A Boardhall server or cluster, reached through its public API.
pub(super) struct BoardhallTarget {
    http: Http,
    settings: Rc<Settings>,
    progress: watch::Sender<MatchProgress>,
    /// How many spectators are watching, if any are expected.
    watching: Option<watch::Receiver<u32>>,
}

pub(super) struct PlayerPair {
    settings: Rc<Settings>,
    number: usize,
    progress: Option<watch::Sender<MatchProgress>>,
    /// In seat order.
    players: [Player; 2],
    watchers: [Watcher; 2],
}

impl BoardhallTarget {
    pub fn new(
        settings: Settings,
        progress: watch::Sender<MatchProgress>,
        watching: Option<watch::Receiver<u32>>,
    ) -> Result<Self> {
        Ok(Self { http: Http::new()?, settings: Rc::new(settings), progress, watching })
    }
}

impl Target for BoardhallTarget {
    type Table = PlayerPair;

    async fn seat(&self, number: usize) -> Result<PlayerPair> {
        let players = Player::sign_up_pair(&self.http, &self.settings, number).await?;
        let connect = async |player: &Player| {
            Watcher::connect(&player.server, Some(&player.token), self.settings.transport).await
        };
        let watchers = [connect(&players[0]).await?, connect(&players[1]).await?];
        let id = players[0].create_match(&players[1], &self.settings).await?;
        let progress = (number == 0).then(|| self.progress.clone());
        let mut pair = PlayerPair { settings: self.settings.clone(), number, progress, players, watchers };
        pair.watch(id).await?;
        Ok(pair)
    }

    fn other_sockets(&self) -> usize {
        self.settings.spectators as usize
    }

    async fn wait_until_ready(&self) -> Result<()> {
        if let Some(mut watching) = self.watching.clone() {
            eprintln!("seating: {} spectators", self.settings.spectators);
            watching.wait_for(|&count| count == self.settings.spectators).await?;
        }
        Ok(())
    }
}

impl PlayerPair {
    async fn rematch(&mut self) -> Result<String> {
        let [first, second] = &mut self.watchers;
        let offer = format!(r#"{{"type":"offer","match_id":"{}","kind":"rematch"}}"#, first.view.id);
        let offer_rematch = async |watcher: &mut Watcher| {
            watcher.socket.send(offer.as_str()).await?;
            watcher.read_until(|view| view.rematch_id.is_some()).await
        };
        try_join!(offer_rematch(first), offer_rematch(second))?;
        let id = first.view.rematch_id.clone().filter(|id| second.view.rematch_id.as_ref() == Some(id));
        // A rematch rotates the seats.
        self.players.reverse();
        self.watchers.reverse();
        id.context("the seats were told of different rematches")
    }

    async fn watch(&mut self, id: String) -> Result<()> {
        let [first, second] = &mut self.watchers;
        try_join!(first.watch(&id), second.watch(&id))?;
        ensure!(!self.is_over(), "match {id} is not in progress, though both players have joined");
        if let Some(progress) = &self.progress {
            progress.send_replace(MatchProgress { id, ..MatchProgress::default() });
        }
        Ok(())
    }
}

impl Table for PlayerPair {
    async fn play(&mut self, rng: &mut MoveRng) -> Result<Option<Instant>> {
        let [first, second] = &mut self.watchers;
        let (mover, opponent) = if first.view.turn == Some(0) { (first, second) } else { (second, first) };
        let (id, ply) = (&mover.view.id, mover.view.ply);
        let legal_moves: Vec<&str> = serde_json::from_str(&mover.view.legal_moves)?;
        let chosen = legal_moves.choose(rng).with_context(|| format!("match {id} has no legal move"))?.to_string();
        mover.socket.send(format!(r#"{{"type":"move","match_id":"{id}","move":"{chosen}","ply":{ply}}}"#)).await?;

        let receive_move = async |watcher: &mut Watcher| {
            watcher.read_until(|view| view.ply != ply || view.is_over()).await?;
            let view = &watcher.view;
            if view.ply == ply {
                return Ok(None);
            }
            ensure!(
                view.ply == ply + 1 && view.last_move == chosen,
                "match {}: sent {chosen} as move {}, but heard {} as move {}",
                view.id,
                ply + 1,
                view.last_move,
                view.ply
            );
            Ok(Some(Instant::now()))
        };
        let (seen, echoed) = try_join!(receive_move(opponent), receive_move(mover))?;
        ensure!(seen.is_some() == echoed.is_some(), "match {}: only one seat heard move {}", mover.view.id, ply + 1);
        if let Some(progress) = &self.progress {
            progress.send_if_modified(|progress| {
                progress.seq = self.watchers[0].view.seq;
                false
            });
        }
        Ok(seen)
    }

    fn is_over(&self) -> bool {
        self.watchers.iter().any(|watcher| watcher.view.is_over())
    }

    async fn restart(&mut self) -> Result<()> {
        let [host, guest] = &self.players;
        let id = match self.settings.restart {
            Restart::Rematch => self.rematch().await?,
            Restart::Create => host.create_match(guest, &self.settings).await?,
            Restart::Queue => host.queue_with(guest, &self.settings.new_ticket(self.number)?).await?,
        };
        self.watch(id).await
    }

    async fn idle(&mut self) -> Result<Infallible> {
        let [first, second] = &mut self.watchers;
        loop {
            tokio::select! {
                read = first.read() => read?,
                read = second.read() => read?,
            }
        }
    }

    async fn leave(&mut self) -> Result<()> {
        let [first, second] = &mut self.watchers;
        try_join!(first.socket.close(), second.socket.close()).map(drop)
    }
}
