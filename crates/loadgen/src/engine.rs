//! Seats the tables, keeps them playing, and measures a window of that play.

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
use crate::{Dice, Plan, Table, Venue, pacer};

/// Few enough that connecting never overflows a server's listen queue.
const SEATED_AT_ONCE: usize = 64;
const PATIENCE: Duration = Duration::from_secs(30);
const PROGRESS_EVERY: Duration = Duration::from_secs(1);

/// Puts `plan`'s load on `venue`. It stops at the first refusal, lost socket or event out of order.
pub async fn measure<V: Venue>(venue: V, plan: &Plan) -> Result<Report> {
    ensure!(!plan.seconds.is_zero(), "--seconds must be more than 0");
    let sockets = 2 * plan.matches + venue.other_sockets();
    process::allow_sockets(sockets)?;
    let owed = vec![None; plan.matches];
    let tally = Tally { seated: 0, moves: 0, games: 0, latency_us: Histogram::new(3)?, owed, closed: None };
    let run = Rc::new(Run { venue, plan: plan.clone(), door: Semaphore::new(SEATED_AT_ONCE), tally: tally.into() });
    let running = async {
        let mut tables = JoinSet::new();
        let mut cues = Vec::new();
        for number in 0..plan.matches {
            let (cue, cued) = mpsc::unbounded_channel();
            cues.push(cue);
            let run = run.clone();
            tables.spawn_local(async move { run.host(number, cued).await.with_context(|| format!("table {number}")) });
        }
        tokio::select! {
            // First, so that memory is read before any table connects.
            biased;
            report = run.conduct(&cues, sockets) => report,
            Some(ended) = tables.join_next() => match ended?? {},
        }
    };
    LocalSet::new().run_until(running).await
}

struct Run<V> {
    venue: V,
    plan: Plan,
    door: Semaphore,
    tally: RefCell<Tally>,
}

struct Tally {
    seated: usize,
    moves: u64,
    games: u64,
    latency_us: Histogram<u64>,
    /// For each table, when the turn that it is taking was due.
    owed: Vec<Option<Instant>>,
    /// The end of the window. A move that was due by then counts for latency, however late it is.
    closed: Option<Instant>,
}

impl<V: Venue> Run<V> {
    async fn conduct(&self, cues: &[mpsc::UnboundedSender<Instant>], sockets: usize) -> Result<Report> {
        let plan = &self.plan;
        let memory_before = plan.pids.iter().map(|&pid| process::resident_kib(pid)).collect::<Result<Vec<_>>>()?;
        self.await_seating().await;
        self.venue.settle().await?;
        match plan.rate {
            Some(rate) => pacer::start(cues.to_vec(), rate),
            None if plan.hold => {}
            None => cues.iter().try_for_each(|cue| cue.send(Instant::now()))?,
        }
        self.show_progress("warming up", plan.warm_up).await;

        let cpu_before = CpuTime::of_families(&plan.pids)?;
        let own_cpu_before = CpuTime::own();
        self.tally.borrow_mut().reset();
        let opened = Instant::now();
        self.show_progress("measuring", plan.seconds).await;
        let seconds = opened.elapsed().as_secs_f64();
        let own_cpu = CpuTime::own().zip(own_cpu_before).map(|(after, before)| after.since(before));
        let cpu_after = CpuTime::of_families(&plan.pids)?;
        let memory_after = plan.pids.iter().map(|&pid| process::resident_kib(pid)).collect::<Result<Vec<_>>>()?;
        patiently("a move that was due before the end", self.close_window()).await?;

        let tally = self.tally.borrow();
        ensure!(plan.hold || tally.moves > 0, "no move was completed in {seconds:.1} s; measure for longer");
        let processes = plan.pids.iter().enumerate().map(|(index, &pid)| {
            let cpu = cpu_after[index].since(cpu_before[index]);
            let (rss_before_kib, rss_after_kib) = (memory_before[index], memory_after[index]);
            ProcessReport {
                pid,
                user_seconds: cpu.user,
                system_seconds: cpu.system,
                utilisation: cpu.total() / seconds,
                cpu_us_per_move: (tally.moves > 0).then(|| cpu.total() * 1e6 / tally.moves as f64),
                rss_before_kib,
                rss_after_kib,
                kib_per_socket: plan.hold.then(|| (rss_after_kib as f64 - rss_before_kib as f64) / sockets as f64),
            }
        });
        Ok(Report {
            matches: plan.matches,
            sockets,
            seconds,
            moves: tally.moves,
            games: tally.games,
            moves_per_second: tally.moves as f64 / seconds,
            rate_asked: plan.rate,
            latency_ms: Latency::of(&tally.latency_us),
            spectator_events: None,
            generator_utilisation: own_cpu.map(|cpu| cpu.total() / seconds),
            processes: processes.collect(),
        })
    }

