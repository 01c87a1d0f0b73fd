//! Another program, spoken to in lines of text.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::time::{Instant, sleep, timeout_at};
use tokio_util::task::AbortOnDropHandle;

const LINE_BYTES: usize = 64 * 1024;
/// How much of the end of its error output is kept.
const ERROR_BYTES: usize = 2_000;

#[derive(Debug, thiserror::Error)]
pub enum ProcessFault {
    #[error("{0} could not be started: {1}")]
    NotStarted(String, io::Error),
    #[error("it exited, or closed its input or output")]
    Exited,
    #[error("it flooded its output, with over {LINE_BYTES} bytes in place of a line")]
    Flooded,
}

/// Dropping it kills the program, and the rest of its process group.
pub struct ChildProcess {
    child: Child,
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    /// The line that is being read, or was read last.
    line: Vec<u8>,
    errors: Arc<Mutex<Vec<u8>>>,
    reading_errors: AbortOnDropHandle<()>,
}

/// What a program left behind.
#[derive(Default)]
pub struct Remains {
    /// Absent if it had to be killed.
    pub status: Option<ExitStatus>,
    pub last_line: String,
    pub error_output: String,
}

impl ChildProcess {
    /// The program inherits none of the `BOARDHALL_*` variables, since they hold secrets.
    pub fn spawn(mut command: Command) -> Result<Self, ProcessFault> {
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"BOARDHALL_")) {
            command.env_remove(name);
        }
        #[cfg(unix)]
        command.process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let name = command.as_std().get_program().display().to_string();
        let mut child = command.spawn().map_err(|error| ProcessFault::NotStarted(name, error))?;
        let (output, error_output) = child.stdout.take().zip(child.stderr.take()).ok_or(ProcessFault::Exited)?;
        let errors = Arc::default();
        let reading_errors = AbortOnDropHandle::new(tokio::spawn(keep_end(error_output, Arc::clone(&errors))));
        let (input, output) = (child.stdin.take(), BufReader::new(output));
        Ok(Self { child, input, output, line: Vec::new(), errors, reading_errors })
    }

    /// It is also the id of its process group.
    pub fn id(&self) -> Option<u32> {
        self.child.id()
    }

    pub async fn write_line(&mut self, line: &str) -> Result<(), ProcessFault> {
        self.line.clear();
        let input = self.input.as_mut().ok_or(ProcessFault::Exited)?;
        input.write_all(format!("{line}\n").as_bytes()).await.map_err(|_| ProcessFault::Exited)
    }

    /// The next line that is not blank, without the space around it.
    pub async fn read_line(&mut self) -> Result<String, ProcessFault> {
        self.line.clear();
        let mut output = (&mut self.output).take(LINE_BYTES as u64);
        while self.line.trim_ascii().is_empty() {
            match output.read_until(b'\n', &mut self.line).await {
                _ if self.line.len() == LINE_BYTES => return Err(ProcessFault::Flooded),
                Ok(0) | Err(_) => return Err(ProcessFault::Exited),
                Ok(_) => {}
            }
        }
        Ok(String::from_utf8_lossy(&self.line).trim().to_owned())
    }

    /// Whether it has written anything that nobody asked for. That then counts as its last line.
    pub fn has_spoken_unasked(&mut self) -> bool {
        let unread = self.output.fill_buf().now_or_never().and_then(Result::ok).unwrap_or_default();
        self.line = unread.trim_ascii().to_vec();
        !self.line.is_empty()
    }

    /// Gives it `grace` to exit by itself, and then kills it. With `closes_input`, it can tell that it should.
    pub async fn stop(mut self, closes_input: bool, grace: Duration) -> Remains {
        self.input.take_if(|_| closes_input);
        let deadline = Instant::now() + grace;
        let _ = timeout_at(deadline, &mut self.reading_errors).await;
        while !self.has_exited() && Instant::now() < deadline {
            sleep(Duration::from_millis(1)).await;
        }
        let has_exited = self.has_exited();
        self.kill();
        let status = self.child.wait().await.ok().filter(|_| has_exited);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
        Remains { status, last_line: text(&self.line), error_output: text(&self.errors.lock()) }
    }

    /// It is not reaped, since that would free its id before its group is killed.
    #[cfg(unix)]
    fn has_exited(&mut self) -> bool {
        use rustix::process::{WaitId, WaitIdOptions as Options, waitid};
        let exit = |id| waitid(WaitId::Pid(id), Options::EXITED | Options::NOHANG | Options::NOWAIT);
        self.group().is_none_or(|id| !matches!(exit(id), Ok(None)))
    }

    #[cfg(not(unix))]
    fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    #[cfg(unix)]
    fn group(&self) -> Option<rustix::process::Pid> {
        rustix::process::Pid::from_raw(self.id()?.cast_signed())
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        if let Some(group) = self.group() {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        let _ = self.child.start_kill();
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        self.kill();
    }
}

async fn keep_end(mut pipe: ChildStderr, kept: Arc<Mutex<Vec<u8>>>) {
    let mut buffer = vec![0; 16 * 1024];
    while let Ok(length @ 1..) = pipe.read(&mut buffer).await {
        let mut kept = kept.lock();
        kept.extend_from_slice(&buffer[..length]);
        let excess = kept.len().saturating_sub(ERROR_BYTES);
        kept.drain(..excess);
    }
}
