//! A Connect Four table, over any other server's protocol.

use std::convert::Infallible;
use std::marker::PhantomData;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use boardhall_loadgen::{Http, MoveRng, Socket, Table, Target};
use rand::seq::IteratorRandom;
use reqwest::Url;
use tokio::try_join;

pub const COLUMNS: u8 = 7;
pub const ROWS: u8 = 6;

/// A move, as the server announced it.
#[derive(Debug)]
pub struct Moved {
    /// The number of moves made, this one included.
    pub ply: u8,
    pub column: u8,
    pub over: bool,
}

/// One player's connection to a server that Boardhall is compared with.
pub trait GameClient: Sized + 'static {
    /// Connects both players of a new game, and returns them in the order of play.
    async fn connect_pair(http: &Http, server: &Url) -> Result<[Self; 2]>;

    /// Sends a move, having seen `ply` of them.
    async fn send_move(&mut self, column: u8, ply: u8) -> Result<()>;

    /// Returns the next move, replying to pings on the way. A refusal is an error.
    async fn receive_move(&mut self) -> Result<Moved>;

    /// Starts another game, if the server needs the clients to ask for one.
    async fn restart(_clients: &mut [Self; 2]) -> Result<()> {
        Ok(())
    }

    fn socket(&mut self) -> &mut Socket;
}

/// A server that is reached through clients of type `C`.
pub struct RivalTarget<C> {
    http: Http,
    server: Url,
    protocol: PhantomData<C>,
}

pub struct PlayerPair<C> {
    clients: [C; 2],
    heights: [u8; COLUMNS as usize],
    over: bool,
}

/// Returns an id that no earlier run has used, as long as a UUID.
pub fn random_id() -> String {
    format!("{:036x}", rand::random::<u128>())
}

impl<C> RivalTarget<C> {
    pub fn new(server: Url) -> Result<Self> {
        Ok(Self { http: Http::new()?, server, protocol: PhantomData })
    }
}

impl<C: GameClient> Target for RivalTarget<C> {
    type Table = PlayerPair<C>;

    async fn seat(&self, _number: usize) -> Result<PlayerPair<C>> {
        Ok(PlayerPair {
            clients: C::connect_pair(&self.http, &self.server).await?,
            heights: Default::default(),
            over: false,
        })
    }
}

impl<C: GameClient> Table for PlayerPair<C> {
    async fn play(&mut self, rng: &mut MoveRng) -> Result<Option<Instant>> {
        let ply: u8 = self.heights.iter().sum();
        let open = (0..COLUMNS).zip(&mut self.heights).filter(|(_, height)| **height < ROWS);
        let (column, height) = open.choose(rng).context("the board is full, but the game goes on")?;
        *height += 1;
        let [first, second] = &mut self.clients;
        let (mover, opponent) = if ply.is_multiple_of(2) { (first, second) } else { (second, first) };
        mover.send_move(column, ply).await?;

        let receive = async |client: &mut C| {
            let moved = client.receive_move().await?;
            ensure!(
                (moved.ply, moved.column) == (ply + 1, column),
                "sent {column} after ply {ply}, but heard {moved:?}"
            );
            Ok((Instant::now(), moved.over))
        };
        let ((seen, over), _) = try_join!(receive(opponent), receive(mover))?;
        self.over = over;
        Ok(Some(seen))
    }

    fn is_over(&self) -> bool {
        self.over
    }

    async fn restart(&mut self) -> Result<()> {
        (self.heights, self.over) = Default::default();
        C::restart(&mut self.clients).await
    }

    async fn idle(&mut self) -> Result<Infallible> {
        let [first, second] = &mut self.clients;
        let moved = tokio::select! {
            moved = first.receive_move() => moved?,
            moved = second.receive_move() => moved?,
        };
        bail!("heard {moved:?}, which nobody sent")
    }

    async fn leave(&mut self) -> Result<()> {
        let [first, second] = &mut self.clients;
        try_join!(first.socket().close(), second.socket().close()).map(drop)
    }
}
