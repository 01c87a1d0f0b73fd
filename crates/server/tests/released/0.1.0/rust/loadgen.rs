//! `boardhall-loadgen`.

use std::convert::Infallible;
use std::fmt::{Debug, Display};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use boardhall_loadgen::boardhall::{MatchView, Settings};
use boardhall_loadgen::{Dice, Http, Plan, Report, Socket, Table, Venue};
use reqwest::Url;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_tungstenite::tungstenite::{Bytes, Message};

const _: fn(Result<Report>, bool) -> ExitCode = boardhall_loadgen::conclude;
const _: fn(&str) -> Result<Url, String> = boardhall_loadgen::parse_server_url;
const _: fn(rand::rngs::SmallRng) -> Dice = |rng| rng;

async fn measure<V: Venue>(venue: V, plan: &Plan) -> Result<Report> {
    boardhall_loadgen::measure::<V>(venue, plan).await
}

async fn load(settings: Settings, plan: &Plan) -> Result<Report> {
    boardhall_loadgen::boardhall::load(settings, plan).await
}

implements!(Report: Debug + Display + Serialize + Send + Sync);
implements!(Settings: Clone + Debug + clap::Args + Send + Sync);

implements!(Plan: Clone + Debug + clap::Args + Send + Sync);
const _: fn(usize, Option<u32>, Duration, Duration, u32, bool, bool, Vec<u32>, u64) -> Plan =
    |matches, rate, seconds, warm_up, head_start, churn, hold, pids, seed| Plan {
        matches,
        rate,
        seconds,
        warm_up,
        head_start,
        churn,
        hold,
        pids,
        seed,
    };

implements!(MatchView: Debug + Default + Send + Sync);
const _: fn(&mut MatchView, &str) = MatchView::follow;
const _: fn(&mut MatchView, &[u8]) -> Result<()> = MatchView::apply;

implements!(Http: Clone + Send + Sync);
const _: fn() -> Result<Http> = Http::new;

async fn post<T: DeserializeOwned>(
    http: &Http,
    server: &Url,
    path: &str,
    token: Option<&str>,
    body: &Value,
) -> Result<T> {
    http.post::<T>(server, path, token, body).await
}

implements!(Socket: Send + Sync);

async fn use_socket(server: &Url, path: &str, token: Option<&str>, frame: impl Into<Message> + Clone) {
    let Ok(mut socket): Result<Socket> = Socket::open(server, path, token).await else { return };
    let _: Result<()> = socket.queue(frame.clone()).await;
    let _: Result<()> = socket.send(frame).await;
    let _: Result<Bytes> = socket.receive().await;
    let _: Result<()> = socket.close().await;
}

/// It has only the required items.
struct Minimal;

impl Venue for Minimal {
    type Table = Self;

    async fn seat(&self, _: usize) -> Result<Self> {
        Ok(Self)
    }
}

impl Table for Minimal {
    async fn play(&mut self, _: &mut Dice) -> Result<Option<Instant>> {
        Ok(None)
    }

    fn is_over(&self) -> bool {
        true
    }

    async fn restart(&mut self) -> Result<()> {
        Ok(())
    }

    async fn idle(&mut self) -> Result<Infallible> {
        std::future::pending().await
    }

    async fn leave(&mut self) -> Result<()> {
        Ok(())
    }
}

async fn provided_items(venue: &impl Venue) -> (usize, Result<()>) {
    (venue.other_sockets(), venue.settle().await)
}
