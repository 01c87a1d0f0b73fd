//! Starts the tables, keeps them playing, and measures a window of that play.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use hdrhistogram::Histogram;
use rand::{Rng, SeedableRng};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{sleep, timeout};

use crate::process::{self, CpuTime};
use crate::report::{Latency, ProcessReport, Report};
use crate::{MoveRng, Plan, Table, Target, pacer};

/// Few enough that connecting never overflows a server's listen queue.
const CONCURRENT_CONNECTS: usize = 64;
const TIMEOUT: Duration = Duration::from_secs(30);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

/// Puts `plan`'s load on `target`. It stops at the first refusal, lost socket or event out of order.
pub async fn measure<T: Target>(target: T, plan: &Plan) -> Result<Report> {
    ensure!(!plan.seconds.is_zero(), "--seconds must be more than 0");
    let sockets = 2 * plan.matches + target.other_sockets();
    process::raise_file_limit(sockets)?;
    let pending_since = vec![None; plan.matches];
    let stats =
        Stats { seated: 0, moves: 0, games: 0, latency_us: Histogram::new(3)?, pending_since, window_end: None };
    let connect_permits = Semaphore::new(CONCURRENT_CONNECTS);
    let run = Rc::new(Run { target, plan: plan.clone(), connect_permits, stats: stats.into() });
    let running = async {
        let mut tables = JoinSet::new();
        let mut tickers = Vec::new();
        for number in 0..plan.matches {
            let (ticker, ticks) = mpsc::unbounded_channel();
            tickers.push(ticker);
            let run = run.clone();
            tables.spawn_local(async move { run.play(number, ticks).await.with_context(|| format!("table {number}")) });
        }
        tokio::select! {
            // First, so that memory is read before any table connects.
            biased;
            report = run.measure(&tickers, sockets) => report,
            Some(ended) = tables.join_next() => match ended?? {},
        }
    };
    LocalSet::new().run_until(running).await
}

struct Run<T> {
    target: T,
    plan: Plan,
    connect_permits: Semaphore,
    stats: RefCell<Stats>,
}

/// What the tables have done so far.
struct Stats {
    seated: usize,
    moves: u64,
    games: u64,
    latency_us: Histogram<u64>,
    /// For each table, when the turn that it is taking was due.
    pending_since: Vec<Option<Instant>>,
    /// The end of the window. A move that was due by then counts for latency, however late it is.
    window_end: Option<Instant>,
}

impl<T: Target> Run<T> {
    /// Waits for the tables, warms up, and measures.
    async fn measure(&self, tickers: &[mpsc::UnboundedSender<Instant>], sockets: usize) -> Result<Report> {
        let plan = &self.plan;
        let memory_before = plan.pids.iter().map(|&pid| process::resident_kib(pid)).collect::<Result<Vec<_>>>()?;
        self.wait_for_tables().await;
        self.target.wait_until_ready().await?;
        match plan.rate {
            Some(rate) => pacer::start(tickers.to_vec(), rate),
            None if plan.hold => {}
            None => tickers.iter().try_for_each(|ticker| ticker.send(Instant::now()))?,
        }
        self.show_progress("warming up", plan.warm_up).await;

        let cpu_before = CpuTime::of_process_trees(&plan.pids)?;
        let own_cpu_before = CpuTime::own();
        self.stats.borrow_mut().reset();
        let opened = Instant::now();
        self.show_progress("measuring", plan.seconds).await;
        let seconds = opened.elapsed().as_secs_f64();
        let own_cpu = CpuTime::own().zip(own_cpu_before).map(|(after, before)| after.since(before));
        let cpu_after = CpuTime::of_process_trees(&plan.pids)?;
        let memory_after = plan.pids.iter().map(|&pid| process::resident_kib(pid)).collect::<Result<Vec<_>>>()?;
        with_timeout("a move that was due before the end", self.close_window()).await?;

        let stats = self.stats.borrow();
        ensure!(plan.hold || stats.moves > 0, "no move was completed in {seconds:.1} s; measure for longer");
        let processes = plan.pids.iter().enumerate().map(|(index, &pid)| {
            let cpu = cpu_after[index].since(cpu_before[index]);
            let (rss_before_kib, rss_after_kib) = (memory_before[index], memory_after[index]);
            ProcessReport {
                pid,
                user_seconds: cpu.user,
                system_seconds: cpu.system,
                utilisation: cpu.total() / seconds,
                cpu_us_per_move: (stats.moves > 0).then(|| cpu.total() * 1e6 / stats.moves as f64),
                rss_before_kib,
                rss_after_kib,
                kib_per_socket: plan.hold.then(|| (rss_after_kib as f64 - rss_before_kib as f64) / sockets as f64),
            }
        });
        Ok(Report {
            matches: plan.matches,
            sockets,
            seconds,
            moves: stats.moves,
            games: stats.games,
            moves_per_second: stats.moves as f64 / seconds,
            rate_asked: plan.rate,
            latency_ms: Latency::of(&stats.latency_us),
            spectator_events: None,
            generator_utilisation: own_cpu.map(|cpu| cpu.total() / seconds),
            processes: processes.collect(),
        })
    }

