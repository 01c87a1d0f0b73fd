//! Another program, spoken to in lines of text.

use std::io;
use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

const LINE_BYTES: u64 = 64 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum ProcessFault {
    #[error("it could not be started: {0}")]
    NotStarted(io::Error),
    #[error("it exited, or closed its input or output")]
    Exited,
    #[error("it wrote a line of more than {LINE_BYTES} bytes")]
    LongLine,
}

/// Dropping it kills the program, and whatever that has started.
pub struct ChildProcess {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl ChildProcess {
    /// The program inherits none of the `BOARDHALL_*` variables, since they hold secrets.
    pub fn spawn(mut command: Command) -> Result<Self, ProcessFault> {
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"BOARDHALL_")) {
            command.env_remove(name);
        }
        #[cfg(unix)]
        command.process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
        let mut child = command.spawn().map_err(ProcessFault::NotStarted)?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(ProcessFault::Exited)?;
        Ok(Self { child, input, output: BufReader::new(output) })
    }

    pub async fn write_line(&mut self, line: &str) -> Result<(), ProcessFault> {
        self.input.write_all(format!("{line}\n").as_bytes()).await.map_err(|_| ProcessFault::Exited)
    }

    /// Without the space around it.
    pub async fn read_line(&mut self) -> Result<String, ProcessFault> {
        let mut bytes = Vec::new();
        match (&mut self.output).take(LINE_BYTES).read_until(b'\n', &mut bytes).await {
            Ok(0) | Err(_) => Err(ProcessFault::Exited),
            Ok(length) if length as u64 == LINE_BYTES => Err(ProcessFault::LongLine),
            Ok(_) => Ok(String::from_utf8_lossy(&bytes).trim().to_owned()),
        }
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        // The child has not been waited for, so its id still names its group.
        #[cfg(unix)]
        if let Some(group) = self.child.id().and_then(|id| rustix::process::Pid::from_raw(id.cast_signed())) {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        let _ = self.child.start_kill();
    }
}
