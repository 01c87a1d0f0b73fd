//! Plays an arena of Connect Four in which every player watches the standings. `bench/scale arena` runs it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use boardhall_loadgen::{Http, Socket, parse_server_url};
use clap::Parser;
use hdrhistogram::Histogram;
use rand::seq::IndexedRandom;
use reqwest::Url;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

#[derive(Parser)]
struct Arguments {
    #[arg(long, value_parser = parse_server_url)]
    url: Url,
    #[arg(long)]
    admin_token: String,
    #[arg(long, default_value_t = 1_000)]
    players: usize,
    #[arg(long, default_value_t = 120)]
    seconds: u64,
}

/// Times are in microseconds.
struct Measurements {
    /// When the latest move of each match was due.
    due: HashMap<String, Instant>,
    moves: Histogram<u64>,
    first_pairings: Histogram<u64>,
    pairings: Histogram<u64>,
    standings_frames: u64,
    started: Instant,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let (Arguments { url, admin_token, players, seconds }, http) = (Arguments::parse(), Http::new()?);
    let admin = async |path: &str, body| http.post::<Value>(&url, path, Some(&admin_token), &body).await;
    let clock = json!({"initial_ms": 60_000});
    let settings = json!({"name": "Arena", "game": "connect_four", "rated": true, "clock": clock, "format": "arena", "duration_ms": seconds * 1_000});
    let id = admin("/api/v1/tournaments", settings).await?["id"].take();
    let path = format!("/api/v1/tournaments/{}", id.as_str().context("a tournament has no id")?);
    let histogram = || Histogram::new(3);
    let measurements = Measurements {
        due: HashMap::new(),
        moves: histogram()?,
        first_pairings: histogram()?,
        pairings: histogram()?,
        standings_frames: 0,
        started: Instant::now(),
    };
    let (measurements, mut playing) = (Arc::new(Mutex::new(measurements)), JoinSet::new());
    for _ in 0..players {
        let session: Value = http.post(&url, "/api/v1/players", None, &json!({})).await?;
        http.post::<Value>(&url, &format!("{path}/join"), session["token"].as_str(), &json!({})).await?;
        let mut socket = Socket::open(&url, "/api/v1/ws", session["token"].as_str()).await?;
        socket.send(json!({"type": "watch_tournament", "tournament_id": id}).to_string()).await?;
        playing.spawn(play(socket, session["player"]["id"].clone(), measurements.clone()));
    }
    with(&measurements, |it| (it.started, it.standings_frames) = (Instant::now(), 0));
    // The script that runs this reads the server's CPU time from here on.
    println!("started");
    admin(&format!("{path}/start"), json!({})).await?;
    while let Some(played) = playing.join_next().await {
        played??;
    }
    with(&measurements, |it| {
        println!(
            "{} moves, {} games and {} frames of standings",
            it.moves.len(),
            (it.first_pairings.len() + it.pairings.len()) / 2,
            it.standings_frames
        );
        for (name, times) in
            [("a move", &it.moves), ("the first pairing", &it.first_pairings), ("a later pairing", &it.pairings)]
        {
            let [p50, p99, max] = [0.5, 0.99, 1.0].map(|quantile| times.value_at_quantile(quantile) as f64 / 1_000.0);
            println!("{name}: p50 {p50:.1} ms, p99 {p99:.1} ms, max {max:.1} ms");
        }
    });
    Ok(())
}

fn with<T>(measurements: &Mutex<Measurements>, act: impl FnOnce(&mut Measurements) -> T) -> T {
    act(&mut measurements.lock().expect("a panic ends the run"))
}

/// One player, who thinks for about half a second, until the arena is over.
async fn play(mut socket: Socket, player: Value, measurements: Arc<Mutex<Measurements>>) -> Result<()> {
    let (mut seat, mut free_since, mut next_move) = (None, None::<Instant>, None::<(Instant, Value)>);
    loop {
        let frame: Value = tokio::select! {
            frame = socket.receive() => serde_json::from_slice(&frame?)?,
            () = sleep_until(next_move.as_ref().map_or_else(Instant::now, |&(due, _)| due)), if next_move.is_some() => {
                socket.send(next_move.take().map(|(_, frame)| frame).unwrap_or_default().to_string()).await?;
                continue;
            }
        };
        let (id, micros) =
            (frame["match_id"].as_str().unwrap_or_default(), |since: Instant| since.elapsed().as_micros() as u64);
        let state = match frame["type"].as_str().unwrap_or_default() {
            "error" => bail!("a frame was refused: {frame}"),
            "tournament" if frame["tournament"]["status"] == "finished" => return Ok(()),
            "tournament" => {
                with(&measurements, |it| it.standings_frames += 1);
                continue;
            }
            "match_started" => {
                with(&measurements, |it| match free_since {
                    Some(since) => it.pairings.record(micros(since)),
                    None => it.first_pairings.record(micros(it.started)),
                })?;
                socket.send(json!({"type": "watch", "match_id": id}).to_string()).await?;
                continue;
            }
            "snapshot" => {
                seat = (0..2).find(|&seat| frame["match"]["seats"][seat]["player"]["id"] == player);
                &frame["match"]
            }
            "moved" => {
                if seat.is_some_and(|seat| frame["seat"] != seat) {
                    with(&measurements, |it| it.due.remove(id).map_or(Ok(()), |due| it.moves.record(micros(due))))?;
                }
                &frame
            }
            _ => continue,
        };
        if !state["result"].is_null() {
            free_since = Some(Instant::now());
            socket.send(json!({"type": "unwatch", "match_id": id}).to_string()).await?;
        } else if seat.is_some_and(|seat| state["turn"] == seat) {
            let due = Instant::now() + Duration::from_millis(rand::random_range(250..750));
            let chosen = state["legal_moves"].as_array().and_then(|moves| moves.choose(&mut rand::rng()));
            next_move = Some((due, json!({"type": "move", "match_id": id, "move": chosen, "ply": state["ply"]})));
            with(&measurements, |it| it.due.insert(id.to_owned(), due));
        }
    }
}