    async fn close_window(&self) -> Result<()> {
        let end = Instant::now();
        self.stats.borrow_mut().window_end = Some(end);
        while self.stats.borrow().pending_since.iter().flatten().any(|&due| due < end) {
            sleep(Duration::from_millis(5)).await;
        }
        Ok(())
    }

    async fn wait_for_tables(&self) {
        let mut shown = Instant::now();
        while self.stats.borrow().seated < self.plan.matches {
            sleep(Duration::from_millis(10)).await;
            if shown.elapsed() >= PROGRESS_INTERVAL {
                shown = Instant::now();
                eprintln!("seating: {} of {} matches", self.stats.borrow().seated, self.plan.matches);
            }
        }
    }

    async fn show_progress(&self, stage: &str, length: Duration) {
        let start = Instant::now();
        while let Some(left) = length.checked_sub(start.elapsed()) {
            let (since, moves) = (Instant::now(), self.stats.borrow().moves);
            sleep(left.min(PROGRESS_INTERVAL)).await;
            let rate = (self.stats.borrow().moves - moves) as f64 / since.elapsed().as_secs_f64();
            let (done, all) = (start.elapsed().as_secs_f64(), length.as_secs_f64());
            let memory = self.plan.pids.first().and_then(|&pid| process::resident_kib(pid).ok());
            let memory = memory.map(|kib| format!(", {} MiB", kib / 1024)).unwrap_or_default();
            eprintln!("{stage}: {done:.1} of {all:.1} s, {rate:.0} moves a second{memory}");
        }
    }

    /// Plays at one table until it fails. With a rate, every move waits for a tick; without one, only the first does.
    async fn play(&self, number: usize, mut ticks: mpsc::UnboundedReceiver<Instant>) -> Result<Infallible> {
        let plan = &self.plan;
        let mut rng = MoveRng::seed_from_u64(plan.seed.rotate_left(32) ^ number as u64);
        let permit = self.connect_permits.acquire().await?;
        let mut table = with_timeout("seating", self.target.seat(number)).await?;
        // Once both seats have moved, no first-move timer can end the game while others are seated.
        let head_start = if plan.hold { 2 } else { rng.random_range(2..=plan.head_start) };
        for _ in 0..head_start {
            self.take_turn(number, &mut table, &mut rng, Instant::now()).await?;
        }
        drop(permit);
        self.stats.borrow_mut().seated += 1;
        loop {
            let due = tokio::select! {
                biased;
                Some(due) = ticks.recv() => due,
                failure = table.idle() => return failure,
            };
            self.take_turn(number, &mut table, &mut rng, due).await?;
            while plan.rate.is_none() {
                self.take_turn(number, &mut table, &mut rng, Instant::now()).await?;
            }
        }
    }

    async fn take_turn(&self, number: usize, table: &mut T::Table, rng: &mut MoveRng, due: Instant) -> Result<()> {
        self.stats.borrow_mut().pending_since[number] = Some(due);
        if !table.is_over()
            && let Some(seen) = with_timeout("a move", table.play(rng)).await?
        {
            let mut stats = self.stats.borrow_mut();
            stats.moves += u64::from(stats.window_end.is_none());
            if stats.window_end.is_none_or(|end| due < end) {
                stats.latency_us.record(seen.duration_since(due).as_micros().try_into()?)?;
            }
        }
        if table.is_over() {
            self.stats.borrow_mut().count_game();
            // Boxed, to keep this rare and large future out of every move's.
            Box::pin(with_timeout("starting a new game", self.start_next_game(number, table))).await?;
        }
        self.stats.borrow_mut().pending_since[number] = None;
        Ok(())
    }

    async fn start_next_game(&self, number: usize, table: &mut T::Table) -> Result<()> {
        if !self.plan.churn {
            return table.restart().await;
        }
        table.leave().await?;
        *table = self.target.seat(number).await?;
        Ok(())
    }
}

impl Stats {
    fn count_game(&mut self) {
        self.games += u64::from(self.window_end.is_none());
    }

    fn reset(&mut self) {
        (self.moves, self.games) = (0, 0);
        self.latency_us.reset();
    }
}

pub(crate) async fn with_timeout<T>(what: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(TIMEOUT, work).await.map_err(|_| anyhow!("{what} got no answer in {} s", TIMEOUT.as_secs()))?
}
