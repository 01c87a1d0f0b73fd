//! Tournaments of each format in turn, with players of their own, whatever happens to the servers.

use std::collections::BTreeSet;
use std::time::Duration;

use futures_util::future::join_all;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::nodes::Nodes;
use crate::harness::{ADMIN_TOKEN, array, in_time, number, text};

const PLAYERS: usize = 5;
const LOOK_AGAIN: Duration = Duration::from_millis(30);

pub struct Tournaments {
    stopping: CancellationToken,
    running: AbortOnDropHandle<Vec<String>>,
}

impl Tournaments {
    pub async fn start(nodes: &Nodes, seed: u64) -> Self {
        let mut sessions = Vec::new();
        for _ in 0..PLAYERS {
            sessions.push(nodes.post("", "/players", &json!({})).await.unwrap());
        }
        let stopping = CancellationToken::new();
        Self {
            running: AbortOnDropHandle::new(tokio::spawn(run(nodes.clone(), sessions, seed, stopping.clone()))),
            stopping,
        }
    }

    /// Lets the present one end by itself, which shows that it is not stuck. Returns every tournament's id.
    pub async fn finish(self) -> Vec<String> {
        self.stopping.cancel();
        in_time("a tournament to end", self.running).await.unwrap()
    }
}

async fn run(nodes: Nodes, sessions: Vec<Value>, seed: u64, stopping: CancellationToken) -> Vec<String> {
    let formats = [
        json!({"format": "swiss", "rounds": 3}),
        json!({"format": "arena", "duration_ms": 2_000}),
        json!({"format": "knockout"}),
        json!({"format": "round_robin"}),
    ];
    let mut made = Vec::new();
    while !stopping.is_cancelled() {
        let (mut settings, name) = (formats[made.len() % formats.len()].clone(), format!("cup-{}", made.len()));
        let players: Vec<_> = sessions.iter().map(|session| &session["player"]["id"]).collect();
        let shared = json!({"name": name, "game": "tic_tac_toe", "players": players, "round_gap_ms": 0, "starts_at": "2020-01-01T00:00:00Z"});
        settings.as_object_mut().unwrap().extend(shared.as_object().unwrap().clone());
        let id = loop {
            if let Ok(tournament) = nodes.post_once(ADMIN_TOKEN, "/tournaments", &name, &settings).await {
                break text(&tournament["id"]).to_owned();
            }
        };
        join_all(sessions.iter().map(|session| play(&nodes, session, &id, seed + made.len() as u64))).await;
        made.push(id);
    }
    made
}

/// Until the tournament is over, and so is the player's last game.
async fn play(nodes: &Nodes, session: &Value, id: &str, seed: u64) {
    let (token, mut random) = (text(&session["token"]), StdRng::seed_from_u64(seed));
    loop {
        let is_over = !nodes.get(token, &format!("/tournaments/{id}")).await.unwrap()["ended_at"].is_null();
        let own = nodes.get(token, "/me/matches").await.unwrap();
        let Some(first) = array(&own["items"]).first() else {
            if is_over {
                return;
            }
            sleep(LOOK_AGAIN).await;
            continue;
        };
        let (path, mut state) = (format!("/matches/{}", text(&first["id"])), first.clone());
        while let Some(turn) = state["turn"].as_u64() {
            let mut query = format!("?after={}&wait=1", state["seq"]);
            if state["seats"][turn as usize]["player"]["id"] == session["player"]["id"] {
                let body = json!({"move": array(&state["legal_moves"]).choose(&mut random), "ply": state["ply"]});
                if nodes.post(token, &format!("{path}/moves"), &body).await.is_err() {
                    query.clear();
                }
            }
            state = nodes.get(token, &format!("{path}{query}")).await.unwrap();
        }
    }
}

/// Every broken promise of these tournaments.
pub async fn violations(nodes: &Nodes, ids: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    for id in ids {
        found.extend(check(nodes, id).await.into_iter().map(|fault| format!("tournament {id}: {fault}")));
    }
    found
}

async fn check(nodes: &Nodes, id: &str) -> Vec<String> {
    let read = async |path: String| nodes.get(ADMIN_TOKEN, &path).await.unwrap();
    let tournament = read(format!("/tournaments/{id}")).await;
    let matches = read(format!("/matches?tag={}&limit=200", text(&tournament["name"]))).await["items"].take();
    let mut unpaired: BTreeSet<_> = array(&matches).iter().map(|item| text(&item["id"])).collect();
    let mut faults =
        Vec::from_iter((tournament["status"] != "finished").then(|| format!("it is {}", tournament["status"])));
    for round in 1..=number(&tournament["round"]) {
        for board in array(&read(format!("/tournaments/{id}/rounds/{round}")).await["boards"]) {
            let games: Vec<_> =
                array(&matches).iter().filter(|item| array(&board["match_ids"]).contains(&item["id"])).collect();
            games.iter().for_each(|game| _ = unpaired.remove(text(&game["id"])));
            let points = |game: &&Value| match game["result"]["winner"].as_u64() {
                Some(seat) => {
                    Some(f64::from(game["seats"][seat as usize]["player"]["id"] == board["players"][0]["id"]))
                }
                None => game["result"].is_object().then_some(0.5),
            };
            // An arena's game that outlasts it does not count.
            let is_late = tournament["format"] == "arena" && board["outcome"].is_null();
            let is_played = ["1-0", "0-1", "1/2"].contains(&board["outcome"].as_str().unwrap_or_default());
            if !is_late && (!is_played || games.iter().map(points).sum::<Option<f64>>() != board["score"][0].as_f64()) {
                faults.push(format!("round {round} has {board}, but its matches are {games:?}"));
            }
        }
    }
    for (index, one) in array(&matches).iter().enumerate() {
        let has =
            |game: &Value, player: &Value| array(&game["seats"]).iter().any(|seat| seat["player"]["id"] == *player);
        let overlaps = |other: &&Value| {
            array(&one["seats"]).iter().any(|seat| has(other, &seat["player"]["id"]))
                && text(&one["started_at"]) < other["ended_at"].as_str().unwrap_or("9")
                && text(&other["started_at"]) < one["ended_at"].as_str().unwrap_or("9")
        };
        faults.extend(
            array(&matches)[..index]
                .iter()
                .find(overlaps)
                .map(|other| format!("a player was in {} and {} at once", one["id"], other["id"])),
        );
    }
    faults.into_iter().chain(unpaired.iter().map(|id| format!("match {id} is on no board"))).collect()
}