    async fn close_window(&self) -> Result<()> {
        let closed = Instant::now();
        self.tally.borrow_mut().closed = Some(closed);
        while self.tally.borrow().owed.iter().flatten().any(|&due| due < closed) {
            sleep(Duration::from_millis(5)).await;
        }
        Ok(())
    }

    async fn await_seating(&self) {
        let mut shown = Instant::now();
        while self.tally.borrow().seated < self.plan.matches {
            sleep(Duration::from_millis(10)).await;
            if shown.elapsed() >= PROGRESS_EVERY {
                shown = Instant::now();
                eprintln!("seating: {} of {} matches", self.tally.borrow().seated, self.plan.matches);
            }
        }
    }

    async fn show_progress(&self, stage: &str, length: Duration) {
        let start = Instant::now();
        while let Some(left) = length.checked_sub(start.elapsed()) {
            let (since, moves) = (Instant::now(), self.tally.borrow().moves);
            sleep(left.min(PROGRESS_EVERY)).await;
            let rate = (self.tally.borrow().moves - moves) as f64 / since.elapsed().as_secs_f64();
            let (done, all) = (start.elapsed().as_secs_f64(), length.as_secs_f64());
            let memory = self.plan.pids.first().and_then(|&pid| process::resident_kib(pid).ok());
            let memory = memory.map(|kib| format!(", {} MiB", kib / 1024)).unwrap_or_default();
            eprintln!("{stage}: {done:.1} of {all:.1} s, {rate:.0} moves a second{memory}");
        }
    }

    /// One table's life. A paced table is cued for every move, any other only for its first.
    async fn host(&self, number: usize, mut cues: mpsc::UnboundedReceiver<Instant>) -> Result<Infallible> {
        let plan = &self.plan;
        let mut dice = Dice::seed_from_u64(plan.seed.rotate_left(32) ^ number as u64);
        let admission = self.door.acquire().await?;
        let mut table = patiently("seating", self.venue.seat(number)).await?;
        // Once both seats have moved, no first-move timer can end the game while others are seated.
        let head_start = if plan.hold { 2 } else { dice.random_range(2..=plan.head_start) };
        for _ in 0..head_start {
            self.take_turn(number, &mut table, &mut dice, Instant::now()).await?;
        }
        drop(admission);
        self.tally.borrow_mut().seated += 1;
        loop {
            let due = tokio::select! {
                biased;
                Some(due) = cues.recv() => due,
                failure = table.idle() => return failure,
            };
            self.take_turn(number, &mut table, &mut dice, due).await?;
            while plan.rate.is_none() {
                self.take_turn(number, &mut table, &mut dice, Instant::now()).await?;
            }
        }
    }

    async fn take_turn(&self, number: usize, table: &mut V::Table, dice: &mut Dice, due: Instant) -> Result<()> {
        self.tally.borrow_mut().owed[number] = Some(due);
        if !table.is_over()
            && let Some(seen) = patiently("a move", table.play(dice)).await?
        {
            let mut tally = self.tally.borrow_mut();
            tally.moves += u64::from(tally.closed.is_none());
            if tally.closed.is_none_or(|closed| due < closed) {
                tally.latency_us.record(seen.duration_since(due).as_micros().try_into()?)?;
            }
        }
        if table.is_over() {
            self.tally.borrow_mut().count_game();
            // Boxed, to keep this rare and large future out of every move's.
            Box::pin(patiently("starting a new game", self.start_again(number, table))).await?;
        }
        self.tally.borrow_mut().owed[number] = None;
        Ok(())
    }

    async fn start_again(&self, number: usize, table: &mut V::Table) -> Result<()> {
        if !self.plan.churn {
            return table.restart().await;
        }
        table.leave().await?;
        *table = self.venue.seat(number).await?;
        Ok(())
    }
}

impl Tally {
    fn count_game(&mut self) {
        self.games += u64::from(self.closed.is_none());
    }

    fn reset(&mut self) {
        (self.moves, self.games) = (0, 0);
        self.latency_us.reset();
    }
}

pub(crate) async fn patiently<T>(what: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(PATIENCE, work).await.map_err(|_| anyhow!("{what} got no answer in {} s", PATIENCE.as_secs()))?
}
