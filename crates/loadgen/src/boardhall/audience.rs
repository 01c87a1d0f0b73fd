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

use super::watcher::Watcher;
use crate::engine::patiently;
use crate::process::lower_thread_priority;

const ARRIVING_AT_ONCE: usize = 64;

/// How far the first table's players have got. Spectators are woken only for a new match, and at the end.
#[derive(Clone, Default)]
pub(super) struct Featured {
    pub id: String,
    pub seq: Option<u64>,
    pub is_final: bool,
}

/// The spectators leave when this is dropped.
pub(super) struct Audience {
    stands: Arc<Stands>,
    failure: oneshot::Receiver<Error>,
}

struct Stands {
    featured: watch::Receiver<Featured>,
    door: Semaphore,
    arrivals: watch::Sender<u32>,
    events: AtomicU64,
}

impl Audience {
    pub fn gather(servers: Vec<Url>, size: u32, featured: watch::Receiver<Featured>) -> Self {
        let door = Semaphore::new(ARRIVING_AT_ONCE);
        let stands = Arc::new(Stands { featured, door, arrivals: watch::Sender::new(0), events: AtomicU64::new(0) });
        let (mut alarm, failure) = oneshot::channel();
        let audience = Self { stands: stands.clone(), failure };
        thread::spawn(move || {
            let servers = servers.into_iter().cycle().take(size as usize);
            if let Err(error) = stands.fill(servers, alarm.closed()) {
                // If nobody is listening, the run is over and its report stands.
                let _ = alarm.send(error.context("a spectator"));
            }
        });
        audience
    }

    /// Counts spectators in, and out again as they catch up at the end.
    pub fn arrivals(&self) -> watch::Receiver<u32> {
        self.stands.arrivals.subscribe()
    }

    pub fn events(&self) -> u64 {
        self.stands.events.load(Ordering::Relaxed)
    }

    pub async fn failure(&mut self) -> Error {
        (&mut self.failure).await.unwrap_or_else(|_| anyhow!("the spectators' thread stopped"))
    }
}

impl Stands {
    fn fill(self: Arc<Self>, servers: impl Iterator<Item = Url>, closing: impl Future<Output = ()>) -> Result<()> {
        lower_thread_priority()?;
        runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let mut spectators: JoinSet<_> = servers.map(|server| self.clone().spectate(server)).collect();
            tokio::select! {
                () = closing => Ok(()),
                Some(ended) = spectators.join_next() => match ended?? {},
            }
        })
    }

    async fn spectate(self: Arc<Self>, server: Url) -> Result<Infallible> {
        let mut featured = self.featured.clone();
        let id = next_match(&mut featured).await.id;
        let admission = self.door.acquire().await?;
        let mut watcher = patiently("connecting", Watcher::connect(&server, None)).await?;
        patiently("watching", watcher.watch(&id)).await?;
        drop(admission);
        self.arrivals.send_modify(|arrived| *arrived += 1);
        let last = loop {
            tokio::select! {
                read = watcher.read() => read?,
                next = next_match(&mut featured) => {
                    if next.id != watcher.view.id {
                        patiently("watching", watcher.watch(&next.id)).await?;
                    }
                    if next.is_final {
                        break next.seq;
                    }
                }
            }
        };
        patiently("waiting for the players' last move", watcher.read_until(|view| view.seq >= last)).await?;
        self.events.fetch_add(watcher.view.events, Ordering::Relaxed);
        self.arrivals.send_modify(|arrived| *arrived -= 1);
        future::pending().await
    }
}

/// Never finishes once the players have gone: their own error or report ends the run.
async fn next_match(featured: &mut watch::Receiver<Featured>) -> Featured {
    if featured.changed().await.is_err() {
        return future::pending().await;
    }
    featured.borrow_and_update().clone()
}
