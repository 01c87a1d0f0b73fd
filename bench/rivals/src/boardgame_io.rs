//! A client for `bench/peers/boardgame-io.js`: Socket.IO events, over a WebSocket from the start.
//!
//! Syncing to an unknown match creates it. That is boardgame.io's cheapest way to a new game, as it
//! needs no lobby requests and no credentials.

use anyhow::{Context, Result, ensure};
use boardhall_loadgen::{Http, Socket};
use reqwest::Url;
use serde::Deserialize;
use serde::de::IgnoredAny;
use tokio::try_join;

use crate::table::{GameClient, Moved, random_id};

const OPEN: &str = "0";
const PING: &str = "2";
const PONG: &str = "3";
const CONNECT: &str = "40/connect-four,";
const EVENT: &str = "42/connect-four,";

pub struct Client {
    socket: Socket,
    player: u8,
    match_id: String,
}

#[derive(Deserialize)]
struct State {
    #[serde(rename = "G")]
    game: Game,
    ctx: Progress,
    #[serde(rename = "_stateID")]
    ply: u8,
}

#[derive(Deserialize)]
struct Game {
    #[serde(rename = "lastColumn")]
    last_column: u8,
}

#[derive(Deserialize)]
struct Progress {
    gameover: Option<IgnoredAny>,
}

impl Client {
    async fn connect(server: &Url, player: u8) -> Result<Self> {
        let mut socket = Socket::open(server, "/socket.io/?EIO=4&transport=websocket", None).await?;
        let opened = socket.receive().await?;
        ensure!(opened.starts_with(OPEN.as_bytes()), "Socket.IO did not open: {opened:?}");
        socket.send(CONNECT).await?;
        let connected = socket.receive().await?;
        ensure!(connected.starts_with(CONNECT.as_bytes()), "Socket.IO did not connect: {connected:?}");
        Ok(Self { socket, player, match_id: String::new() })
    }

    async fn sync(&mut self, match_id: &str) -> Result<()> {
        match_id.clone_into(&mut self.match_id);
        self.socket.send(format!(r#"{EVENT}["sync","{match_id}","{}",null,2]"#, self.player)).await?;
        self.read_event(r#"["sync","#, |_| Ok(())).await
    }

    /// Reads the next event that starts with `prefix`, skipping `matchData` events, which say who is connected.
    async fn read_event<T>(&mut self, prefix: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
        loop {
            let frame = self.socket.receive().await?;
            let text = str::from_utf8(&frame)?;
            if text == PING {
                self.socket.send(PONG).await?;
                continue;
            }
            let event = text.strip_prefix(EVENT).with_context(|| format!("boardgame.io sent {text}"))?;
            if event.starts_with(prefix) {
                return read(event);
            }
            ensure!(event.starts_with(r#"["matchData","#), "boardgame.io sent {text}");
        }
    }
}

impl GameClient for Client {
    async fn connect_pair(_: &Http, server: &Url) -> Result<[Self; 2]> {
        let mut clients = [Self::connect(server, 0).await?, Self::connect(server, 1).await?];
        Self::restart(&mut clients).await?;
        Ok(clients)
    }

    async fn send_move(&mut self, column: u8, ply: u8) -> Result<()> {
        let Self { socket, player, match_id } = self;
        let action =
            format!(r#"{{"type":"MAKE_MOVE","payload":{{"type":"drop","args":[{column}],"playerID":"{player}"}}}}"#);
        socket.send(format!(r#"{EVENT}["update",{action},{ply},"{match_id}","{player}"]"#)).await
    }

    async fn receive_move(&mut self) -> Result<Moved> {
        self.read_event(r#"["update","#, |event| {
            let (_name, _match_id, state, _log): (&str, &str, State, IgnoredAny) = serde_json::from_str(event)?;
            Ok(Moved { ply: state.ply, column: state.game.last_column, over: state.ctx.gameover.is_some() })
        })
        .await
    }

    async fn restart([first, second]: &mut [Self; 2]) -> Result<()> {
        let match_id = random_id();
        try_join!(first.sync(&match_id), second.sync(&match_id)).map(drop)
    }

    fn socket(&mut self) -> &mut Socket {
        &mut self.socket
    }
}
