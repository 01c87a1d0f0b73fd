//! The club's settings as they are now, for every layer that goes by them.

use std::sync::Arc;

use parking_lot::RwLock;

use crate::domain::ClubSettings;

#[derive(Clone, Default)]
pub struct LiveSettings(Arc<RwLock<Arc<ClubSettings>>>);

impl LiveSettings {
    pub fn get(&self) -> Arc<ClubSettings> {
        self.0.read().clone()
    }

    /// Returns those that it replaces.
    pub fn set(&self, settings: ClubSettings) -> Arc<ClubSettings> {
        std::mem::replace(&mut self.0.write(), Arc::new(settings))
    }
}
