//! What the engine needs from a server.

use std::convert::Infallible;
use std::time::Instant;

use anyhow::Result;

/// A table's own seeded source of moves.
pub type Dice = rand::rngs::SmallRng;

/// A server that seats pairs of players.
pub trait Venue: 'static {
    /// A pair of its players.
    type Table: Table;

    /// Connects two new players and starts their game. Tables are numbered from 0.
    fn seat(&self, number: usize) -> impl Future<Output = Result<Self::Table>>;

    /// How many sockets it opens besides the players'.
    fn other_sockets(&self) -> usize {
        0
    }

    /// Finishes what must happen between seating the tables and loading them.
    fn settle(&self) -> impl Future<Output = Result<()>> {
        async { Ok(()) }
    }
}

/// Two seats, with a socket each. Any refusal, or event out of order, is an error.
pub trait Table {
    /// Plays a random legal move, and waits until both seats have seen it.
    /// Returns when the opponent saw it, or `None` if the game ended first, as on time.
    fn play(&mut self, dice: &mut Dice) -> impl Future<Output = Result<Option<Instant>>>;

    /// Whether the game has ended.
    fn is_over(&self) -> bool;

    /// Starts another game between the same players.
    fn restart(&mut self) -> impl Future<Output = Result<()>>;

    /// Reads both sockets and answers their pings, until the future is dropped.
    fn idle(&mut self) -> impl Future<Output = Result<Infallible>>;

    /// Closes both sockets politely.
    fn leave(&mut self) -> impl Future<Output = Result<()>>;
}
