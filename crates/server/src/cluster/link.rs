//! This node's connection to one other: a session for as long as the stream is whole and heartbeats arrive.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::node::LocalNode;
use super::protocol::{Header, PROTOCOL_VERSION, subject};
use super::session::PeerSession;
use super::stream::{Arrival, MessageStream};
use crate::store::{Node, NodeId};
use crate::wire::to_json;

/// A node that has been quiet for longer is not waited for.
const SUSPECT_AFTER: Duration = Duration::from_millis(600);
/// An echo takes a heartbeat each way.
const UNECHOED_FOR: Duration = Duration::from_millis(750);
const HEARTBEAT: Duration = Duration::from_millis(150);
const LONGEST_SILENCE: Duration = Duration::from_secs(2);
/// A node whose reads have been in trouble for longer says that it is without its database.
const LONGEST_READ_TROUBLE: Duration = Duration::from_millis(150);
/// Or less, if NATS says so.
const LARGEST_MESSAGE: usize = 256 * 1024;
const LARGEST_HEADER: usize = 256;

pub struct Link {
    pub node: NodeId,
    pub name: Arc<str>,
    pub closed: CancellationToken,
    made_at: Instant,
    local: Arc<LocalNode>,
    state: Mutex<LinkState>,
    has_unsent: Arc<Notify>,
}

struct LinkState {
    stream: MessageStream,
    session: Option<Arc<PeerSession>>,
    /// Liveness is judged in real time, like leases.
    heard_at: Instant,
    /// When it last said that it had its database.
    had_database_at: Instant,
    /// The last stamp that came from it.
    stamp: Option<u64>,
    /// Up to when all that it had to say has been handled.
    caught_up_to: Option<Instant>,
    last_announcement: u64,
    /// This node's last announcement from before the two knew each other.
    announced_before: u64,
}

impl Link {
    pub fn new(node: &Node, local: Arc<LocalNode>, closed: CancellationToken) -> Self {
        let announced_before = local.announcements.lock().last_number();
        let now = Instant::now();
        let state = LinkState {
            stream: MessageStream::default(),
            session: None,
            heard_at: now,
            had_database_at: now,
            stamp: None,
            caught_up_to: None,
            last_announcement: 0,
            announced_before,
        };
        Self {
            node: node.id,
            name: node.name.clone(),
            closed,
            made_at: now,
            local,
            state: Mutex::new(state),
            has_unsent: Arc::default(),
        }
    }

    pub fn session(&self) -> Option<Arc<PeerSession>> {
        self.state.lock().session.clone()
    }

    pub fn heard_at(&self) -> Instant {
        self.state.lock().heard_at
    }

    /// Whether it is silent, or has long been deaf to this node. Either way, a call would not be answered.
    pub fn is_quiet(&self) -> bool {
        let state = self.state.lock();
        state.heard_at.elapsed() > SUSPECT_AFTER || self.deaf_for(&state) > LONGEST_SILENCE
    }

    pub fn had_database_at(&self) -> Instant {
        self.state.lock().had_database_at
    }

    /// Whether its clients may be unable to move: it is silent, lacks its database, or does not hear this node.
    pub fn is_in_trouble(&self) -> bool {
        let state = self.state.lock();
        state.had_database_at.elapsed() > SUSPECT_AFTER || self.deaf_for(&state) > UNECHOED_FOR
    }

    /// Release 0.1.0 neither stamps nor echoes, and is taken to hear.
    fn deaf_for(&self, state: &LinkState) -> Duration {
        state.stamp.map_or(Duration::ZERO, |_| state.caught_up_to.unwrap_or(self.made_at).elapsed())
    }

    pub fn caught_up_to(&self) -> Option<Instant> {
        self.state.lock().caught_up_to
    }

    /// For a message whose lines have been handled.
    pub fn note_echo(&self, header: &Header) {
        if let Some(ms) = header.echo {
            self.state.lock().caught_up_to = self.local.started_at.checked_add(Duration::from_millis(ms));
        }
    }

