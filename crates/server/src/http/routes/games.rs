//! The rules on their own: what can be played, and where some moves lead. Nothing is stored.

use axum::extract::{Extension, State};
use boardhall_core::{GameKind, OptionInfo, OptionKind};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::domain::{Playout, Result, Verdict};
use crate::http::extract::{Body, Segments};
use crate::http::json::Json;
use crate::http::page::Page;
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::Games;
use crate::support::ClientAddress;
use crate::wire::{BoardView, InOrder, MoveList, MoveView, Position, ResultView};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(list_games), Access::Reader, Rate::Read),
        Route::new(routes!(analyse), Access::Reader, Rate::Command),
    ]
}

#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
struct GameView {
    game: &'static str,
    /// In seat order, under the default options.
    #[schema(value_type = Vec<String>)]
    sides: &'static [&'static str],
    #[schema(value_type = HashMap<String, OptionView>)]
    options: InOrder<&'static str, OptionView>,
    #[schema(value_type = Object)]
    defaults: Value,
}

#[derive(Serialize, ToSchema)]
#[schema(as = GameOption)]
struct OptionView {
    /// `integer`, `string`, `array` or `object`.
    r#type: &'static str,
    description: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    minimum: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    maximum: Option<i64>,
    /// What the string, or each item of the array, may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<Vec<String>>)]
    values: Option<&'static [&'static str]>,
}

impl GameView {
    fn of(kind: &GameKind) -> Option<Self> {
        let usual = kind.start(&Value::Null, 0).ok()?;
        let options = kind.options().iter().map(|option| (option.name, option.into()));
        Some(Self {
            game: kind.name(),
            sides: usual.sides(),
            options: InOrder(options.collect()),
            defaults: usual.options(),
        })
    }
}

impl From<&OptionInfo> for OptionView {
    fn from(option: &OptionInfo) -> Self {
        let plain = |r#type| Self { r#type, description: option.about, minimum: None, maximum: None, values: None };
        match option.kind {
            OptionKind::Number { min, max } => Self { minimum: Some(min), maximum: Some(max), ..plain("integer") },
            OptionKind::OneOf(values) => Self { values: Some(values), ..plain("string") },
            OptionKind::SomeOf(values) => Self { values: Some(values), ..plain("array") },
            OptionKind::List => plain("array"),
            OptionKind::Map => plain("object"),
            _ => plain("string"),
        }
    }
}

/// List the games, with their options
#[utoipa::path(get, path = "/games", tag = "Games",
    responses((status = 200, description = "Every game, in one page", body = Page<GameView>)))]
async fn list_games(State(games): Use<Games>) -> Json<Page<GameView>> {
    Json(Page { items: games.catalogue.iter().filter_map(GameView::of).collect(), next_cursor: None })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Question, example = json!({"moves": ["e4", "e5"]}))]
pub(super) struct AnalysisRequest {
    /// The game's own options. A start that is already finished is allowed.
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    pub options: Value,
    pub moves: Option<MoveList>,
}

#[derive(Serialize, ToSchema)]
struct Analysis {
    /// With the defaults filled in, and a random start fixed.
    #[schema(value_type = Object)]
    options: Value,
    start_position: String,
    ply: usize,
    #[serde(flatten)]
    position: Position,
    board: BoardView,
    moves: Vec<MoveView>,
    result: Option<ResultView>,
}

/// Play moves without a match
#[utoipa::path(post, path = "/games/{game}/analysis", tag = "Games", params(("game" = String, Path, example = "chess")),
    request_body = AnalysisRequest, responses((status = 200, description = "The position reached", body = Analysis)))]
async fn analyse(
    State(games): Use<Games>,
    Extension(address): Extension<ClientAddress>,
    Segments(game): Segments<String>,
    Body(asked): Body<AnalysisRequest>,
) -> Result<Json<Analysis>> {
    let Playout { start_position, moves, game, .. } =
        games.analyse(address, &game, &asked.options, asked.moves.unwrap_or_default().0).await?;
    let verdict = game.outcome().map(Verdict::from);
    Ok(Json(Analysis {
        options: game.options(),
        start_position: start_position.into(),
        ply: moves.len(),
        position: Position::of(&game, verdict.is_none()),
        board: game.board().into(),
        moves: moves.iter().map(MoveView::from).collect(),
        result: verdict.and_then(|verdict| ResultView::unrated(&verdict, game.sides().iter().map(|_| false))),
    }))
}
