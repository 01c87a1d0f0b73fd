//! A client for `bench/peers/colyseus.js`: a seat reserved over HTTP, then binary frames.
//!
//! A frame is a code byte. A room's message follows it as two MessagePack values, its name and its content.

use anyhow::{Result, bail, ensure};
use boardhall_loadgen::{Http, Socket};
use reqwest::Url;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::table::{GameClient, Moved};

const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;

pub struct Client(Socket);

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
}

impl GameClient for Client {
    async fn connect_pair(http: &Http, server: &Url) -> Result<[Self; 2]> {
        let created: Reservation = http.post(server, "/matchmake/create/connect_four", None, &json!({})).await?;
        let host = Self::join(server, &created).await?;
        let joined = http.post(server, &format!("/matchmake/joinById/{}", created.room_id), None, &json!({})).await?;
        Ok([host, Self::join(server, &joined).await?])
    }

    async fn send_move(&mut self, column: u8, ply: u8) -> Result<()> {
        let mut frame = Vec::with_capacity(32);
        frame.push(ROOM_DATA);
        rmp_serde::encode::write(&mut frame, "move")?;
        rmp_serde::encode::write_named(&mut frame, &MoveMessage { column, ply })?;
        self.0.send(frame).await
    }

    async fn receive_move(&mut self) -> Result<Moved> {
        let frame = self.0.receive().await?;
        let Some((&ROOM_DATA, message)) = frame.split_first() else { bail!("Colyseus sent {frame:?}") };
        let mut values = rmp_serde::Deserializer::from_read_ref(message);
        ensure!(<&str>::deserialize(&mut values)? == "moved", "Colyseus sent {frame:?}");
        let MovedMessage { ply, column, over } = MovedMessage::deserialize(&mut values)?;
        Ok(Moved { ply, column, over })
    }

    fn socket(&mut self) -> &mut Socket {
        &mut self.0
    }
}
