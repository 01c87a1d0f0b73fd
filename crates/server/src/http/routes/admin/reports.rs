//! The queue of reports.

use axum::extract::{Extension, State};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::domain::{ReportStatus, Result, Staff};
use crate::http::audit::Noted;
use crate::http::extract::{Body, Id, Params};
use crate::http::json::Json;
use crate::http::page::{Page, PageLimit, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::Reports;
use crate::store::AuditNote;
use crate::wire::ReportView;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(list_reports), Access::Staff, Rate::Read),
        Route::new(routes!(change_report), Access::Staff, Rate::Command),
    ]
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ReportQuery {
    #[param(inline)]
    status: Option<ReportStatus>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// List reports with their evidence, newest first
///
/// A page also ends once it holds 500 messages. An organiser is not shown the reports about themselves.
#[utoipa::path(get, path = "/admin/reports", tag = "Admin", params(ReportQuery),
    responses((status = 200, description = "A page of reports", body = Page<ReportView>)))]
async fn list_reports(
    State(reports): Use<Reports>,
    staff: Staff,
    Params(query): Params<ReportQuery>,
) -> Result<Json<Page<ReportView>>> {
    let (limit, before) = (PageLimit::new(query.limit)?, parse_cursor(query.cursor.as_deref())?);
    let (items, has_more) = reports.list(staff, query.status, before, limit.size()).await?;
    let next_cursor = items.last().filter(|_| has_more).map(|last| last.item.id.to_string());
    Ok(Json(Page { items, next_cursor }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReportChange {
    status: ReportStatus,
}

/// Close a report, or open it again
///
/// It is deleted, with its evidence, 90 days after it is closed.
#[utoipa::path(patch, path = "/admin/reports/{id}", tag = "Admin", params(("id" = Uuid, Path)), request_body = ReportChange,
    responses((status = 200, description = "The report", body = ReportView)))]
async fn change_report(
    State(reports): Use<Reports>,
    staff: Staff,
    Id(id): Id,
    Body(ReportChange { status }): Body<ReportChange>,
) -> Result<(Noted, Json<ReportView>)> {
    let report = reports.set_status(staff, id, status).await?;
    let detail = if status == ReportStatus::Closed { "closed" } else { "opened again" };
    let note = AuditNote { player: Some(report.player.id), subject: Some(id), detail: Some(detail.to_owned()) };
    Ok((Extension(Some(note)), Json(report)))
}
