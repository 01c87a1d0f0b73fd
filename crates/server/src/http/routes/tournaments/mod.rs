//! Routes for tournaments.

mod creation;
mod reading;
mod running;

use crate::http::route::Route;

pub(super) fn routes() -> Vec<Route> {
    [creation::routes(), reading::routes(), running::routes()].into_iter().flatten().collect()
}
