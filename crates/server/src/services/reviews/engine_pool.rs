//! Runs each job on a thread of the lowest priority, so that live play and live bots always come first.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::process::Command;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::engines::Engines;
use crate::domain::{Code, Result};
use crate::support::{ChildProcess, lower_priority};

const NICENESS: i32 = 19;
/// Engines that have been idle for this long give their memory back, and their processes end.
const KEPT_IDLE: Duration = Duration::from_secs(60);

pub struct EnginePool {
    outside_path: Option<Arc<Path>>,
    /// With when each was last used.
    idle: Arc<Mutex<Vec<(Engines, Instant)>>>,
}

impl EnginePool {
    /// Fails if there is no program to start at `outside_path`, as that is a mistake in the flags.
    pub fn new(outside_path: Option<&Path>) -> Result<Self, String> {
        if let Some(path) = outside_path {
            ChildProcess::spawn(Command::new(path)).map_err(|fault| format!("--uci-engine {fault}"))?;
        }
        Ok(Self { outside_path: outside_path.map(Arc::from), idle: Arc::default() })
    }

    /// Returns `None` if `work` panics. Dropping the future cancels the token that `work` is given.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engines, &CancellationToken) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let kept = self.idle.lock().pop();
        let mut engines = kept.map_or_else(|| Engines::new(self.outside_path.clone()), |(engines, _)| engines);
        let (cancelled, (done, finished)) = (CancellationToken::new(), oneshot::channel());
        let (_cancel_on_drop, idle, runtime) =
            (cancelled.clone().drop_guard(), self.idle.clone(), tokio::runtime::Handle::current());
        let job = move || {
            let _clock = runtime.enter();
            lower_priority(NICENESS);
            let value = work(&mut engines, &cancelled);
            idle.lock().push((engines, Instant::now()));
            let _ = done.send(value);
        };
        (std::thread::Builder::new().name("review".to_owned()).spawn(job))
            .map_err(|error| Code::Unavailable.because(format!("a thread could not be started: {error}")))?;
        Ok(finished.await.ok().flatten())
    }

    pub async fn release_idle(self: Arc<Self>) {
        loop {
            sleep(KEPT_IDLE).await;
            self.idle.lock().retain(|(_, used)| used.elapsed() < KEPT_IDLE);
        }
    }
}
