//! The nodes that the database lists, and this node's link to each.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use async_nats::{Client, Subscriber};
use futures_util::StreamExt;
use futures_util::future::{BoxFuture, join_all};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use super::flags::Applicant;
use super::host;
use super::link::Link;
use super::protocol::{self, Call, Header, Note, VERSION};
use super::route::{Destination, PATIENCE, Route};
use super::session::Session;
use crate::app::App;
use crate::error::{Code, Error, Result};
use crate::logging::Throttle;
use crate::matchmaking::QueueCall;
use crate::peers::{News, Others, Question};
use crate::store::{Lease, Node, NodeId, Store};

/// News is repeated to a node that comes back within this long, and its link is kept as long.
const REMEMBERED_FOR: Duration = Duration::from_secs(60);
const MOST_NEWS: usize = 20_000;
/// A node that has been quiet for longer is not waited for, and clocks stop for its players' sake.
pub const USUAL_SILENCE: Duration = Duration::from_millis(600);

pub struct Network {
    pub lease: Arc<Lease>,
    pub store: Store,
    pub client: Client,
    pub is_cut_off: AtomicBool,
    pub roll_changed: Notify,
    /// Something may have been missed: rooms left without an owner, or tokens revoked.
    pub needs_repair: Notify,
    ended: CancellationToken,
    incoming: Mutex<Option<Subscriber>>,
    roll: Mutex<Arc<[Node]>>,
    links: Mutex<HashMap<NodeId, Arc<Link>>>,
    /// Calls to this node's own rooms take the same path as any others, but stay in the process.
    loopback: Mutex<Arc<Session>>,
    has_own_notes: Arc<Notify>,
    news: Mutex<Bulletin>,
    announcing: Mutex<()>,
}

#[derive(Default)]
struct Bulletin {
    last: u64,
    recent: VecDeque<(u64, Instant, News)>,
}

impl Network {
    pub fn new(Applicant { lease, client, incoming }: Applicant, store: Store) -> Arc<Self> {
        let has_own_notes = Arc::<Notify>::default();
        Arc::new(Self {
            lease,
            store,
            client,
            is_cut_off: AtomicBool::new(false),
            roll_changed: Notify::new(),
            needs_repair: Notify::new(),
            ended: CancellationToken::new(),
            incoming: Mutex::new(Some(incoming)),
            roll: Mutex::default(),
            links: Mutex::default(),
            loopback: Mutex::new(Session::new(has_own_notes.clone())),
            has_own_notes,
            news: Mutex::default(),
            announcing: Mutex::default(),
        })
    }

    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.ended.clone().run_until_cancelled_owned(task));
    }

    /// The nodes as last read, oldest first.
    pub fn roll(&self) -> Arc<[Node]> {
        self.roll.lock().clone()
    }

    pub async fn read_roll(self: &Arc<Self>) -> Result<()> {
        let roll: Arc<[Node]> = self.store.nodes().await?.into();
        let earlier = std::mem::replace(&mut *self.roll.lock(), roll.clone());
        let place = |node: &Node| (node.epoch, node.standing.hosts);
        if earlier.iter().map(place).ne(roll.iter().map(place)) {
            self.needs_repair.notify_one();
        }
        for node in roll.iter().filter(|node| node.id != self.lease.node) {
            let news_from = self.news.lock().last;
            self.links.lock().entry(node.id).or_insert_with(|| {
                let link = Arc::new(Link::new(node.id, self.ended.child_token(), news_from));
                tokio::spawn(link.closed.clone().run_until_cancelled_owned(link.clone().keep_sending(self.clone())));
                link
            });
        }
        for link in self.links() {
            if link.heard_at().elapsed() > REMEMBERED_FOR && roll.iter().all(|node| node.id != link.node) {
                link.closed.cancel();
                self.links.lock().remove(&link.node);
            }
        }
        Ok(())
    }

    pub fn links(&self) -> Vec<Arc<Link>> {
        self.links.lock().values().cloned().collect()
    }

    pub fn link(&self, node: NodeId) -> Option<Arc<Link>> {
        self.links.lock().get(&node).cloned()
    }

    pub fn session(&self, node: NodeId) -> Option<Arc<Session>> {
        if node == self.lease.node { Some(self.loopback.lock().clone()) } else { self.link(node)?.session() }
    }

    /// As [`Self::session`], if the node has been heard just now.
    pub fn lively_session(&self, node: NodeId) -> Option<Arc<Session>> {
        let is_quiet = self.link(node).is_some_and(|link| link.is_quiet());
        self.session(node).filter(|_| !is_quiet)
    }

    pub fn reaches_everyone(&self) -> bool {
        self.roll().iter().all(|node| self.session(node.id).is_some())
    }

    /// The oldest host runs the queue.
    pub fn queue_node(&self) -> Option<NodeId> {
        self.roll().iter().find(|node| node.standing.hosts).map(|node| node.id)
    }

    pub fn repeat_news(&self, session: &Session, after: u64) {
        let bulletin = self.news.lock();
        let is_due = |&&(number, at, _): &&(u64, Instant, News)| number > after && at.elapsed() < REMEMBERED_FOR;
        for (number, _, news) in bulletin.recent.iter().filter(is_due) {
            session.send(Note::News(*number, news.clone()));
        }
    }

    pub fn have_roll_read(&self) {
        self.roll_changed.notify_one();
        for session in self.links().iter().filter_map(|link| link.session()) {
            session.send(Note::ReadRoll);
        }
    }

    pub async fn say_goodbye(&self) {
        self.have_roll_read();
        // The links' own tasks do the sending.
        tokio::time::sleep(Duration::from_millis(20)).await;
        let _ = self.client.flush().await;
    }

    pub fn end(&self) {
        self.ended.cancel();
        let sessions = self.links().into_iter().filter_map(|link| link.session());
        sessions.chain(self.session(self.lease.node)).for_each(|session| session.end());
    }

    pub async fn listen(self: Arc<Self>, app: Arc<App>) {
        let Some(mut incoming) = self.incoming.lock().take() else { return };
        loop {
            tokio::select! {
                Some(message) = incoming.next() => self.receive(&app, &message.payload),
                () = self.has_own_notes.notified() => {
                    let session = self.loopback.lock().clone();
                    match session.take_unsent() {
                        Some(notes) => notes.into_iter().for_each(|note| host::hear(&app, &self, &session, note)),
                        None => *self.loopback.lock() = Session::new(self.has_own_notes.clone()),
                    }
                }
            }
        }
    }

    fn receive(&self, app: &Arc<App>, message: &[u8]) {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let header = parts.next().and_then(|line| serde_json::from_slice::<Header>(line).ok());
        let Some(header) = header.filter(|header| header.version == VERSION) else {
            return complain("a node speaks a version of the cluster protocol that this one does not");
        };
        let Some(link) = self.link(header.from) else { return self.roll_changed.notify_one() };
        let Some((session, lines)) = link.receive(&header, parts.next().unwrap_or_default(), self) else { return };
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            match protocol::read(line) {
                Ok(Note::News(number, _)) if !link.is_fresh_news(number) => {}
                Ok(note) => host::hear(app, self, &session, note),
                Err(Some(call)) => {
                    let refusal = Code::Unavailable.because("the node in charge of this is yet to be upgraded");
                    session.send(Note::Reply(call, Err(refusal)));
                }
                Err(None) => complain("a node sent a note that this one does not know"),
            }
        }
    }
}

