//! The signals that tell a command to stop.

use std::io;

/// Listens from the moment it is called, so a signal during start-up is not lost.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // Once handled, a file that reaches its size limit is a failed write, like a full disk, and not the end of the process.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

/// As [`stop_signal`], and also the loss of the terminal, for a command that has child processes to end.
#[cfg(unix)]
pub fn stop_or_hang_up_signal() -> io::Result<impl Future<Output = ()>> {
    use std::io::IsTerminal;

    use futures_util::future::OptionFuture;
    use tokio::signal::unix::{SignalKind, signal};
    // Under `nohup` there is no terminal, and a handler would undo its work.
    let has_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
    let mut hang_up = has_terminal.then(|| signal(SignalKind::hangup())).transpose()?;
    let (stop, mut quit) = (stop_signal()?, signal(SignalKind::quit())?);
    Ok(async move {
        tokio::select! {
            () = stop => {}
            _ = quit.recv() => {}
            Some(_) = OptionFuture::from(hang_up.as_mut().map(|hang_up| hang_up.recv())) => {}
        }
    })
}

#[cfg(windows)]
pub use stop_signal as stop_or_hang_up_signal;
