//! Listing, making, changing and erasing accounts.

use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::domain::{Admin, Caller, Code, Result, Role, Staff};
use crate::http::audit::{Noted, about_player};
use crate::http::extract::{Body, Keyed, Params, Segments};
use crate::http::json::Json;
use crate::http::page::{Page, PageLimit, PageQuery, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::routes::player_views::{PrivatePlayer, Session};
use crate::http::state::Use;
use crate::services::{AccountSearch, Accounts, AdminChange, NewAccount, Ratings};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(list_players), Access::Staff, Rate::Read),
        Route::new(routes!(list_groups), Access::Staff, Rate::Read),
        Route::new(routes!(enrol_player), Access::Staff, Rate::Command),
        Route::new(routes!(open_external_session), Access::Admin, Rate::Command),
        Route::new(routes!(change_player), Access::Staff, Rate::Command),
        Route::new(routes!(erase_player), Access::Staff, Rate::Command),
    ]
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ListQuery {
    /// The start of a name, or of a word of a real name, in any letter case.
    search: Option<String>,
    group: Option<String>,
    #[param(inline)]
    role: Option<Role>,
    /// Finds the one player who has this id in your app. It is for admins alone.
    external_id: Option<String>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// List players, newest first
#[utoipa::path(get, path = "/admin/players", tag = "Admin", params(ListQuery),
    responses((status = 200, description = "A page of players", body = Page<PrivatePlayer>)))]
async fn list_players(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    caller: Caller,
    staff: Staff,
    RawQuery(raw): RawQuery,
    Params(mut query): Params<ListQuery>,
) -> Result<Json<Page<PrivatePlayer>>> {
    // An empty filter is usually none, but an app that looks up an empty id must not be given a stranger.
    if form_urlencoded::parse(raw.unwrap_or_default().as_bytes()).any(|(name, _)| name == "external_id") {
        query.external_id.get_or_insert_default();
    }
    let limit = PageLimit::new(query.limit)?;
    let before = parse_cursor(query.cursor.as_deref())?;
    let mut found = match (query.external_id, query.search) {
        (Some(_), Some(_)) => return Err(Code::InvalidRequest.because("give search or external_id, not both")),
        (Some(id), None) => Vec::from_iter(accounts.find_external(caller.admin()?, &id).await?),
        (None, prefix) => {
            let search =
                AccountSearch { prefix: &prefix.unwrap_or_default(), group: query.group.as_deref(), role: query.role };
            accounts.search(staff, &search, before, limit.to_fetch()).await?
        }
    };
    let next_cursor = limit.cut(&mut found, |last| last.account.profile.id);
    let mut items = Vec::with_capacity(found.len());
    for stored in &found {
        items.push(PrivatePlayer::load_for_staff(staff, &ratings, stored).await?);
    }
    Ok(Json(Page { items, next_cursor }))
}

#[derive(Serialize, ToSchema)]
struct Group {
    name: String,
    /// How many are in it.
    players: u32,
}

/// List groups, by name
///
/// A group exists while a player is in it. Letter case does not tell two apart.
#[utoipa::path(get, path = "/admin/groups", tag = "Admin", params(PageQuery),
    responses((status = 200, description = "A page of groups", body = Page<Group>)))]
