//! Games played through Boardhall's public API.

mod http_table;
mod player;
mod settings;
mod spectators;
mod table;
mod view;
mod watcher;

use anyhow::{Result, ensure};
use tokio::sync::watch;

use self::http_table::HttpTarget;
pub use self::settings::Settings;
use self::settings::{Restart, Transport};
use self::spectators::{MatchProgress, Spectators};
use self::table::BoardhallTarget;
pub use self::view::MatchView;
use crate::{Http, Plan, Report, measure};

/// Puts `plan`'s load on the server that `settings` names.
pub async fn load(mut settings: Settings, plan: &Plan) -> Result<Report> {
    if plan.churn {
        settings.restart = Restart::Create;
    }
    if settings.transport == Transport::Http {
        ensure!(settings.spectators == 0 && !plan.hold, "--spectators and --hold need sockets, not --transport http");
        return measure(HttpTarget { http: Http::new()?, settings: settings.into() }, plan).await;
    }
    let (progress, progress_receiver) = watch::channel(MatchProgress::default());
    if settings.spectators == 0 {
        return measure(BoardhallTarget::new(settings, progress, None)?, plan).await;
    }
    let mut spectators = Spectators::spawn(settings.clone(), progress_receiver);
    let target = BoardhallTarget::new(settings, progress.clone(), Some(spectators.watching()))?;
    let mut watching = spectators.watching();
    let played = async {
        let report = measure(target, plan).await?;
        progress.send_modify(|progress| progress.is_final = true);
        watching.wait_for(|&behind| behind == 0).await?;
        anyhow::Ok(report)
    };
    tokio::select! {
        report = played => Ok(Report { spectator_events: Some(spectators.events()), ..report? }),
        failure = spectators.failure() => Err(failure),
    }
}
