//! Games played through Boardhall's public API.

mod audience;
mod settings;
mod table;
mod view;
mod watcher;

use anyhow::Result;
use tokio::sync::watch;

use self::audience::Audience;
pub use self::settings::Settings;
use self::table::Lobby;
pub use self::view::MatchView;
use crate::{Plan, Report, measure};

/// Puts `plan`'s load on the server that `settings` names.
pub async fn load(settings: Settings, plan: &Plan) -> Result<Report> {
    let (featured, followed) = watch::channel(String::new());
    if settings.spectators == 0 {
        return measure(Lobby::new(settings, featured, None)?, plan).await;
    }
    let mut audience = Audience::gather(settings.urls.clone(), settings.spectators, followed);
    let lobby = Lobby::new(settings, featured, Some(audience.arrivals()))?;
    tokio::select! {
        report = measure(lobby, plan) => Ok(Report { spectator_events: Some(audience.events()), ..report? }),
        failure = audience.failure() => Err(failure),
    }
}
