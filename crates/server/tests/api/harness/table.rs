//! A match with both its players seated.

use serde_json::{Value, json};

use super::{Client, Player, number};

/// The shortest game of chess: Black mates.
pub const FOOLS_MATE: [&str; 4] = ["f2f3", "e7e5", "g2g4", "d8h4"];

/// Tic-tac-toe: X takes the top row.
pub const X_WINS: [&str; 5] = ["0,0", "1,0", "0,1", "1,1", "0,2"];

pub struct Table {
    pub id: String,
    /// In seat 0.
    pub alice: Player,
    /// In seat 1.
    pub bob: Player,
}

impl Client {
    /// Signs up Alice and Bob, and starts an unrated match between them.
    pub async fn table(&self, game: &str) -> Table {
        self.table_with(json!({"game": game})).await
    }

    /// As [`Self::table`], with any settings.
    pub async fn table_with(&self, settings: Value) -> Table {
        Table::seat(&self.player("alice").await, &self.player("bob").await, settings).await
    }
}

impl Table {
    /// Starts a match between existing players.
    pub async fn seat(alice: &Player, bob: &Player, settings: Value) -> Self {
        let id = alice.create_match(settings).await;
        bob.join(&id).await.ok();
        Self { id, alice: alice.clone(), bob: bob.clone() }
    }

    /// The match's path, followed by `rest`.
    pub fn path(&self, rest: &str) -> String {
        format!("/matches/{}{rest}", self.id)
    }

    pub fn player_in(&self, seat: i64) -> &Player {
        if seat == 0 { &self.alice } else { &self.bob }
    }

    /// The match as it stands.
    pub async fn state(&self) -> Value {
        self.alice.get(&self.path("")).await.ok()
    }

    /// Asks for the match's review, and returns it once it has ended.
    pub async fn review(&self) -> Value {
        self.alice.post(&self.path("/review"), json!({})).await.ok();
        self.alice.get(&self.path("/review?wait=25")).await.ok()
    }

    /// Has each move played by whoever's turn it is, and returns the match after the last.
    pub async fn play(&self, moves: &[&str]) -> Value {
        let mut state = self.state().await;
        for played in moves {
            state = self.player_in(number(&state["turn"])).play(&self.id, played).await.ok();
        }
        state
    }
}
