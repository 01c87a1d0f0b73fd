//! What the engine needs from a server.

use std::convert::Infallible;
use std::time::Instant;

use anyhow::Result;

/// The seeded random number generator that picks one table's moves.
pub type MoveRng = rand::rngs::SmallRng;

/// The server under load.
pub trait Target: 'static {
    /// A pair of its players.
    type Table: Table;

    /// Connects two new players and starts their game. Tables are numbered from 0.
    fn seat(&self, number: usize) -> impl Future<Output = Result<Self::Table>>;

    /// How many sockets it opens besides the players'.
    fn other_sockets(&self) -> usize {
        0
    }

    /// Waits for anything else that must connect after the tables and before the load starts.
    fn wait_until_ready(&self) -> impl Future<Output = Result<()>> {
        self.settle()
    }

    /// The name of [`Target::wait_until_ready`] in 0.1.0, which an implementation may still override.
    #[doc(hidden)]
    fn settle(&self) -> impl Future<Output = Result<()>> {
        async { Ok(()) }
    }
}

/// Two players who play one game after another, with a socket each. Any refusal, or event out of order, is an error.
pub trait Table {
    /// Plays a random legal move, and waits until both seats have seen it.
    /// Returns the time at which the opponent saw it, or `None` if the game ended first, as on time.
    fn play(&mut self, rng: &mut MoveRng) -> impl Future<Output = Result<Option<Instant>>>;

    /// Whether the game has ended.
    fn is_over(&self) -> bool;

    /// Starts another game between the same players.
    fn restart(&mut self) -> impl Future<Output = Result<()>>;

    /// Reads both sockets and replies to their pings, until the future is dropped.
    fn idle(&mut self) -> impl Future<Output = Result<Infallible>>;

    /// Closes both sockets with a close frame.
    fn leave(&mut self) -> impl Future<Output = Result<()>>;
}
