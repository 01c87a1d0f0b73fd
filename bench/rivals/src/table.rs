//! A Connect Four table, over any rival's protocol.

use std::convert::Infallible;
use std::marker::PhantomData;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use boardhall_loadgen::{Dice, Http, Socket, Table, Venue};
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

/// One player's end of a rival's protocol.
pub trait Seat: Sized + 'static {
    /// Both players of a new game, in the order of play.
    async fn pair(http: &Http, server: &Url) -> Result<[Self; 2]>;

    /// Asks for a move, having seen `ply` of them.
    async fn drop_disc(&mut self, column: u8, ply: u8) -> Result<()>;

    /// The next move. Pings are answered on the way, and a refusal is an error.
    async fn hear(&mut self) -> Result<Moved>;

    /// Whatever a new game needs from the clients.
    async fn restart(_seats: &mut [Self; 2]) -> Result<()> {
        Ok(())
    }

    fn socket(&mut self) -> &mut Socket;
}

pub struct Rival<S> {
    http: Http,
    server: Url,
    protocol: PhantomData<S>,
}

pub struct Pair<S> {
    seats: [S; 2],
    heights: [u8; COLUMNS as usize],
    over: bool,
}

/// A name that no earlier run has used, as long as a UUID.
pub fn fresh_id() -> String {
    format!("{:036x}", rand::random::<u128>())
}

impl<S> Rival<S> {
    pub fn at(server: Url) -> Result<Self> {
        Ok(Self { http: Http::new()?, server, protocol: PhantomData })
    }
}

impl<S: Seat> Venue for Rival<S> {
    type Table = Pair<S>;

    async fn seat(&self, _number: usize) -> Result<Pair<S>> {
        Ok(Pair { seats: S::pair(&self.http, &self.server).await?, heights: Default::default(), over: false })
    }
}

impl<S: Seat> Table for Pair<S> {
    async fn play(&mut self, dice: &mut Dice) -> Result<Option<Instant>> {
        let ply: u8 = self.heights.iter().sum();
        let open = (0..COLUMNS).zip(&mut self.heights).filter(|(_, height)| **height < ROWS);
        let (column, height) = open.choose(dice).context("the board is full, but the game goes on")?;
        *height += 1;
        let [first, second] = &mut self.seats;
        let (mover, opponent) = if ply.is_multiple_of(2) { (first, second) } else { (second, first) };
        mover.drop_disc(column, ply).await?;

        let hear = async |seat: &mut S| {
            let moved = seat.hear().await?;
            ensure!(
                (moved.ply, moved.column) == (ply + 1, column),
                "sent {column} after ply {ply}, but heard {moved:?}"
            );
            Ok((Instant::now(), moved.over))
        };
        let ((seen, over), _) = try_join!(hear(opponent), hear(mover))?;
        self.over = over;
        Ok(Some(seen))
    }

    fn is_over(&self) -> bool {
        self.over
    }

    async fn restart(&mut self) -> Result<()> {
        (self.heights, self.over) = Default::default();
        S::restart(&mut self.seats).await
    }

    async fn idle(&mut self) -> Result<Infallible> {
        let [first, second] = &mut self.seats;
        let moved = tokio::select! {
            moved = first.hear() => moved?,
            moved = second.hear() => moved?,
        };
        bail!("heard {moved:?}, which nobody sent")
    }

    async fn leave(&mut self) -> Result<()> {
        let [first, second] = &mut self.seats;
        try_join!(first.socket().close(), second.socket().close()).map(drop)
    }
}