    pub fn is_new_announcement(&self, number: u64) -> bool {
        let mut state = self.state.lock();
        let is_fresh = number > state.last_announcement;
        state.last_announcement = state.last_announcement.max(number);
        is_fresh
    }

    /// Returns the session that the message belongs to, and the lines that it completes.
    pub fn receive(&self, header: &Header, bytes: &[u8]) -> Option<(Arc<PeerSession>, Vec<u8>)> {
        let mut state = self.state.lock();
        let (is_new, lines) = match state.stream.receive(header, bytes) {
            Arrival::Lines { is_new, lines } => (is_new, lines),
            Arrival::Stale => return None,
            Arrival::Broken => {
                self.end_session(&mut state);
                return None;
            }
        };
        if is_new {
            self.end_session(&mut state);
        }
        (state.heard_at, state.stamp) = (Instant::now(), header.stamp);
        if header.has_database {
            state.had_database_at = state.heard_at;
        }
        if header.sees_spread {
            self.local.routes.note_spread_elsewhere();
        }
        let announced_before = state.announced_before;
        let session = state.session.get_or_insert_with(|| {
            tracing::info!(name = %self.name, "in touch with a node");
            let session = PeerSession::new(self.node, self.has_unsent.clone());
            self.local.cache_term.restart();
            self.local.announcements.lock().since(announced_before).for_each(|message| session.send(message));
            self.local.needs_repair.notify_one();
            self.has_unsent.notify_one();
            session
        });
        Some((session.clone(), lines))
    }

    /// Gives up whatever is under way with it.
    pub fn reset(&self) {
        let mut state = self.state.lock();
        state.stream.reset();
        self.end_session(&mut state);
    }

    fn end_session(&self, state: &mut LinkState) {
        if let Some(session) = state.session.take() {
            if self.local.members().iter().any(|node| node.id == self.node) {
                tracing::warn!(name = %self.name, "lost touch with a node");
            }
            session.end();
        }
    }

    /// This is not done by the task that sends, which NATS can hold up.
    pub fn check_silence(&self) {
        if self.session().is_some() && self.heard_at().elapsed() > LONGEST_SILENCE {
            self.reset();
        }
    }

    pub async fn keep_sending(self: Arc<Self>) {
        loop {
            self.flush().await;
            let _ = timeout(HEARTBEAT, self.has_unsent.notified()).await;
        }
    }

    /// Sends what has gathered, or else a heartbeat.
    async fn flush(&self) {
        let mut bytes = Vec::new();
        let ((session, mut offset), echo) = {
            let mut state = self.state.lock();
            match state.session.as_ref().map(|session| session.take_unsent()) {
                Some(Some(messages)) => {
                    for message in messages {
                        serde_json::to_writer(&mut bytes, &message).expect("messages are plain data");
                        bytes.push(b'\n');
                    }
                }
                Some(None) => {
                    state.stream.reset();
                    self.end_session(&mut state);
                }
                None => {}
            }
            (state.stream.send(bytes.len()), state.stamp.filter(|_| state.session.is_some()))
        };
        // What is dropped here shows as a gap at the other end. Kept, it would arrive long after its caller gave up.
        if !self.local.has_nats() {
            return;
        }
        let has_database = self.local.store.holds_lease() && self.local.store.read_trouble() < LONGEST_READ_TROUBLE;
        let sees_spread = self.local.routes.sees_spread();
        let largest = self.local.nats.max_payload().saturating_sub(LARGEST_HEADER).clamp(1, LARGEST_MESSAGE);
        let (stamp, end) = (Some(self.local.started_at.elapsed().as_millis() as u64), offset + bytes.len() as u64);
        for piece in bytes.chunks(largest).chain(bytes.is_empty().then_some(&[][..])) {
            let echo = echo.filter(|_| offset + piece.len() as u64 == end);
            let header = Header {
                version: PROTOCOL_VERSION,
                from: self.local.id(),
                session,
                offset,
                has_database,
                stamp,
                echo,
                sees_spread,
            };
            let message = [to_json(&header).as_bytes(), b"\n", piece].concat();
            let _ = self.local.nats.publish(subject(self.node), message.into()).await;
            offset += piece.len() as u64;
        }
    }
}
