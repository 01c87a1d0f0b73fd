//! What a run found, for people and for programs.

use std::fmt;
use std::process::ExitCode;

use anyhow::Result;
use hdrhistogram::Histogram;
use serde::Serialize;

/// Past this share of a core, the generator may be what limits the figures.
const BUSY_GENERATOR_SHARE: f64 = 0.9;
/// Below this share of the rate asked for, the report says that the run fell short.
const RATE_REACHED_SHARE: f64 = 0.9;

/// The figures of the measured window.
#[derive(Debug, Serialize)]
pub struct Report {
    pub(crate) matches: usize,
    pub(crate) sockets: usize,
    pub(crate) seconds: f64,
    pub(crate) moves: u64,
    pub(crate) games: u64,
    pub(crate) moves_per_second: f64,
    pub(crate) rate_asked: Option<u32>,
    pub(crate) latency_ms: Option<Latency>,
    /// Over the whole run, not only the window.
    pub(crate) spectator_events: Option<u64>,
    pub(crate) generator_utilisation: Option<f64>,
    pub(crate) processes: Vec<ProcessReport>,
}

/// From when a move was due until the opponent had it.
#[derive(Debug, Serialize)]
pub(crate) struct Latency {
    p50: f64,
    p90: f64,
    p99: f64,
    p999: f64,
    max: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct ProcessReport {
    pub pid: u32,
    pub user_seconds: f64,
    pub system_seconds: f64,
    /// In cores.
    pub utilisation: f64,
    pub cpu_us_per_move: Option<f64>,
    pub rss_before_kib: u64,
    pub rss_after_kib: u64,
    /// Only with `--hold`, since play adds caches that no socket is the cause of.
    pub kib_per_socket: Option<f64>,
}

impl Latency {
    pub fn of(microseconds: &Histogram<u64>) -> Option<Self> {
        let at = |quantile| microseconds.value_at_quantile(quantile) as f64 / 1000.0;
        (!microseconds.is_empty()).then(|| Self {
            p50: at(0.5),
            p90: at(0.9),
            p99: at(0.99),
            p999: at(0.999),
            max: at(1.0),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { matches, sockets, seconds, moves, games, moves_per_second, .. } = self;
        writeln!(f, "Load        {matches} matches on {sockets} sockets, for {seconds:.1} s")?;
        write!(f, "Throughput  {moves_per_second:.0} moves a second ({moves} moves, {games} games finished)")?;
        if let Some(asked) = self.rate_asked.filter(|&asked| *moves_per_second < RATE_REACHED_SHARE * f64::from(asked))
        {
            write!(
                f,
                "\n            Short of the {asked} asked for. Each match makes one move at a time; try more --matches"
            )?;
        }
        if let Some(Latency { p50, p90, p99, p999, max }) = self.latency_ms {
            write!(f, "\nLatency     p50 {p50:.2}, p90 {p90:.2}, p99 {p99:.2}, p99.9 {p999:.2}, max {max:.2} ms")?;
        }
        if let Some(events) = self.spectator_events {
            write!(f, "\nSpectators  {events} events, all in order; every one caught up with the players")?;
        }
        for process in &self.processes {
            let ProcessReport { pid, rss_before_kib, rss_after_kib, kib_per_socket, .. } = process;
            write!(f, "\nProcess     {pid}: {:.0}% of a core", process.utilisation * 100.0)?;
            if let Some(cost) = process.cpu_us_per_move {
                write!(f, ", {cost:.1} µs a move")?;
            }
            let (before, after) = (rss_before_kib / 1024, rss_after_kib / 1024);
            write!(f, "; memory {before} to {after} MiB")?;
            if let Some(kib) = kib_per_socket {
                write!(f, ", {kib:.1} KiB a socket")?;
            }
        }
        if let Some(utilisation) = self.generator_utilisation {
            let warning =
                if utilisation > BUSY_GENERATOR_SHARE { ", so the server may be able to do more" } else { "" };
            write!(f, "\nGenerator   {:.0}% of a core{warning}", utilisation * 100.0)?;
        }
        Ok(())
    }
}

/// Prints a run's report or its error, and returns the command's exit code.
pub fn print_outcome(outcome: Result<Report>, json: bool) -> ExitCode {
    match outcome.and_then(|report| Ok(if json { serde_json::to_string(&report)? } else { report.to_string() })) {
        Ok(text) => {
            println!("{text}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
