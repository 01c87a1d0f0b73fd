//! The threads on which built-in bots search, away from the async runtime.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use boardhall_bots::Bot;
use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use crate::support::lower_priority;

/// Enough to see a win or a threat, however long the queue.
const SHORTEST_SEARCH: Duration = Duration::from_millis(2);

/// Below the server, and above reviews.
const NICENESS: i32 = 5;

type Job = Box<dyn FnOnce(&mut Bot, Instant) + Send>;

pub struct BotPool(Arc<Shared>);

struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
    threads: usize,
}

#[derive(Default)]
struct Queue {
    /// By when each result is wanted, so that a bot short of time goes first.
    jobs: BTreeMap<(Instant, u64), (Duration, Job)>,
    last_job: u64,
    started: usize,
    idle: usize,
    closed: bool,
}

impl BotPool {
    /// Threads, and their tables, come into being only as they are needed.
    pub fn new(threads: usize) -> Self {
        Self(Arc::new(Shared { queue: Mutex::default(), changed: Condvar::new(), threads }))
    }

    /// Gives `work` up to `budget`, and less when others wait. Dropping the future stops it.
    pub async fn search<T: Send + 'static>(
        &self,
        budget: Duration,
        work: impl FnOnce(&mut Bot, &mut dyn FnMut() -> bool) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, receiver) = oneshot::channel();
        let job = move |bot: &mut Bot, until: Instant| {
            if !sender.is_closed() {
                let found = work(bot, &mut || Instant::now() >= until || sender.is_closed());
                let _ = sender.send(found);
            }
        };
        self.enqueue(budget, Box::new(job));
        receiver.await.ok()
    }

    fn enqueue(&self, budget: Duration, job: Job) {
        let mut queue = self.0.queue.lock();
        queue.last_job += 1;
        let key = (Instant::now() + budget, queue.last_job);
        queue.jobs.insert(key, (budget, job));
        if queue.jobs.len() > queue.idle && queue.started < self.0.threads {
            let shared = self.0.clone();
            match std::thread::Builder::new().name("bot".to_owned()).spawn(move || shared.work()) {
                Ok(_) => queue.started += 1,
                Err(error) => {
                    tracing::error!(%error, "a thread for bots could not be started");
                    if queue.started == 0 {
                        queue.jobs.clear();
                    }
                }
            }
        }
        self.0.changed.notify_one();
    }
}

impl Drop for BotPool {
    fn drop(&mut self) {
        self.0.queue.lock().closed = true;
        self.0.changed.notify_all();
    }
}

impl Shared {
    fn work(&self) {
        lower_priority(NICENESS);
        let mut bot = Bot::default();
        while let Some((job, until)) = self.next_job() {
            if catch_unwind(AssertUnwindSafe(|| job(&mut bot, until))).is_err() {
                tracing::error!("a bot panicked, and will play any legal move");
                bot = Bot::default();
            }
        }
    }

    fn next_job(&self) -> Option<(Job, Instant)> {
        let mut queue = self.queue.lock();
        while !queue.closed {
            if let Some(((wanted_by, _), (budget, job))) = queue.jobs.pop_first() {
                let share = budget.div_f64(1.0 + queue.jobs.len() as f64 / self.threads as f64);
                let now = Instant::now();
                return Some((job, (now + share).min(wanted_by).max(now + SHORTEST_SEARCH)));
            }
            queue.idle += 1;
            self.changed.wait(&mut queue);
            queue.idle -= 1;
        }
        None
    }
}
