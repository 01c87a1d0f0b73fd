//! Offers as clients see them.

use serde::Serialize;
use utoipa::ToSchema;

use crate::record::Summary;

/// The seats that have agreed to each offer, the one who asked first.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = Offers)]
pub struct OffersView<'a> {
    #[schema(value_type = Vec<u32>)]
    draw: &'a [u8],
    #[schema(value_type = Vec<u32>)]
    takeback: &'a [u8],
    #[schema(value_type = Vec<u32>)]
    rematch: &'a [u8],
}

impl<'a> OffersView<'a> {
    pub fn of(summary: &'a Summary) -> Self {
        summary.offers.as_ref().map_or_else(Self::default, |offers| Self {
            draw: &offers.draw.agreed,
            takeback: &offers.takeback.agreed,
            rematch: &offers.rematch.agreed,
        })
    }
}
