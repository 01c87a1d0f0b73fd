//! Ends the processes that programs leave behind. Killing a program's group misses any that has left the group, so on
//! Linux this process adopts them.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::process::Command;

use crate::support::{ChildProcess, ProcessFault};

/// It ends every child of this process that it did not start, so only a command that starts no others may have one.
#[derive(Clone)]
pub struct Orphans {
    /// The process groups of the programs that are running.
    groups: Arc<Mutex<HashSet<u32>>>,
}

/// Dropping it, after its process, ends what that has left behind.
pub(super) struct Group {
    orphans: Orphans,
    id: u32,
}

impl Orphans {
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Self { groups: Arc::default() }
    }

    pub(super) fn spawn(&self, command: Command) -> Result<(ChildProcess, Group), ProcessFault> {
        // Held meanwhile, so that the new process is never taken for an orphan.
        let mut groups = self.groups.lock();
        let process = ChildProcess::spawn(command)?;
        let id = process.id().ok_or(ProcessFault::Exited)?;
        groups.insert(id);
        Ok((process, Group { orphans: self.clone(), id }))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let mut groups = self.orphans.groups.lock();
        groups.remove(&self.id);
        #[cfg(target_os = "linux")]
        while end_children_outside(&groups) > 0 {}
    }
}

/// Returns how many it ended. Their own children are then this process's.
#[cfg(target_os = "linux")]
fn end_children_outside(groups: &HashSet<u32>) -> usize {
    use rustix::process::{Pid, Signal, WaitOptions, getpgid, kill_process, waitpid};
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: String = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("children"))).collect();
    let is_running = |id: Pid| groups.contains(&id.as_raw_pid().cast_unsigned());
    (lists.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)))
        .filter(|&child| !is_running(child) && getpgid(Some(child)).is_ok_and(|group| !is_running(group)))
        .filter(|&child| {
            kill_process(child, Signal::KILL).is_ok() && waitpid(Some(child), WaitOptions::empty()).is_ok()
        })
        .count()
}
