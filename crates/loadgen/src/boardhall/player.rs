//! A signed-up player, and the ways in which two of them start a game over HTTP.

use anyhow::{Context, Result};
use reqwest::Url;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::Settings;
use crate::Http;

pub(super) struct Player {
    http: Http,
    pub server: Url,
    pub token: String,
}

impl Player {
    /// Counting from the table's number lets every node create its share of the matches.
    pub async fn sign_up_pair(http: &Http, settings: &Settings, table: usize) -> Result<[Self; 2]> {
        let server = |number: usize| &settings.urls[number % settings.urls.len()];
        Ok([Self::sign_up(http, server(table)).await?, Self::sign_up(http, server(table + 1)).await?])
    }

    async fn sign_up(http: &Http, server: &Url) -> Result<Self> {
        #[derive(Deserialize)]
        struct Session {
            token: String,
        }
        let name = format!("load-{:016x}", rand::random::<u64>());
        let Session { token } = http.post(server, "/api/v1/players", None, &json!({"name": name})).await?;
        Ok(Self { http: http.clone(), server: server.clone(), token })
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.http.get(&self.server, &format!("/api/v1{path}"), &self.token).await
    }

    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Result<T> {
        self.http.post(&self.server, &format!("/api/v1{path}"), Some(&self.token), body).await
    }

    /// Returns the id of a new match, in which this player has the first seat.
    pub async fn create_match(&self, guest: &Self, settings: &Settings) -> Result<String> {
        #[derive(Deserialize)]
        struct Created {
            id: String,
        }
        let Created { id } = self.post("/matches", &settings.new_match()).await?;
        let IgnoredAny = guest.post(&format!("/matches/{id}/join"), &json!({})).await?;
        Ok(id)
    }

    /// As [`Self::create_match`], through the queue.
    pub async fn queue_with(&self, guest: &Self, ticket: &Value) -> Result<String> {
        #[derive(Deserialize)]
        struct Ticket {
            match_id: Option<String>,
        }
        let IgnoredAny = self.post("/queue", ticket).await?;
        let Ticket { match_id } = guest.post("/queue", ticket).await?;
        match_id.context("two players were not paired at once; start the server with `--queue-gap 10000`")
    }
}
