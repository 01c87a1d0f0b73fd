//! Becoming an admin, by a one-time link.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::player_views::Session;
use crate::domain::{Error, Made, Result};
use crate::http::extract::Body;
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Accounts, AuditLog, NewAdmin, Ratings};
use crate::store::AuditNote;

pub(super) fn routes() -> Vec<Route> {
    vec![Route::new(routes!(claim_admin), Access::Open, Rate::Command)]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AdminClaim {
    /// What follows the `#` in the link.
    code: String,
    name: String,
    /// 8 to 256 characters.
    #[schema(format = Password)]
    password: String,
    /// If a player has this name already, gives that account the role and the password. Otherwise that is `name_taken`.
    existing: Option<bool>,
}

/// Become an admin, with a one-time code
///
/// A server that has no admin prints a link when it starts, and `boardhall admin-link` makes one at any time.
#[utoipa::path(post, path = "/setup", tag = "Players", request_body = AdminClaim,
    responses((status = 200, description = "The admin, and their token", body = Session)))]
async fn claim_admin(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    State(log): Use<AuditLog>,
    Body(new): Body<AdminClaim>,
) -> Result<Json<Session>> {
    // In a task of its own, so that hanging up keeps nothing out of the log.
    let claiming = tokio::spawn(async move {
        let claim = NewAdmin {
            code: &new.code,
            name: &new.name,
            password: &new.password,
            may_exist: new.existing.unwrap_or(false),
        };
        let session = accounts.claim_admin(claim).await?;
        log.record(Some(session.stored.account.profile.id), "claim_admin", AuditNote::default()).await;
        Ok(session)
    });
    let value = claiming.await.unwrap_or_else(|_| Err(Error::interrupted()))?;
    Ok(Json(Session::load(&ratings, Made { value, is_repeat: false }).await?.0.value))
}
