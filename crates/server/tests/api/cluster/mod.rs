//! Real processes on one PostgreSQL and NATS. Leases are kept in real time, so these tests wait for them.
//!
//! Most of the API is shown to work through another node by the whole suite's run through a gateway.

mod failover;
mod locality;
mod locks;
mod outages;
mod reach;
mod starting;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::{Database, Nats, Player, Process, Socket, Table, eventually, number};

struct Cluster {
    nodes: Vec<Process>,
    nats: Nats,
    database: Database,
}

impl Cluster {
    /// Oldest first.
    async fn of(size: usize) -> Self {
        let (nats, database) = (Nats::start().await, Database::postgres().await);
        let mut nodes = Vec::new();
        for _ in 0..size {
            nodes.push(node(&database, &nats).await);
        }
        Self { nodes, nats, database }
    }

    /// The node that holds a match in memory, if any does.
    async fn owner(&self, id: &str) -> Option<usize> {
        let sql = format!("SELECT instance::text FROM writers JOIN owners USING (epoch) WHERE match_id = '{id}'");
        let instance = self.database.query(&sql).await.pop()?;
        self.nodes.iter().position(|node| node.log().contains(&format!("joined the cluster node={instance}")))
    }

    /// A game of chess with White's clock running, its owner, and its players on another node.
    async fn timed_game(&self) -> (Table, usize) {
        let table = self.nodes[0].table_with(json!({"game": "chess", "clock": {"initial_ms": CLOCK_MS}})).await;
        table.play(&["e4", "e5"]).await;
        let owner = self.owner(&table.id).await.unwrap();
        let other = &self.nodes[(owner + 1) % self.nodes.len()];
        (Table { alice: table.alice.at(other), bob: table.bob.at(other), id: table.id }, owner)
    }

    /// A game of chess on this node, with White's clock running and each player on the node given.
    async fn timed_game_on(&self, owner: usize, [white, black]: [usize; 2]) -> Table {
        let guest = async |node: usize| self.nodes[node].player(&format!("p{}", rand::random::<u32>())).await;
        let (alice, bob) = (guest(white).await, guest(black).await);
        loop {
            let id = alice.create_match(json!({"game": "chess", "clock": {"initial_ms": CLOCK_MS}})).await;
            if self.owner(&id).await == Some(owner) {
                bob.join(&id).await.ok();
                let table = Table { id, alice, bob };
                table.play(&["e4", "e5"]).await;
                return table;
            }
            alice.abort(&id).await.ok();
        }
    }

    /// The match as a stranger on this node sees it, which shows no seat to be back.
    async fn glance(&self, node: usize, table: &Table) -> Value {
        self.nodes[node].get(&table.path("")).await.ok()
    }

    async fn moved_from(&self, owner: usize, id: &str) {
        eventually("another node to take the match", async || self.owner(id).await.is_some_and(|now| now != owner))
            .await;
    }
}

const CLOCK_MS: i64 = 60_000;

async fn node(database: &Database, nats: &Nats) -> Process {
    Process::on(&database.url(), &["--nats-url", &nats.url()]).await
}

async fn nodes_together(size: usize, database: &Database, nats: &Nats) -> Vec<Process> {
    join_all((0..size).map(|_| node(database, nats))).await
}

async fn watching(player: &Player, id: &str) -> Socket {
    let mut socket = player.socket().await;
    socket.watch(id).await;
    socket
}

/// Reads on to the move that makes `ply`. Any number of snapshots may come first, or stand for it.
async fn hear_ply(socket: &mut Socket, ply: i64) {
    loop {
        let frame = socket.any().await;
        if frame["ply"] == ply || frame["match"]["ply"] == ply {
            return;
        }
    }
}

/// Plays as a client does in an outage: again, with the same ply, until the answer is not `unavailable`.
async fn insist(player: &Player, id: &str, played: &str, ply: usize) -> Value {
    let mut state = None;
    eventually("the move to be taken", async || {
        let reply = player.play_at(id, played, ply).await;
        state = (reply.status != 503).then(|| reply.ok());
        state.is_some()
    })
    .await;
    state.unwrap()
}

fn charged_to_white(state: &Value) -> i64 {
    CLOCK_MS - number(&state["clock"]["remaining_ms"][0])
}
