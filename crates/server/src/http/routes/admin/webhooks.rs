//! Webhooks, and their deliveries.

use axum::extract::State;
use axum::http::StatusCode;
use reqwest::Url;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::domain::{Admin, Code, EventType, Made, Result};
use crate::http::audit::{Noted, about};
use crate::http::extract::{Id, Keyed, Params};
use crate::http::json::{Created, Json};
use crate::http::page::{Page, PageLimit, PageQuery, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::Webhooks;
use crate::store::{Delivery, Webhook};
use crate::wire::Time;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(create_webhook), Access::Admin, Rate::Command),
        Route::new(routes!(list_webhooks), Access::Admin, Rate::Read),
        Route::new(routes!(get_webhook), Access::Admin, Rate::Read),
        Route::new(routes!(delete_webhook), Access::Admin, Rate::Command),
        Route::new(routes!(list_deliveries), Access::Admin, Rate::Read),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewWebhook {
    #[schema(example = "https://app.example/hook")]
    url: String,
    /// Without it, the hook gets every type, those of later versions too.
    types: Option<Vec<EventType>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Webhook)]
struct WebhookView {
    id: Uuid,
    /// Any password in it is hidden.
    url: String,
    /// Null for every type.
    types: Option<Vec<EventType>>,
    /// Its receiver replied 410, and is sent nothing more.
    disabled: bool,
}

#[derive(Serialize, ToSchema)]
struct CreatedWebhook {
    #[serde(flatten)]
    about: WebhookView,
    /// Signs each delivery. No other route shows it.
    secret: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Delivery)]
struct DeliveryView {
    /// The event's id, which is also the `webhook-id` of every try.
    id: Uuid,
    r#type: EventType,
    /// When the event happened.
    at: Time,
    status: DeliveryStatus,
    attempts: u32,
    last_attempt_at: Option<Time>,
    /// The receiver's HTTP status at the latest try, if it replied.
    last_status: Option<i64>,
    /// Why the latest try failed.
    last_error: Option<String>,
    /// Null unless it is pending.
    next_attempt_at: Option<Time>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum DeliveryStatus {
    Pending,
    Delivered,
    Failed,
}

impl From<Webhook> for WebhookView {
    fn from(Webhook { id, url, types, disabled, .. }: Webhook) -> Self {
        let url = Url::parse(&url).ok().filter(|url| url.password().is_some()).map_or(url, |mut url| {
            let _ = url.set_password(Some("hidden"));
            url.into()
        });
        Self { id, url, types: Some(types).filter(|types| !types.is_empty()), disabled }
    }
}

impl From<Delivery> for DeliveryView {
    fn from(Delivery { event, due_at, attempts, tried_at, last_status, last_error, .. }: Delivery) -> Self {
        let status = match due_at {
            Some(_) => DeliveryStatus::Pending,
            None if attempts > 0 && last_error.is_none() => DeliveryStatus::Delivered,
            None => DeliveryStatus::Failed,
        };
        let (last_attempt_at, next_attempt_at) = (tried_at.map(Time), due_at.map(Time));
        Self {
            id: event.id,
            r#type: event.kind,
            at: Time(event.at),
            status,
            attempts,
            last_attempt_at,
            last_status,
            last_error,
            next_attempt_at,
        }
    }
}

/// Make a webhook
///
/// Each later event is posted to the URL at least once, signed as Standard Webhooks has it. Only a 2xx reply succeeds,
/// 410 disables the hook, and anything else is tried again for three days. There can be 20 hooks.
#[utoipa::path(post, path = "/admin/webhooks", tag = "Events", request_body = NewWebhook,
    responses((status = 201, description = "The hook, and its secret", body = CreatedWebhook)))]
async fn create_webhook(
    State(hooks): Use<Webhooks>,
    admin: Admin,
    Keyed(new, key): Keyed<NewWebhook>,
) -> Result<(Noted, Created<CreatedWebhook>)> {
    if new.types.as_ref().is_some_and(Vec::is_empty) {
        return Err(Code::InvalidRequest.because("types: name at least one, or leave it out for all"));
    }
    let Made { value: hook, is_repeat } = hooks.create(admin, &new.url, new.types.unwrap_or_default(), key).await?;
    Ok((
        about(Some(hook.id), None),
        Created(Made { value: CreatedWebhook { secret: hook.secret.clone(), about: hook.into() }, is_repeat }),
    ))
}

/// List webhooks, newest first
#[utoipa::path(get, path = "/admin/webhooks", tag = "Events", params(PageQuery),
    responses((status = 200, description = "A page of hooks", body = Page<WebhookView>)))]
async fn list_webhooks(
    State(hooks): Use<Webhooks>,
    admin: Admin,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<WebhookView>>> {
    let (limit, before) = (PageLimit::new(query.limit)?, parse_cursor(query.cursor.as_deref())?.unwrap_or(Uuid::max()));
    let mut items: Vec<WebhookView> =
        hooks.list(admin).await?.into_iter().filter(|hook| hook.id < before).map(Into::into).collect();
    let next_cursor = limit.cut(&mut items, |last| last.id);
    Ok(Json(Page { items, next_cursor }))
}

/// Get a webhook
#[utoipa::path(get, path = "/admin/webhooks/{id}", tag = "Events", params(("id" = Uuid, Path)),
    responses((status = 200, description = "The hook", body = WebhookView)))]
async fn get_webhook(State(hooks): Use<Webhooks>, admin: Admin, Id(id): Id) -> Result<Json<WebhookView>> {
    Ok(Json(hooks.find(admin, id).await?.into()))
}

/// Delete a webhook
///
/// Its pending deliveries are dropped.
#[utoipa::path(delete, path = "/admin/webhooks/{id}", tag = "Events", params(("id" = Uuid, Path)),
    responses((status = 204, description = "The hook is gone")))]
async fn delete_webhook(State(hooks): Use<Webhooks>, admin: Admin, Id(id): Id) -> Result<StatusCode> {
    hooks.delete(admin, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List a webhook's deliveries, newest first
#[utoipa::path(get, path = "/admin/webhooks/{id}/deliveries", tag = "Events", params(("id" = Uuid, Path), PageQuery),
    responses((status = 200, description = "A page of deliveries", body = Page<DeliveryView>)))]
async fn list_deliveries(
    State(hooks): Use<Webhooks>,
    admin: Admin,
    Id(id): Id,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<DeliveryView>>> {
    let limit = PageLimit::new(query.limit)?;
    let mut found = hooks.deliveries(admin, id, parse_cursor(query.cursor.as_deref())?, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut found, |last| last.position);
    Ok(Json(Page { items: found.into_iter().map(Into::into).collect(), next_cursor }))
}
