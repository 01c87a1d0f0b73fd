//! This node's connection to one other: a session for as long as the pipe is whole and heartbeats arrive.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_nats::connection::State as Connection;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::network::{Network, USUAL_SILENCE};
use super::pipe::{Arrival, Pipe};
use super::protocol::{Header, VERSION, subject};
use super::session::Session;
use crate::store::NodeId;

const HEARTBEAT: Duration = Duration::from_millis(150);
const LONGEST_SILENCE: Duration = Duration::from_secs(2);
/// Well under the smallest limit that a NATS server is likely to have.
const LARGEST_MESSAGE: usize = 256 * 1024;

pub struct Link {
    pub node: NodeId,
    pub closed: CancellationToken,
    state: Mutex<State>,
    has_notes: Arc<Notify>,
}

struct State {
    pipe: Pipe,
    session: Option<Arc<Session>>,
    /// Liveness is judged in real time, like leases.
    heard_at: Instant,
    /// When it last said that it had its database.
    well_at: Instant,
    last_news: u64,
    /// This node's last news from before the two knew each other.
    news_from: u64,
}

impl Link {
    pub fn new(node: NodeId, closed: CancellationToken, news_from: u64) -> Self {
        let now = Instant::now();
        let state =
            State { pipe: Pipe::default(), session: None, heard_at: now, well_at: now, last_news: 0, news_from };
        Self { node, closed, state: Mutex::new(state), has_notes: Arc::default() }
    }

    pub fn session(&self) -> Option<Arc<Session>> {
        self.state.lock().session.clone()
    }

    pub fn heard_at(&self) -> Instant {
        self.state.lock().heard_at
    }

    pub fn is_quiet(&self) -> bool {
        self.heard_at().elapsed() > USUAL_SILENCE
    }

    pub fn well_at(&self) -> Instant {
        self.state.lock().well_at
    }

    pub fn is_fresh_news(&self, number: u64) -> bool {
        let mut state = self.state.lock();
        let is_fresh = number > state.last_news;
        state.last_news = state.last_news.max(number);
        is_fresh
    }

    /// Answers the session that the message belongs to, and the lines that it completes.
    pub fn receive(&self, header: &Header, bytes: &[u8], network: &Network) -> Option<(Arc<Session>, Vec<u8>)> {
        let mut state = self.state.lock();
        let (is_new, lines) = match state.pipe.receive(header, bytes) {
            Arrival::Lines { is_new, lines } => (is_new, lines),
            Arrival::Stale => return None,
            Arrival::Broken => {
                self.lose(&mut state, network);
                return None;
            }
        };
        if is_new {
            self.lose(&mut state, network);
        }
        state.heard_at = Instant::now();
        if header.is_well {
            state.well_at = state.heard_at;
        }
        let news_from = state.news_from;
        let session = state.session.get_or_insert_with(|| {
            tracing::info!(node = %self.node, "in touch with a node");
            let session = Session::new(self.has_notes.clone());
            network.repeat_news(&session, news_from);
            network.needs_repair.notify_one();
            self.has_notes.notify_one();
            session
        });
        Some((session.clone(), lines))
    }

    pub fn break_off(&self, network: &Network) {
        let mut state = self.state.lock();
        state.pipe.break_off();
        self.lose(&mut state, network);
    }

    fn lose(&self, state: &mut State, network: &Network) {
        if let Some(session) = state.session.take() {
            if network.roll().iter().any(|node| node.id == self.node) {
                tracing::warn!(node = %self.node, "lost touch with a node");
            }
            session.end();
        }
    }

    /// Apart from sending, which NATS can hold up.
    pub fn check_silence(&self, network: &Network) {
        if self.session().is_some() && self.heard_at().elapsed() > LONGEST_SILENCE {
            self.break_off(network);
        }
    }

    pub async fn keep_sending(self: Arc<Self>, network: Arc<Network>) {
        loop {
            self.flush(&network).await;
            let _ = timeout(HEARTBEAT, self.has_notes.notified()).await;
        }
    }

    /// Sends what has gathered, or else a heartbeat.
    async fn flush(&self, network: &Network) {
        let mut bytes = Vec::new();
        let (session, mut offset) = {
            let mut state = self.state.lock();
            match state.session.as_ref().map(|session| session.take_unsent()) {
                Some(Some(notes)) => {
                    for note in notes {
                        serde_json::to_writer(&mut bytes, &note).expect("notes are plain data");
                        bytes.push(b'\n');
                    }
                }
                Some(None) => {
                    state.pipe.break_off();
                    self.lose(&mut state, network);
                }
                None => {}
            }
            state.pipe.send(bytes.len())
        };
        // What is dropped here shows as a gap at the other end. Kept, it would arrive long after its caller gave up.
        if network.client.connection_state() != Connection::Connected {
            return;
        }
        let is_well = network.store.holds_lease();
        for piece in bytes.chunks(LARGEST_MESSAGE).chain(bytes.is_empty().then_some(&[][..])) {
            let header = Header { version: VERSION, from: network.lease.node, session, offset, is_well };
            let message = [crate::wire::json(&header).as_bytes(), b"\n", piece].concat();
            let _ = network.client.publish(subject(self.node), message.into()).await;
            offset += piece.len() as u64;
        }
    }
}
