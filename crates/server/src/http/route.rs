//! A route: its handler, who may call it, how it is counted, and its description.

use std::sync::Arc;

use axum::response::Response;
use axum::routing::MethodRouter;
use utoipa::openapi::path::Paths;
use utoipa::openapi::{RefOr, Schema};
use utoipa_axum::router::UtoipaMethodRouter;

use super::state::ApiState;

/// Who may call a route. The gate checks it before the handler runs, and it is the route's `security` in OpenAPI.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Anyone, even on a private server. The gate ignores any token.
    Open,
    /// Anyone, unless the server is private. A wrong token is refused rather than ignored.
    Reader,
    Player,
    /// A player or the admin. The service decides what each may do.
    Member,
    /// An organiser, or as for `Admin`.
    Staff,
    /// An admin, or the admin token.
    Admin,
    /// The metrics token or the admin token.
    Metrics,
}

/// Which limit a request counts against. Without a player's token, it is always the limit on an address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rate {
    Read,
    Command,
    /// A read that holds its connection open if it has a `wait`.
    Poll,
    /// A read that holds its connection open: a stream or an export.
    Stream,
    /// Counted only if it is refused, which only its room can tell.
    Move,
    SignUp,
    /// Not counted, since a page is many files. It still takes its turn.
    File,
    /// Not counted, since a probe must not fail because its neighbours are busy.
    Probe,
}

#[derive(Clone)]
pub(super) struct Policy {
    pub access: Access,
    pub rate: Rate,
    /// What the audit log calls it, if its use by an organiser or an admin is recorded there.
    pub action: Option<Arc<str>>,
    /// Rewrites the route's refusals, for an API that has its own form for them.
    pub reshape: fn(Response) -> Response,
}

pub struct Route {
    pub(super) path: String,
    pub(super) handler: MethodRouter<ApiState>,
    pub(super) policy: Policy,
    pub(super) description: Option<Description>,
}

pub(super) struct Description {
    pub schemas: Vec<(String, RefOr<Schema>)>,
    pub paths: Paths,
}

impl Route {
    /// A route of the API, from `routes!(handler)`. Its method and path are in the handler's `#[utoipa::path]`.
    pub fn new((schemas, paths, handler): UtoipaMethodRouter<ApiState>, access: Access, rate: Rate) -> Self {
        let path = paths.paths.keys().next().expect("a described handler has a path").clone();
        let route = Self {
            description: Some(Description { schemas, paths }),
            ..Self::undescribed(&path, handler, access, rate)
        };
        if matches!(access, Access::Staff | Access::Admin) && rate == Rate::Command { route.audited() } else { route }
    }

    /// Records its use in the audit log, under its `operationId`. Every admin command is recorded without this.
    pub fn audited(mut self) -> Self {
        let items = self.description.iter().flat_map(|description| description.paths.paths.values());
        let operation =
            items.flat_map(|item| [&item.get, &item.post, &item.put, &item.patch, &item.delete]).flatten().next();
        self.policy.action = operation.and_then(|operation| operation.operation_id.as_deref()).map(Arc::from);
        self
    }

    /// A route that is left out of the OpenAPI description.
    pub fn undescribed(path: &str, handler: MethodRouter<ApiState>, access: Access, rate: Rate) -> Self {
        let policy = Policy { access, rate, action: None, reshape: |response| response };
        Self { path: path.to_owned(), handler, policy, description: None }
    }

    pub fn under(self, prefix: &str) -> Self {
        Self { path: format!("{prefix}{}", self.path), ..self }
    }

    pub fn reshaping_refusals(self, reshape: fn(Response) -> Response) -> Self {
        Self { policy: Policy { reshape, ..self.policy }, ..self }
    }
}
