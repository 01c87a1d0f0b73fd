//! Two signed-up players, and the games between them.

use std::convert::Infallible;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;
use reqwest::Url;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::sync::watch;
use tokio::try_join;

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
    http: Http,
    settings: Rc<Settings>,
    progress: Option<watch::Sender<MatchProgress>>,
    /// In seat order.
    players: [Player; 2],
}

struct Player {
    server: Url,
    token: String,
    watcher: Watcher,
}

impl BoardhallTarget {
    pub fn new(
        settings: Settings,
        progress: watch::Sender<MatchProgress>,
        watching: Option<watch::Receiver<u32>>,
    ) -> Result<Self> {
        Ok(Self { http: Http::new()?, settings: Rc::new(settings), progress, watching })
    }

    async fn sign_up(&self, number: usize) -> Result<Player> {
        #[derive(Deserialize)]
        struct Session {
            token: String,
        }
        let server = self.settings.urls[number % self.settings.urls.len()].clone();
        let name = format!("load-{:016x}", rand::random::<u64>());
        let Session { token } = self.http.post(&server, "/api/v1/players", None, &json!({"name": name})).await?;
        let watcher = Watcher::connect(&server, Some(&token)).await?;
        Ok(Player { server, token, watcher })
    }
}

impl Target for BoardhallTarget {
    type Table = PlayerPair;

    async fn seat(&self, number: usize) -> Result<PlayerPair> {
        // Counting from the table's number lets every node create its share of the matches.
        let players = [self.sign_up(number).await?, self.sign_up(number + 1).await?];
        let progress = (number == 0).then(|| self.progress.clone());
        let mut pair = PlayerPair { http: self.http.clone(), settings: self.settings.clone(), progress, players };
        let id = pair.create().await?;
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
    async fn create(&self) -> Result<String> {
        #[derive(Deserialize)]
        struct Created {
            id: String,
        }
        let [host, guest] = &self.players;
        let request = self.settings.new_match();
        let Created { id } = self.http.post(&host.server, "/api/v1/matches", Some(&host.token), &request).await?;
        let join = format!("/api/v1/matches/{id}/join");
        let IgnoredAny = self.http.post(&guest.server, &join, Some(&guest.token), &json!({})).await?;
        Ok(id)
    }

    async fn rematch(&mut self) -> Result<String> {
        let [first, second] = self.watchers();
        let offer = format!(r#"{{"type":"offer","match_id":"{}","kind":"rematch"}}"#, first.view.id);
        let offer_rematch = async |watcher: &mut Watcher| {
            watcher.socket.send(offer.as_str()).await?;
            watcher.read_until(|view| view.rematch_id.is_some()).await
        };
        try_join!(offer_rematch(first), offer_rematch(second))?;
        let id = first.view.rematch_id.take().filter(|id| second.view.rematch_id.as_ref() == Some(id));
        // A rematch rotates the seats.
        self.players.reverse();
        id.context("the seats were told of different rematches")
    }

    async fn watch(&mut self, id: String) -> Result<()> {
        let [first, second] = self.watchers();
        try_join!(first.watch(&id), second.watch(&id))?;
        ensure!(!self.is_over(), "match {id} is not in progress, though both players have joined");
        if let Some(progress) = &self.progress {
            progress.send_replace(MatchProgress { id, ..MatchProgress::default() });
        }
        Ok(())
    }

    fn watchers(&mut self) -> [&mut Watcher; 2] {
        self.players.each_mut().map(|player| &mut player.watcher)
    }
}

impl Table for PlayerPair {
    async fn play(&mut self, rng: &mut MoveRng) -> Result<Option<Instant>> {
        let [first, second] = self.watchers();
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
                progress.seq = self.players[0].watcher.view.seq;
                false
            });
        }
        Ok(seen)
    }

    fn is_over(&self) -> bool {
        self.players.iter().any(|player| player.watcher.view.is_over())
    }

    async fn restart(&mut self) -> Result<()> {
        let id = match self.settings.restart {
            Restart::Rematch => self.rematch().await?,
            Restart::Create => self.create().await?,
        };
        self.watch(id).await
    }

    async fn idle(&mut self) -> Result<Infallible> {
        let [first, second] = self.watchers();
        loop {
            tokio::select! {
                read = first.read() => read?,
                read = second.read() => read?,
            }
        }
    }

    async fn leave(&mut self) -> Result<()> {
        let [first, second] = self.watchers();
        try_join!(first.socket.close(), second.socket.close()).map(drop)
    }
}
