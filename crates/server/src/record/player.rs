//! A player as they are stored.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::PlayerId;

#[derive(Clone, Debug)]
pub struct Account {
    pub persona: Persona,
    pub muted: bool,
    pub banned: bool,
}

/// What anyone may know of a player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Persona {
    pub id: PlayerId,
    pub name: CompactString,
    pub bot: bool,
}

/// Why a player has left the server for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Departure {
    Banned,
    Deleted,
}

/// The names behind some ids. Matches store ids alone, so that a new name shows everywhere.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roster(Vec<Persona>);

impl Roster {
    pub fn has_computer(&self) -> bool {
        self.0.iter().any(|persona| super::Computer::behind(persona.id).is_some())
    }

    pub fn get(&self, id: PlayerId) -> Option<&Persona> {
        self.0.iter().find(|persona| persona.id == id)
    }

    /// Answers whether the player is among these.
    pub fn rename(&mut self, persona: &Persona) -> bool {
        self.0.iter_mut().find(|known| known.id == persona.id).map(|known| known.clone_from(persona)).is_some()
    }

    pub fn put(&mut self, persona: Persona) {
        self.0.retain(|known| known.id != persona.id);
        self.0.push(persona);
    }
}

impl FromIterator<Persona> for Roster {
    fn from_iter<I: IntoIterator<Item = Persona>>(personas: I) -> Self {
        Self(personas.into_iter().collect())
    }
}
