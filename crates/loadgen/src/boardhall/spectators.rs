//! Spectators of the first table.
//!
//! They have a thread of their own, at a low priority. On the players' thread, the time taken to read
//! thousands of copies of a move would count as the server's latency.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{future, thread};

use anyhow::{Error, Result, anyhow};
use reqwest::Url;
use tokio::runtime;
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::task::JoinSet;

use super::MatchView;
use super::settings::{Restart, Settings, Transport};
use super::watcher::Watcher;
use crate::engine::with_timeout;
use crate::process::lower_thread_priority;

const CONCURRENT_CONNECTS: usize = 64;

/// How far the first table's players have got. Spectators are woken only for a new match, and at the end.
#[derive(Clone, Default)]
pub(super) struct MatchProgress {
    pub id: String,
    pub seq: Option<u64>,
    /// The run has ended, so `seq` is the last event to wait for.
    pub is_final: bool,
}

/// The spectators leave when this is dropped.
pub(super) struct Spectators {
    shared: Arc<Shared>,
    failure: oneshot::Receiver<Error>,
}

/// What every spectator's task shares.
struct Shared {
    settings: Settings,
    progress: watch::Receiver<MatchProgress>,
    connect_permits: Semaphore,
    watching: watch::Sender<u32>,
    events: AtomicU64,
}

impl Spectators {
    /// Starts the spectators, spread over the servers.
    pub fn spawn(settings: Settings, progress: watch::Receiver<MatchProgress>) -> Self {
        let connect_permits = Semaphore::new(CONCURRENT_CONNECTS);
        let shared = Arc::new(Shared {
            settings,
            progress,
            connect_permits,
            watching: watch::Sender::new(0),
            events: AtomicU64::new(0),
        });
        let (mut failure_sender, failure) = oneshot::channel();
        let spectators = Self { shared: shared.clone(), failure };
        thread::spawn(move || {
            let servers = shared.settings.urls.clone().into_iter().cycle().take(shared.settings.spectators as usize);
            if let Err(error) = shared.run(servers, failure_sender.closed()) {
                // If nobody is listening, the run is over and its report still holds.
                let _ = failure_sender.send(error.context("a spectator"));
            }
        });
        spectators
    }

    /// Returns the number of spectators watching, which falls again as each catches up at the end.
    pub fn watching(&self) -> watch::Receiver<u32> {
        self.shared.watching.subscribe()
    }

    pub fn events(&self) -> u64 {
        self.shared.events.load(Ordering::Relaxed)
    }

    pub async fn failure(&mut self) -> Error {
        (&mut self.failure).await.unwrap_or_else(|_| anyhow!("the spectators' thread stopped"))
    }
}

impl Shared {
    fn run(self: Arc<Self>, servers: impl Iterator<Item = Url>, stopped: impl Future<Output = ()>) -> Result<()> {
        lower_thread_priority()?;
        runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let mut spectators: JoinSet<_> = servers.map(|server| self.clone().spectate(server)).collect();
            tokio::select! {
                () = stopped => Ok(()),
                Some(ended) = spectators.join_next() => match ended?? {},
            }
        })
    }

    async fn spectate(self: Arc<Self>, server: Url) -> Result<Infallible> {
        let mut progress = self.progress.clone();
        let id = next_match(&mut progress).await.id;
        let permit = self.connect_permits.acquire().await?;
        let mut watcher = with_timeout("connecting", Watcher::connect(&server, None, self.settings.transport)).await?;
        with_timeout("watching", watcher.watch(&id)).await?;
        drop(permit);
        self.watching.send_modify(|count| *count += 1);
        let is_carried = self.settings.transport == Transport::Lean && self.settings.restart == Restart::Rematch;
        let last = loop {
            tokio::select! {
                read = watcher.read() => read?,
                next = next_match(&mut progress) => {
                    if next.id != watcher.view.id && !is_carried {
                        with_timeout("watching", watcher.watch(&next.id)).await?;
                    }
                    if next.is_final {
                        break next;
                    }
                }
            }
        };
        // Ids rise with time, and a spectator may be carried into a rematch that the players never began.
        let has_caught_up = |view: &MatchView| (&view.id, view.seq) >= (&last.id, last.seq);
        with_timeout("waiting for the players' last move", watcher.read_until(has_caught_up)).await?;
        self.events.fetch_add(watcher.view.events, Ordering::Relaxed);
        self.watching.send_modify(|count| *count -= 1);
        future::pending().await
    }
}

/// Never finishes once the players have gone: their own error or report ends the run.
async fn next_match(progress: &mut watch::Receiver<MatchProgress>) -> MatchProgress {
    if progress.changed().await.is_err() {
        return future::pending().await;
    }
    progress.borrow_and_update().clone()
}
