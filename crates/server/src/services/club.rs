//! The club's settings: the defaults, then what an admin has set, and then the flags.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::Mutex;
use tokio::time::sleep;

use crate::domain::{Admin, ClubChange, ClubSettings, Code, Error, Registration, Result};
use crate::rooms::ConnectionRegistry;
use crate::store::Store;
use crate::support::LiveSettings;

/// In case word of a change was lost, or its write was in doubt.
const RELOAD_EVERY: Duration = Duration::from_secs(5);

/// A cluster's other nodes.
pub trait RemoteSettings: Send + Sync {
    /// Returns once every node that can be reached has read the settings again.
    fn reload(&self) -> BoxFuture<'_, ()>;
}

pub struct Club {
    pub live: LiveSettings,
    pub flags: ClubChange,
    pub store: Store,
    pub connections: Arc<ConnectionRegistry>,
    pub remote: Option<Arc<dyn RemoteSettings>>,
    /// Held from a read to its use, so that an older one never comes last.
    pub reloading: Mutex<()>,
}

impl Club {
    pub async fn run(self: Arc<Self>) {
        loop {
            sleep(RELOAD_EVERY).await;
            // While the database is down, the last settings stand.
            let _ = self.reload().await;
        }
    }

    pub async fn reload(&self) -> Result<()> {
        let _in_order = self.reloading.lock().await;
        let settings =
            self.store.settings().await?.iter().chain([&self.flags]).fold(ClubSettings::default(), ClubSettings::with);
        let is_private = settings.private;
        if !self.live.set(settings).private && is_private {
            self.connections.close_strangers();
        }
        Ok(())
    }

    pub async fn change(&self, _: Admin, change: ClubChange) -> Result<()> {
        self.store.require_current_peers("changing settings")?;
        let (change, flags) = (change.checked()?, self.flags.fields());
        if let Some((field, _)) =
            change.fields().iter().find(|&(field, value)| flags.get(field).is_some_and(|flag| flag != value))
        {
            return Err(fixed_by_flag(field));
        }
        let next = ClubSettings::clone(&self.live.get()).with(&change);
        if next.registration == Registration::Code && next.registration_code.is_empty() {
            return Err(Code::InvalidRequest.because("registration_code: signing up by code needs one"));
        }
        self.store.change_settings(&change).await?;
        self.reload().await?;
        if let Some(remote) = &self.remote {
            remote.reload().await;
        }
        Ok(())
    }
}

fn fixed_by_flag(field: &str) -> Error {
    Code::NotAllowed.because(format!("{field}: the server was started with a flag for this, which wins"))
}