fn complain(cause: &str) {
    static COMPLAINTS: Throttle = Throttle::new();
    if let Some(skipped) = COMPLAINTS.admit() {
        tracing::warn!(skipped, "{cause}");
    }
}

impl Others for Network {
    fn announce(&self, news: News) {
        // Numbered, kept and sent in one turn, so that every node hears news in order.
        let _turn = self.announcing.lock();
        let number = {
            let mut bulletin = self.news.lock();
            bulletin.last += 1;
            let number = bulletin.last;
            if bulletin.recent.len() == MOST_NEWS {
                bulletin.recent.pop_front();
            }
            bulletin.recent.push_back((number, Instant::now(), news.clone()));
            number
        };
        for session in self.links().iter().filter_map(|link| link.session()) {
            session.send(Note::News(number, news.clone()));
        }
    }

    fn ask_all(&self, question: Question) -> BoxFuture<'_, Vec<Result<String>>> {
        let ask = |node: &Node| {
            let session = self.lively_session(node.id).ok_or_else(Error::misdirected);
            let line = session.and_then(|session| session.call(Call::Question(question.clone()), None));
            async { line?.reply().await.unwrap_or_else(|| Err(Error::interrupted())) }
        };
        Box::pin(join_all(self.roll().iter().filter(|node| node.id != self.lease.node).map(ask)))
    }

    fn ask_queue(&self, call: QueueCall) -> BoxFuture<'_, Result<String>> {
        Box::pin(async move {
            // A poll outlasts a change of node, and then learns that its ticket is gone.
            let wait = if let QueueCall::Poll { wait, .. } = call { wait } else { Duration::ZERO };
            let ends = Instant::now() + wait;
            let call = || {
                let mut call = call.clone();
                if let QueueCall::Poll { wait, .. } = &mut call {
                    *wait = ends.saturating_duration_since(Instant::now());
                }
                Call::Queue(call)
            };
            let (body, _) = Route::new(Destination::Queue).call(self, call, None, Some(ends + PATIENCE)).await?;
            Ok(body)
        })
    }

    fn runs_queue(&self) -> bool {
        self.queue_node() == Some(self.lease.node) && self.store.holds_lease()
    }

    fn unheard(&self) -> usize {
        self.roll().iter().filter(|node| self.lively_session(node.id).is_none()).count()
    }

    fn listed(&self) -> usize {
        self.roll().len()
    }

    fn is_cut_off(&self) -> bool {
        self.is_cut_off.load(Ordering::Acquire)
    }
}
