//! A tournament with its players entered.

use serde_json::{Value, json};

use super::{Client, Player, Reply, Table, X_WINS, array, eventually, text};

pub struct Tournament {
    pub id: String,
    pub admin: Client,
    /// Named p0, p1 and so on, in order of entry.
    pub players: Vec<Player>,
}

impl Client {
    /// Of tic-tac-toe, with no gap between rounds, unless `settings` says otherwise.
    pub async fn tournament(&self, entrants: usize, mut settings: Value) -> Tournament {
        let mut players = Vec::new();
        for number in 0..entrants {
            players.push(self.player(&format!("p{number}")).await);
        }
        let ids: Vec<_> = players.iter().map(|player| &player.id).collect();
        for (field, usual) in [
            ("name", json!("Cup")),
            ("game", json!("tic_tac_toe")),
            ("round_gap_ms", json!(0)),
            ("players", json!(ids)),
        ] {
            settings.as_object_mut().unwrap().entry(field).or_insert(usual);
        }
        let id = text(&self.admin().post("/tournaments", settings).await.created()["id"]).to_owned();
        Tournament { id, admin: self.admin(), players }
    }
}

impl Tournament {
    pub fn path(&self, rest: &str) -> String {
        format!("/tournaments/{}{rest}", self.id)
    }

    pub async fn state(&self) -> Value {
        self.admin.get(&self.path("")).await.ok()
    }

    /// An organiser's command that has no body.
    pub async fn order(&self, command: &str) -> Reply {
        self.admin.post_bytes(&self.path(command), "").await
    }

    /// The tournament, once this field has this value.
    pub async fn reach(&self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        eventually(&format!("{field} to be {value}"), async || self.state().await[field] == value).await;
        self.state().await
    }

    pub async fn round(&self, number: usize) -> Value {
        self.admin.get(&self.path(&format!("/rounds/{number}"))).await.ok()
    }

    /// Such as "p0-p2".
    pub async fn pairings(&self, round: usize) -> Vec<String> {
        let name = |board: &Value, seat: usize| text(&board["players"][seat]["name"]).to_owned();
        array(&self.round(round).await["boards"])
            .iter()
            .map(|board| format!("{}-{}", name(board, 0), name(board, 1)))
            .collect()
    }

    pub async fn standings(&self) -> Vec<Value> {
        self.admin.pages(&self.path("/standings?limit=3")).await.concat()
    }

    /// Such as "p0 1.5", best first.
    pub async fn scores(&self) -> Vec<String> {
        self.standings()
            .await
            .iter()
            .map(|line| format!("{} {}", text(&line["player"]["name"]), line["points"].as_f64().unwrap()))
            .collect()
    }

    pub async fn line(&self, player: usize) -> Value {
        self.admin.get(&self.path(&format!("/standings?player={}", self.players[player].id))).await.ok()["items"][0]
            .take()
    }

    pub async fn enter(&self, round: usize, board: usize, outcome: &str) -> Reply {
        self.admin.put(&self.path(&format!("/rounds/{round}/boards/{board}")), json!({"outcome": outcome})).await
    }

    /// This player's game, once they have one.
    pub async fn table_of(&self, player: usize) -> Table {
        let mut state = Value::Null;
        eventually("a game", async || {
            state = self.players[player].get("/me/matches").await.ok()["items"].get(0).cloned().unwrap_or_default();
            !state.is_null()
        })
        .await;
        let seated =
            |seat: usize| self.players.iter().find(|it| state["seats"][seat]["player"]["id"] == it.id).unwrap().clone();
        Table { id: text(&state["id"]).to_owned(), alice: seated(0), bob: seated(1) }
    }

    /// Has this player win their next game of tic-tac-toe.
    pub async fn win(&self, player: usize) -> Table {
        let table = self.table_of(player).await;
        let is_first = table.alice.id == self.players[player].id;
        table.play(if is_first { &X_WINS } else { &["2,2", "0,0", "1,0", "0,1", "1,1", "0,2"] }).await;
        table
    }
}
