//! The club's settings, its audit log and its backup.

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio_util::io::ReaderStream;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::domain::{Admin, ClubChange, ClubSettings, Result, Staff};
use crate::http::audit::{Noted, about};
use crate::http::extract::{Body, Params};
use crate::http::json::Json;
use crate::http::page::{Page, PageLimit, PageQuery, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::server_info::Addresses;
use crate::http::state::Use;
use crate::services::{AuditLog, Backups, Club};
use crate::store::AuditEntry;
use crate::wire::{PlayerRef, Time};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(get_settings), Access::Admin, Rate::Read),
        Route::new(routes!(change_settings), Access::Admin, Rate::Command),
        Route::new(routes!(list_addresses), Access::Staff, Rate::Read),
        Route::new(routes!(list_audit), Access::Admin, Rate::Read),
        Route::new(routes!(download_backup), Access::Admin, Rate::Stream).audited(),
    ]
}

#[derive(Serialize, ToSchema)]
#[schema(as = Settings)]
struct SettingsView {
    #[serde(flatten)]
    settings: ClubSettings,
    /// Those that a flag or a variable gives, and that cannot be changed here.
    fixed: Vec<String>,
    /// A backup can be downloaded, as the database is SQLite.
    has_backup: bool,
}

impl SettingsView {
    fn new(club: &Club, backups: &Backups) -> Self {
        let fixed = club.flags.fields().into_iter().map(|(name, _)| name).collect();
        Self { settings: ClubSettings::clone(&club.live.get()), fixed, has_backup: backups.are_possible() }
    }
}

/// Get the club's settings
#[utoipa::path(get, path = "/admin/settings", tag = "Admin",
    responses((status = 200, description = "The settings in force", body = SettingsView)))]
async fn get_settings(State(club): Use<Club>, State(backups): Use<Backups>, _: Admin) -> Json<SettingsView> {
    Json(SettingsView::new(&club, &backups))
}

/// Change the club's settings
///
/// They hold at once, on every node. Changing one that a flag gives is `not_allowed`.
#[utoipa::path(patch, path = "/admin/settings", tag = "Admin", request_body = ClubChange,
    responses((status = 200, description = "The settings in force", body = SettingsView)))]
async fn change_settings(
    State(club): Use<Club>,
    State(backups): Use<Backups>,
    admin: Admin,
    Body(change): Body<ClubChange>,
) -> Result<(Noted, Json<SettingsView>)> {
    let shown = |(name, value)| if name == "registration_code" { name } else { format!("{name}: {value}") };
    let noted = about(None, Some(change.fields().into_iter().map(shown).collect::<Vec<_>>().join(", ")));
    club.change(admin, change).await?;
    Ok((noted, Json(SettingsView::new(&club, &backups))))
}

/// List the addresses at which other devices can reach the server
///
/// It is `--public-url` if that is set, and otherwise those of the networks on which the server listens.
#[utoipa::path(get, path = "/admin/addresses", tag = "Admin",
    responses((status = 200, description = "The URLs; none if only the server's own machine can reach it", body = Page<String>)))]
async fn list_addresses(State(addresses): Use<Addresses>, _: Staff) -> Json<Page<String>> {
    Json(Page { items: addresses.for_others(), next_cursor: None })
}

#[derive(Serialize, ToSchema)]
struct AuditItem {
    id: Uuid,
    at: Time,
    /// Who did it; null for the admin token.
    actor: Option<PlayerRef>,
    /// The route's `operationId`.
    #[schema(example = "change_player")]
    action: String,
    /// Whom it was done to.
    player: Option<PlayerRef>,
    /// The match, tournament, report or webhook that it was done to.
    subject_id: Option<Uuid>,
    #[schema(example = "muted: true")]
    detail: Option<String>,
}

/// List what organisers and admins have done, newest first
///
/// It has every change that they made and every export of theirs, for a year.
#[utoipa::path(get, path = "/admin/audit", tag = "Admin", params(PageQuery),
    responses((status = 200, description = "A page of the log", body = Page<AuditItem>)))]
async fn list_audit(
    State(log): Use<AuditLog>,
    admin: Admin,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<AuditItem>>> {
    let limit = PageLimit::new(query.limit)?;
    let (mut entries, roster) = log.list(admin, parse_cursor(query.cursor.as_deref())?, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut entries, |last| last.id);
    let named = |id: Option<Uuid>| roster.get(id?).map(PlayerRef::from);
    let items = entries.into_iter().map(|AuditEntry { id, at, actor, action, note }| AuditItem {
        id,
        at: Time(at),
        actor: named(actor),
        action,
        player: named(note.player),
        subject_id: note.subject,
        detail: note.detail,
    });
    Ok(Json(Page { items: items.collect(), next_cursor }))
}

/// Download a backup
///
/// It is the whole SQLite database at one moment, with every secret in it. On PostgreSQL this is `not_allowed`.
#[utoipa::path(get, path = "/admin/backup", tag = "Admin",
    responses((status = 200, description = "The database", content_type = "application/octet-stream")))]
async fn download_backup(State(backups): Use<Backups>, admin: Admin) -> Result<Response> {
    let file = ReaderStream::new(tokio::fs::File::from_std(backups.make(admin).await?));
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"boardhall.db\""),
    ];
    Ok((headers, axum::body::Body::from_stream(file)).into_response())
}
