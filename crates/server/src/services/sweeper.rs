//! Opens a room for each match whose time is nearly up, so that it ends without being asked.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::Notify;
use tokio::time::sleep;

use crate::domain::{Command, PlayerId, Result};
use crate::rooms::{LOOK_AHEAD, RoomRegistry, Rooms};
use crate::store::Store;
use crate::support::TimeSource;

const SWEEP_EVERY: Duration = Duration::from_secs(30);
const OPENED_AT_A_TIME: usize = 64;

pub struct Sweeper {
    store: Store,
    rooms: Rooms,
    registry: Arc<RoomRegistry>,
    time: Arc<TimeSource>,
    /// Told of each ban and deletion.
    pub departures: Arc<Notify>,
}

impl Sweeper {
    pub fn new(store: Store, rooms: Rooms, registry: Arc<RoomRegistry>, time: Arc<TimeSource>) -> Self {
        Self { store, rooms, registry, time, departures: Arc::default() }
    }

    pub async fn run(self: Arc<Self>) {
        loop {
            self.sweep().await;
            sleep(SWEEP_EVERY).await;
        }
    }

    /// Tells the rooms that play time has stopped, or catches up now that it goes on.
    pub async fn follow_play_time(&self) {
        self.registry.follow_play_time().await;
        if !self.time.read().status.is_stopped {
            self.sweep().await;
        }
    }

    /// Returns whether every room opened. What fails is found again by the next sweep.
    pub async fn sweep(&self) -> bool {
        let Ok(due) = self.store.due_matches(self.time.now(), LOOK_AHEAD.as_millis() as i64).await else {
            return false;
        };
        let opened: Vec<_> =
            stream::iter(due).map(|id| self.rooms.load(id)).buffer_unordered(OPENED_AT_A_TIME).collect().await;
        // A crash may have come between a ban and its forfeits, or a join may have raced it.
        let _ = self.withdraw(None).await;
        opened.iter().all(Result::is_ok)
    }

    /// Ends the unfinished matches of a player who is banned or deleted; with `None`, of all such.
    pub async fn withdraw(&self, player: Option<PlayerId>) -> Result<()> {
        if player.is_some() {
            self.departures.notify_one();
        }
        let seats = self.store.seats_of_departed(player).await?;
        let commands = stream::iter(seats)
            .map(|(id, player, departure)| self.rooms.command(id, Command::Withdraw(player, departure)));
        let outcomes: Vec<_> = commands.buffer_unordered(OPENED_AT_A_TIME).map(|view| view.map(drop)).collect().await;
        outcomes.into_iter().collect::<Result<()>>()?;
        // Last, since a game that is resigned here is rated.
        self.store.erase_ratings_of_deleted(player).await
    }
}
