//! `kill -9` of the real binary: whatever was acknowledged is still there.

use std::cell::Cell;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::{FOOLS_MATE, Process, Table, array, assert_has, each, eventually, number, text};

/// Two players who move and chat as fast as they can, noting what the server acknowledges.
struct Witness {
    table: Table,
    moves: Vec<String>,
    messages: Vec<String>,
    /// Spreads the witnesses over different games.
    stride: usize,
}

impl Witness {
    async fn seat(server: &Process, index: usize) -> Self {
        let white = server.player(&format!("white {index}")).await;
        let black = server.player(&format!("black {index}")).await;
        let table = Table::seat(&white, &black, json!({"game": "chess"})).await;
        Self { table, moves: Vec::new(), messages: Vec::new(), stride: 2 * index + 7 }
    }

    /// Returns `None` when the server dies, as it must before the turns run out.
    async fn play(&mut self, mut state: Value, turns: &Cell<usize>) -> Option<()> {
        for _ in 0..1000 {
            if state["status"] == "in_progress" {
                let (ply, legal) = (self.moves.len(), array(&state["legal_moves"]));
                let chosen = text(&legal[(ply + 1) * self.stride % legal.len()]).to_owned();
                let mover = self.table.player_in(number(&state["turn"]));
                let body = json!({"move": chosen, "ply": ply});
                state = mover.try_post(&self.table.path("/moves"), body).await?.ok();
                self.moves.push(chosen);
            }
            let message = format!("message {}", self.messages.len());
            let body = json!({"text": message});
            self.table.alice.try_post(&self.table.path("/chat"), body).await?.created();
            self.messages.push(message);
            turns.set(turns.get() + 1);
        }
        Some(())
    }

    /// Compares the notes with what the server now holds, and returns the match.
    async fn check(&mut self) -> Value {
        let state = self.table.state().await;
        let chat = self.table.bob.pages(&self.table.path("/chat?limit=200")).await.concat();
        let unanswered = catch_up(&mut self.moves, each(&state["moves"], "move"))
            + catch_up(&mut self.messages, each(&chat.into(), "text"));
        assert!(unanswered <= 1, "only one command was in flight, but {unanswered} appeared");
        state
    }
}

/// Asserts that nothing acknowledged is missing. Notes what was stored without an answer reaching
/// the client, and says how much that was.
fn catch_up(acknowledged: &mut Vec<String>, stored: Vec<&str>) -> usize {
    let known = acknowledged.len();
    assert_eq!(stored[..known.min(stored.len())], acknowledged[..], "acknowledged, then lost");
    acknowledged.extend(stored[known..].iter().map(ToString::to_string));
    stored.len() - known
}

#[tokio::test]
async fn every_acknowledged_move_and_message_survives_kills_under_load() {
    let mut server = Process::start().await;
    let mut witnesses = join_all((0..12).map(|index| Witness::seat(&server, index))).await;

    for turns_before_kill in [150, 20, 90, 45, 200] {
        let states = join_all(witnesses.iter_mut().map(Witness::check)).await;
        let turns = Cell::new(0);
        let load = witnesses.iter_mut().zip(states).map(|(witness, state)| witness.play(state, &turns));
        let kill = async {
            eventually("the load to build", async || turns.get() >= turns_before_kill).await;
            server.kill().await;
        };

        let (outcomes, ()) = tokio::join!(join_all(load), kill);

        assert!(outcomes.iter().all(Option::is_none), "the kill came after the load");
        server.restart().await;
    }

    for witness in &mut witnesses {
        witness.check().await;
        assert!(witness.moves.len() >= 4, "play did not go on: {:?}", witness.moves);
    }
}

#[tokio::test]
async fn a_game_is_finished_across_a_kill_at_every_move_and_rated_once() {
    let mut server = Process::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true})).await;

    for (ply, played) in FOOLS_MATE.into_iter().enumerate() {
        let mover = [&table.alice, &table.bob][ply % 2];
        mover.socket().await.play(&table.id, played).await.ok();
        server.kill().await;
        server.restart().await;

        assert_eq!(table.state().await["ply"], ply + 1);
        // A client that missed the answer sends the move again.
        assert_eq!(mover.play_at(&table.id, played, ply).await.ok()["ply"], ply + 1);
    }

    let result = json!({"winner": 1, "reason": "checkmate", "rating_changes": [-162, 162]});
    assert_has(&table.state().await["result"], result);
    assert_has(&table.alice.record("chess").await, json!({"rating": 838, "games": 1}));
    assert_has(&table.bob.record("chess").await, json!({"rating": 1162, "games": 1}));
}
