//! Two players with no sockets: each move is a request, and the opponent hears of it by a long poll.

use std::convert::Infallible;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::try_join;

use super::player::Player;
use super::settings::{Restart, Settings};
use crate::{Http, MoveRng, Table, Target};

pub(super) struct HttpTarget {
    pub http: Http,
    pub settings: Rc<Settings>,
}

pub(super) struct HttpPair {
    settings: Rc<Settings>,
    number: usize,
    /// In seat order.
    players: [Player; 2],
    game: Match,
}

#[derive(Deserialize, PartialEq)]
struct Match {
    id: String,
    seq: u64,
    ply: u32,
    turn: Option<usize>,
    position: String,
    legal_moves: Vec<String>,
    rematch_id: Option<String>,
}

impl Target for HttpTarget {
    type Table = HttpPair;

    async fn seat(&self, number: usize) -> Result<HttpPair> {
        let players = Player::sign_up_pair(&self.http, &self.settings, number).await?;
        let id = players[0].create_match(&players[1], &self.settings).await?;
        let game = players[0].get(&format!("/matches/{id}")).await?;
        Ok(HttpPair { settings: self.settings.clone(), number, players, game })
    }
}

impl HttpPair {
    async fn rematch(&mut self) -> Result<String> {
        let (path, body) = (format!("/matches/{}/offers/rematch", self.game.id), json!({}));
        let IgnoredAny = self.players[0].post(&path, &body).await?;
        let agreed: Match = self.players[1].post(&path, &body).await?;
        // A rematch rotates the seats.
        self.players.reverse();
        agreed.rematch_id.context("both agreed, but there is no rematch")
    }
}

impl Table for HttpPair {
    async fn play(&mut self, rng: &mut MoveRng) -> Result<Option<Instant>> {
        let Match { id, seq, ply, turn, legal_moves, .. } = &self.game;
        let [first, second] = &self.players;
        let (mover, opponent) = if *turn == Some(0) { (first, second) } else { (second, first) };
        let chosen = legal_moves.choose(rng).with_context(|| format!("match {id} has no legal move"))?;
        let poll = async {
            let heard: Match = opponent.get(&format!("/matches/{id}?after={seq}&wait=25")).await?;
            Ok((heard, Instant::now()))
        };
        let (path, body) = (format!("/matches/{id}/moves"), json!({"move": chosen, "ply": ply}));
        let ((heard, seen), played) = try_join!(poll, mover.post::<Match>(&path, &body))?;
        ensure!(heard == played && played.ply == ply + 1, "match {id}: the seats heard of different moves");
        self.game = played;
        Ok(Some(seen))
    }

    fn is_over(&self) -> bool {
        self.game.turn.is_none()
    }

    async fn restart(&mut self) -> Result<()> {
        let [host, guest] = &self.players;
        let id = match self.settings.restart {
            Restart::Rematch => self.rematch().await?,
            Restart::Create => host.create_match(guest, &self.settings).await?,
            Restart::Queue => host.queue_with(guest, &self.settings.new_ticket(self.number)?).await?,
        };
        self.game = self.players[0].get(&format!("/matches/{id}")).await?;
        Ok(())
    }

    async fn idle(&mut self) -> Result<Infallible> {
        std::future::pending().await
    }

    async fn leave(&mut self) -> Result<()> {
        Ok(())
    }
}
