//! The bare relay's client. It sends frames shaped like Boardhall's, and plays until the board is full.

use anyhow::Result;
use boardhall_loadgen::{Http, Socket};
use reqwest::Url;
use serde::Deserialize;

use crate::table::{COLUMNS, GameClient, Moved, ROWS, random_id};

pub struct Client {
    socket: Socket,
    table: String,
}

#[derive(Deserialize)]
struct Echo {
    r#move: u8,
    ply: u8,
}

impl GameClient for Client {
    async fn connect_pair(_: &Http, server: &Url) -> Result<[Self; 2]> {
        let table = random_id();
        let path = format!("/tables/{table}");
        let sockets = [Socket::open(server, &path, None).await?, Socket::open(server, &path, None).await?];
        Ok(sockets.map(|socket| Self { socket, table: table.clone() }))
    }

    async fn send_move(&mut self, column: u8, ply: u8) -> Result<()> {
        self.socket.send(format!(r#"{{"type":"move","match_id":"{}","move":{column},"ply":{ply}}}"#, self.table)).await
    }

    async fn receive_move(&mut self) -> Result<Moved> {
        let echo: Echo = serde_json::from_slice(&self.socket.receive().await?)?;
        let ply = echo.ply + 1;
        Ok(Moved { ply, column: echo.r#move, over: ply == ROWS * COLUMNS })
    }

    fn socket(&mut self) -> &mut Socket {
        &mut self.socket
    }
}
