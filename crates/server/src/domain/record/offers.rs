//! What the seats have proposed to each other.

use boardhall_core::Seat;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::time::Timestamp;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Offers {
    pub draw: Offer,
    pub takeback: Offer,
    pub rematch: Offer,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Offer {
    /// In the order that they agreed, so the first is the one who asked.
    pub agreed: Vec<Seat>,
    /// The asker of each such offer that has not been accepted.
    pub asked_in_vain: Vec<Seat>,
    /// When a seat last agreed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agreed_at: Option<Timestamp>,
}

impl Offers {
    pub fn of(&self, kind: OfferKind) -> &Offer {
        match kind {
            OfferKind::Draw => &self.draw,
            OfferKind::Takeback => &self.takeback,
            OfferKind::Rematch => &self.rematch,
        }
    }

    pub fn of_mut(&mut self, kind: OfferKind) -> &mut Offer {
        match kind {
            OfferKind::Draw => &mut self.draw,
            OfferKind::Takeback => &mut self.takeback,
            OfferKind::Rematch => &mut self.rematch,
        }
    }

    /// A move declines a draw that its seat had not agreed to, and any takeback.
    pub fn lapse_on_move(&mut self, mover: Seat) {
        if !self.draw.agreed.contains(&mover) {
            self.draw.agreed.clear();
        }
        self.takeback.agreed.clear();
    }
}