async fn list_groups(
    State(accounts): Use<Accounts>,
    staff: Staff,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Group>>> {
    let limit = PageLimit::new(query.limit)?;
    let mut found = accounts.groups(staff, &query.cursor.unwrap_or_default(), limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut found, |(name, _)| name.clone());
    Ok(Json(Page { items: found.into_iter().map(|(name, players)| Group { name, players }).collect(), next_cursor }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Enrolment {
    /// Without it, one is made up.
    #[schema(example = "alice")]
    name: Option<String>,
    /// 8 to 256 characters.
    #[schema(format = Password)]
    password: Option<String>,
    /// Marks a program's account.
    bot: Option<bool>,
}

/// Make a player, whatever the registration mode
#[utoipa::path(post, path = "/admin/players", tag = "Admin", request_body = Enrolment,
    responses((status = 201, description = "The player, and their token", body = Session)))]
async fn enrol_player(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    staff: Staff,
    Keyed(new, key): Keyed<Enrolment>,
) -> Result<impl IntoResponse> {
    let account =
        NewAccount { name: new.name.as_deref(), password: new.password.as_deref(), bot: new.bot.unwrap_or(false) };
    let made = accounts.enrol(staff, account, key).await?;
    Ok((about_player(made.value.stored.account.profile.id, None), Session::first(&ratings, made).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ExternalSession {
    /// Your app's own id for the user: 1 to 255 characters.
    #[schema(example = "user-42")]
    external_id: String,
    /// For a new player. One that is taken or unusable is adjusted.
    name: Option<String>,
    /// Without it, the token lasts until it is revoked.
    #[schema(minimum = 1, example = 3_600_000)]
    expires_in_ms: Option<i64>,
}

/// Sign in one of your own users
///
/// The first call for an `external_id` makes a managed player, and every later one gives that player a new token.
#[utoipa::path(post, path = "/admin/sessions", tag = "Admin", request_body = ExternalSession,
    responses((status = 201, description = "The player, and a new token", body = Session)))]
async fn open_external_session(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    admin: Admin,
    Keyed(new, key): Keyed<ExternalSession>,
) -> Result<impl IntoResponse> {
    let made = accounts.admit_external(admin, &new.external_id, new.name.as_deref(), new.expires_in_ms, key).await?;
    Ok((
        about_player(made.value.stored.account.profile.id, None),
        Session::load_for_admin(admin, &ratings, made).await?,
    ))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayerChange {
    /// A ban revokes every token, refuses sign-in, leaves the queues and forfeits unfinished games.
    banned: Option<bool>,
    /// A muted player cannot chat, invite or change their name.
    muted: Option<bool>,
    name: Option<String>,
    /// Revokes every token.
    #[schema(format = Password)]
    password: Option<String>,
    /// Only an admin can set it. If an organiser made the account or set its password, a promotion revokes its tokens and
    /// that password, so give it a new one.
    role: Option<Role>,
    /// A managed player cannot rename or delete the account.
    managed: Option<bool>,
    /// Up to 60 characters. An empty one removes it.
    group: Option<String>,
    /// Up to 60 characters. An empty one removes it.
    real_name: Option<String>,
}

impl PlayerChange {
    /// For the audit log, which holds no names.
    fn summary(&self) -> String {
        let marks = [("banned", self.banned), ("muted", self.muted), ("managed", self.managed)];
        let marks = marks.into_iter().filter_map(|(field, value)| Some(format!("{field}: {}", value?)));
        let texts = [
            ("name", &self.name),
            ("password", &self.password),
            ("group", &self.group),
            ("real_name", &self.real_name),
        ];
        let texts = texts.into_iter().filter(|(_, text)| text.is_some()).map(|(field, _)| field.to_owned());
        marks.chain(self.role.map(|role| format!("role: {}", role.name()))).chain(texts).collect::<Vec<_>>().join(", ")
    }
}

/// Change a player's account
///
/// All of it happens, or none. A revoked token's sockets close with 1008. An organiser can change only plain players.
#[utoipa::path(patch, path = "/admin/players/{player}", tag = "Admin",
    params(("player" = String, Path, description = "An id or a name")), request_body = PlayerChange,
    responses((status = 200, description = "The player", body = PrivatePlayer)))]
async fn change_player(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    staff: Staff,
    Segments(player): Segments<String>,
    Body(new): Body<PlayerChange>,
) -> Result<(Noted, Json<PrivatePlayer>)> {
    let change = AdminChange {
        name: new.name.as_deref(),
        password: new.password.as_deref(),
        muted: new.muted,
        banned: new.banned,
        managed: new.managed,
        role: new.role,
        group: new.group.as_deref(),
        real_name: new.real_name.as_deref(),
    };
    let stored = accounts.change_as_staff(staff, &player, change).await?;
    let noted = about_player(stored.account.profile.id, Some(new.summary()));
    Ok((noted, Json(PrivatePlayer::load_for_staff(staff, &ratings, &stored).await?)))
}

/// Delete a player
///
/// As if they had deleted the account themselves.
#[utoipa::path(delete, path = "/admin/players/{player}", tag = "Admin",
    params(("player" = String, Path, description = "An id or a name")),
    responses((status = 204, description = "The account is gone")))]
async fn erase_player(
    State(accounts): Use<Accounts>,
    staff: Staff,
    Segments(player): Segments<String>,
) -> Result<(Noted, StatusCode)> {
    Ok((about_player(accounts.delete_as_staff(staff, &player).await?, None), StatusCode::NO_CONTENT))
}
