//! What the operating system knows about processes: CPU time, memory and the file limit.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};

/// Linux reports CPU time in these units, whatever its real tick.
const TICKS_PER_SECOND: f64 = 100.0;

/// Seconds on a CPU, including those of children that have exited.
#[derive(Clone, Copy, Default)]
pub(crate) struct CpuTime {
    pub user: f64,
    pub system: f64,
}

struct Stat {
    parent: u32,
    cpu: CpuTime,
}

impl CpuTime {
    /// Returns this process's CPU time, where there is a `/proc`.
    pub fn own() -> Option<Self> {
        read_stat(std::process::id()).map(|stat| stat.cpu)
    }

    /// Returns each process's CPU time with its descendants', since PostgreSQL forks for each connection.
    pub fn of_process_trees(pids: &[u32]) -> Result<Vec<Self>> {
        if pids.is_empty() {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir("/proc").context("--pid needs Linux's /proc")?;
        let running = entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let stats = running.filter_map(|pid| Some((pid, read_stat(pid)?))).collect();
        pids.iter()
            .map(|&pid| Self::of_process_tree(pid, &stats).with_context(|| format!("process {pid} is gone")))
            .collect()
    }

    fn of_process_tree(pid: u32, stats: &HashMap<u32, Stat>) -> Option<Self> {
        let children = stats.iter().filter(|(_, stat)| stat.parent == pid);
        let subtrees = children.filter_map(|(&child, _)| Self::of_process_tree(child, stats));
        let add = |sum: Self, more: Self| Self { user: sum.user + more.user, system: sum.system + more.system };
        Some(subtrees.fold(stats.get(&pid)?.cpu, add))
    }

    pub fn since(self, earlier: Self) -> Self {
        Self { user: self.user - earlier.user, system: self.system - earlier.system }
    }

    pub fn total(self) -> f64 {
        self.user + self.system
    }
}

fn read_stat(pid: u32) -> Option<Stat> {
    let text = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // The second field is a name in brackets, which may hold spaces. proc_pid_stat(5) numbers the rest from 3.
    let fields: Vec<_> = text.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3);
    let seconds = |number| Some(field(number)?.parse::<f64>().ok()? / TICKS_PER_SECOND);
    let cpu = CpuTime { user: seconds(14)? + seconds(16)?, system: seconds(15)? + seconds(17)? };
    Some(Stat { parent: field(4)?.parse().ok()?, cpu })
}

pub(crate) fn resident_kib(pid: u32) -> Result<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status"))
        .with_context(|| format!("cannot read process {pid}; --pid needs one that runs on this Linux machine"))?;
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    resident.with_context(|| format!("process {pid} has no memory to measure"))
}

/// Raises the limit on open files as far as it goes, and fails early if that is too few.
#[cfg(unix)]
pub(crate) fn raise_file_limit(sockets: usize) -> Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    const OTHER_FILES: u64 = 200;

    let needed = sockets as u64 + OTHER_FILES;
    let limit = getrlimit(Resource::Nofile);
    let most = limit.maximum.unwrap_or(2 * needed);
    anyhow::ensure!(
        needed <= most,
        "{sockets} sockets need {needed} open files, but the limit is {most}; raise `ulimit -n`, or run several generators"
    );
    setrlimit(Resource::Nofile, Rlimit { current: Some(most), ..limit }).context("cannot raise the limit on open files")
}

#[cfg(not(unix))]
pub(crate) fn raise_file_limit(_: usize) -> Result<()> {
    Ok(())
}

/// Lets this process's other threads go first. Only Linux keeps a priority for each thread.
pub(crate) fn lower_thread_priority() -> Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::nice(19).context("cannot lower a thread's priority")?;
    Ok(())
}
