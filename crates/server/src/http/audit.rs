//! Records what organisers and admins do. The gate does it, so that no route can forget to.

use std::sync::Arc;

use axum::extract::{Extension, Request};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tracing::Instrument;
use uuid::Uuid;

use crate::domain::{Error, PlayerId, Staff};
use crate::services::AuditLog;
use crate::store::AuditNote;

/// A part of a handler's reply, which says what the action was done to. `None` says that nothing was done. Without
/// one, the subject is the id in the path.
pub type Noted = Extension<Option<AuditNote>>;

pub fn about_player(player: PlayerId, detail: Option<String>) -> Noted {
    Extension(Some(AuditNote { player: Some(player), subject: None, detail }))
}

pub fn about(subject: Option<Uuid>, detail: Option<String>) -> Noted {
    Extension(Some(AuditNote { player: None, subject, detail }))
}

/// Runs the handler in a task of its own, so that hanging up keeps nothing out of the log.
pub(super) async fn run_audited(
    log: Arc<AuditLog>,
    staff: Staff,
    action: Arc<str>,
    request: Request,
    next: Next,
) -> Response {
    let subject = request.uri().path().split('/').find_map(|segment| segment.parse().ok());
    let handling = async move {
        let mut response = next.run(request).await;
        let note = response.extensions_mut().remove().unwrap_or(Some(AuditNote { subject, ..AuditNote::default() }));
        if let Some(note) = note.filter(|_| response.status().is_success()) {
            log.record(staff.account(), &action, note).await;
        }
        response
    };
    tokio::spawn(handling.in_current_span()).await.unwrap_or_else(|_| Error::interrupted().into_response())
}
