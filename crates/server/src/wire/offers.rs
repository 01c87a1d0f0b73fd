//! Offers as clients see them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::Summary;

/// The seats that have agreed to each offer, the one who asked first.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = Offers)]
pub struct OffersView {
    #[schema(value_type = Vec<u32>)]
    pub draw: Vec<u8>,
    #[schema(value_type = Vec<u32>)]
    pub takeback: Vec<u8>,
    #[schema(value_type = Vec<u32>)]
    pub rematch: Vec<u8>,
}

impl OffersView {
    pub fn is_empty(&self) -> bool {
        self.draw.is_empty() && self.takeback.is_empty() && self.rematch.is_empty()
    }

    pub fn of(summary: &Summary) -> Self {
        summary.offers.as_ref().map_or_else(Self::default, |offers| Self {
            draw: offers.draw.agreed.clone(),
            takeback: offers.takeback.agreed.clone(),
            rematch: offers.rematch.agreed.clone(),
        })
    }
}
