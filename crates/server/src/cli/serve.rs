//! `boardhall serve`: logging, signals, and the server between them.

use boardhall_core::Catalogue;

use super::output::{CommandResult, print};
use super::signals::stop_signal;
use crate::app::{Config, Server, start_logging};

pub(super) async fn serve(config: Config, catalogue: Catalogue) -> CommandResult {
    start_logging(&config.log, config.log_format)?;
    allow_many_files();
    let told_to_stop = stop_signal()?;
    let server = Server::start_with(config, catalogue).await?;
    print(&server.greeting().await?)?;
    let outcome = tokio::select! {
        () = told_to_stop => Ok(()),
        error = server.fenced() => Err(error),
    };
    server.stop().await;
    Ok(outcome?)
}

/// The usual soft limit of 1,024 would allow few sockets. Where it cannot be raised, the cap on connections follows it.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        // macOS calls the hard limit infinite, and refuses that as a soft one.
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit { current: maximum.or(current.map(|files| files.max(10_240))), maximum },
        );
    }
}
