//! A client for `bench/peers/colyseus.js` and `colyseus-durable.js`: a seat reserved over HTTP, then binary frames.
//!
//! A frame is a code byte. A room's message follows it as two MessagePack values, its name and its content.

use anyhow::{Result, bail, ensure};
use boardhall_loadgen::{Http, Socket};
use reqwest::Url;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::try_join;

use crate::table::{GameClient, Moved};

const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;

pub struct Client(Socket);

/// A client of the durable server, where each game has a room, and so a socket, of its own.
pub struct DurableClient {
    room: Client,
    server: Url,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reservation {
    process_id: String,
    room_id: String,
    session_id: String,
}

#[derive(Serialize)]
struct MoveMessage {
    column: u8,
    ply: u8,
}

#[derive(Deserialize)]
struct MovedMessage {
    ply: u8,
    column: u8,
    over: bool,
}

impl Client {
    async fn join(server: &Url, reservation: &Reservation) -> Result<Self> {
        let Reservation { process_id, room_id, session_id } = reservation;
        let mut socket = Socket::open(server, &format!("/{process_id}/{room_id}?sessionId={session_id}"), None).await?;
        let greeting = socket.receive().await?;
        ensure!(greeting.first() == Some(&JOIN_ROOM), "Colyseus refused a seat: {greeting:?}");
        socket.send(vec![JOIN_ROOM]).await?;
        Ok(Self(socket))
    }

    async fn send(&mut self, name: &str, content: &impl Serialize) -> Result<()> {
        let mut frame = Vec::with_capacity(32);
        frame.push(ROOM_DATA);
        rmp_serde::encode::write(&mut frame, name)?;
        rmp_serde::encode::write_named(&mut frame, content)?;
        self.0.send(frame).await
    }

    async fn receive<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        let frame = self.0.receive().await?;
        let Some((&ROOM_DATA, message)) = frame.split_first() else { bail!("Colyseus sent {frame:?}") };
        let mut values = rmp_serde::Deserializer::from_read_ref(message);
        ensure!(<&str>::deserialize(&mut values)? == name, "Colyseus sent {frame:?}");
        Ok(T::deserialize(&mut values)?)
    }
}

impl GameClient for Client {
    async fn connect_pair(http: &Http, server: &Url) -> Result<[Self; 2]> {
        let created: Reservation = http.post(server, "/matchmake/create/connect_four", None, &json!({})).await?;
        let host = Self::join(server, &created).await?;
        let joined = http.post(server, &format!("/matchmake/joinById/{}", created.room_id), None, &json!({})).await?;
        Ok([host, Self::join(server, &joined).await?])
    }

    async fn send_move(&mut self, column: u8, ply: u8) -> Result<()> {
        self.send("move", &MoveMessage { column, ply }).await
    }

    async fn receive_move(&mut self) -> Result<Moved> {
        let MovedMessage { ply, column, over } = self.receive("moved").await?;
        Ok(Moved { ply, column, over })
    }

    fn socket(&mut self) -> &mut Socket {
        &mut self.0
    }
}

impl GameClient for DurableClient {
    async fn connect_pair(http: &Http, server: &Url) -> Result<[Self; 2]> {
        Ok(Client::connect_pair(http, server).await?.map(|room| Self { room, server: server.clone() }))
    }

    async fn send_move(&mut self, column: u8, ply: u8) -> Result<()> {
        self.room.send_move(column, ply).await
    }

    async fn receive_move(&mut self) -> Result<Moved> {
        self.room.receive_move().await
    }

    async fn restart([first, second]: &mut [Self; 2]) -> Result<()> {
        let ask = async |room: &mut Client| {
            room.send("rematch", &()).await?;
            let seat: Reservation = room.receive("rematch").await?;
            room.0.close().await.map(|()| seat)
        };
        let seats = try_join!(ask(&mut first.room), ask(&mut second.room))?;
        // The first to join moves first.
        first.room = Client::join(&first.server, &seats.0).await?;
        second.room = Client::join(&second.server, &seats.1).await?;
        Ok(())
    }

    fn socket(&mut self) -> &mut Socket {
        self.room.socket()
    }
}
