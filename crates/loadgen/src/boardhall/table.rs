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

use super::audience::Featured;
use super::settings::{Restart, Settings};
use super::watcher::Watcher;
use crate::{Dice, Http, Table, Venue};

pub(super) struct Lobby {
    http: Http,
    settings: Rc<Settings>,
    featured: watch::Sender<Featured>,
    /// How many spectators are watching, if any are expected.
    arrivals: Option<watch::Receiver<u32>>,
}

pub(super) struct Pair {
    http: Http,
    settings: Rc<Settings>,
    featured: Option<watch::Sender<Featured>>,
    /// In seat order.
    players: [Player; 2],
}

struct Player {
    server: Url,
    token: String,
    watcher: Watcher,
}

impl Lobby {
    pub fn new(
        settings: Settings,
        featured: watch::Sender<Featured>,
        arrivals: Option<watch::Receiver<u32>>,
    ) -> Result<Self> {
        Ok(Self { http: Http::new()?, settings: Rc::new(settings), featured, arrivals })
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

impl Venue for Lobby {
    type Table = Pair;

    async fn seat(&self, number: usize) -> Result<Pair> {
        // Counting from the table's number lets every node create its share of the matches.
        let players = [self.sign_up(number).await?, self.sign_up(number + 1).await?];
        let featured = (number == 0).then(|| self.featured.clone());
        let mut pair = Pair { http: self.http.clone(), settings: self.settings.clone(), featured, players };
        let id = pair.create().await?;
        pair.watch(id).await?;
        Ok(pair)
    }

    fn other_sockets(&self) -> usize {
        self.settings.spectators as usize
    }

    async fn settle(&self) -> Result<()> {
        if let Some(mut arrivals) = self.arrivals.clone() {
            eprintln!("seating: {} spectators", self.settings.spectators);
            arrivals.wait_for(|&arrived| arrived == self.settings.spectators).await?;
        }
        Ok(())
    }
}

impl Pair {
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
        let agree = async |watcher: &mut Watcher| {
            watcher.socket.send(offer.as_str()).await?;
            watcher.read_until(|view| view.rematch_id.is_some()).await
        };
        try_join!(agree(first), agree(second))?;
        let id = first.view.rematch_id.take().filter(|id| second.view.rematch_id.as_ref() == Some(id));
        // A rematch rotates the seats.
        self.players.reverse();
        id.context("the seats were told of different rematches")
    }

    async fn watch(&mut self, id: String) -> Result<()> {
        let [first, second] = self.watchers();
        try_join!(first.watch(&id), second.watch(&id))?;
        ensure!(!self.is_over(), "match {id} is not in progress, though both players have joined");
        if let Some(featured) = &self.featured {
            featured.send_replace(Featured { id, ..Featured::default() });
        }
        Ok(())
    }

    fn watchers(&mut self) -> [&mut Watcher; 2] {
        self.players.each_mut().map(|player| &mut player.watcher)
    }
}

impl Table for Pair {
    async fn play(&mut self, dice: &mut Dice) -> Result<Option<Instant>> {
        let [first, second] = self.watchers();
        let (mover, opponent) = if first.view.turn == Some(0) { (first, second) } else { (second, first) };
        let (id, ply) = (&mover.view.id, mover.view.ply);
        let legal_moves: Vec<&str> = serde_json::from_str(&mover.view.legal_moves)?;
        let chosen = legal_moves.choose(dice).with_context(|| format!("match {id} has no legal move"))?.to_string();
        mover.socket.send(format!(r#"{{"type":"move","match_id":"{id}","move":"{chosen}","ply":{ply}}}"#)).await?;

        let hear = async |watcher: &mut Watcher| {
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
        let (seen, echoed) = try_join!(hear(opponent), hear(mover))?;
        ensure!(seen.is_some() == echoed.is_some(), "match {}: only one seat heard move {}", mover.view.id, ply + 1);
        if let Some(featured) = &self.featured {
            featured.send_if_modified(|featured| {
                featured.seq = self.players[0].watcher.view.seq;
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
