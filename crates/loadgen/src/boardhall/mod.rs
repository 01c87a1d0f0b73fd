//! Games played through Boardhall's public API.

mod audience;
mod settings;
mod table;
mod view;
mod watcher;

use anyhow::Result;
use tokio::sync::watch;

use self::audience::{Audience, Featured};
pub use self::settings::Settings;
use self::table::Lobby;
pub use self::view::MatchView;
use crate::{Plan, Report, measure};

/// Puts `plan`'s load on the server that `settings` names.
pub async fn load(settings: Settings, plan: &Plan) -> Result<Report> {
    let (featured, followed) = watch::channel(Featured::default());
    if settings.spectators == 0 {
        return measure(Lobby::new(settings, featured, None)?, plan).await;
    }
    let mut audience = Audience::gather(settings.urls.clone(), settings.spectators, followed);
    let lobby = Lobby::new(settings, featured.clone(), Some(audience.arrivals()))?;
    let mut watching = audience.arrivals();
    let played = async {
        let report = measure(lobby, plan).await?;
        featured.send_modify(|featured| featured.is_final = true);
        watching.wait_for(|&behind| behind == 0).await?;
        anyhow::Ok(report)
    };
    tokio::select! {
        report = played => Ok(Report { spectator_events: Some(audience.events()), ..report? }),
        failure = audience.failure() => Err(failure),
    }
}
