//! Every route and socket frame, tried by every kind of caller. The expectations are in `table.txt`.

mod attempt;
mod scene;
mod table;

use std::collections::BTreeSet;

use attempt::{Line, attempt};
use scene::{EVERYTHING, Scene, Stage};
use serde_json::{Value, json};
use table::{FRAME, Mode, ROLES, Role, Row, rows};

/// What the server says it takes, as `GET /api/v1/matches/{id}` or `FRAME move`.
fn operations() -> BTreeSet<String> {
    let document: Value = yaml_serde::from_str(&boardhall::openapi_yaml()).unwrap();
    let mut operations = BTreeSet::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        operations
            .extend(methods.as_object().unwrap().keys().map(|method| format!("{} {path}", method.to_uppercase())));
    }
    let frames = document["components"]["schemas"]["ClientFrame"]["discriminator"]["mapping"].as_object().unwrap();
    operations.extend(frames.keys().map(|kind| format!("{FRAME} {kind}")));
    operations
}

#[test]
fn every_operation_and_frame_has_a_row_and_every_row_an_operation() {
    let operations = operations();
    let mut unstated = operations.clone();

    for row in rows() {
        // As in the router, a fixed segment outranks a parameter.
        let fitting = operations.iter().filter(|operation| row.fits(operation));
        let operation = fitting.min_by_key(|operation| operation.matches('{').count());
        unstated.remove(operation.unwrap_or_else(|| panic!("the server has no operation for the row {row}")));
    }

    assert!(unstated.is_empty(), "access/table.txt needs a row for each of {unstated:#?}");
}

/// Tries one cell of the table, and says what is wrong with the answer.
async fn faults_in(scene: &Scene<'_>, row: &Row, role: Role, mode: Mode) -> Vec<String> {
    let (outcome, expected) = (attempt(scene, row, role).await, row.expected(role, mode));
    let mut faults = Vec::new();
    if outcome.code != expected {
        faults.push(format!("{row} as {role:?}: expected {expected}, got {}: {:.200}", outcome.code, outcome.heard));
    }
    if mode == Mode::Private && matches!(role, Role::Stranger | Role::Banned) {
        let leaked = scene.secrets_in(&outcome.heard);
        faults.extend(leaked.iter().map(|secret| format!("{row} as {role:?}: the answer holds {secret:?}")));
    }
    faults
}

async fn walk_refusals(mode: Mode) {
    let stage = Stage::start(mode).await;
    let scene = stage.scene(EVERYTHING).await;
    let mut before = scene.state().await;
    let mut faults = Vec::new();
    for row in rows() {
        for role in ROLES.into_iter().filter(|&role| row.expected(role, mode) != "ok") {
            faults.extend(faults_in(&scene, &row, role, mode).await);
        }
        let after = scene.state().await;
        let changed = before.iter().zip(&after).filter(|(before, after)| before != after);
        faults.extend(changed.map(|(before, after)| format!("{row}: a refusal changed {before} to {after}")));
        before = after;
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

async fn walk_successes(mode: Mode) {
    let stage = Stage::start(mode).await;
    let shared = stage.scene(EVERYTHING).await;
    let mut faults = Vec::new();
    for row in rows() {
        for role in ROLES.into_iter().filter(|&role| row.expected(role, mode) == "ok") {
            faults.extend(if row.method == "GET" {
                faults_in(&shared, &row, role, mode).await
            } else {
                faults_in(&stage.scene(&row.to_string()).await, &row, role, mode).await
            });
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[tokio::test]
async fn an_open_server_refuses_what_the_table_refuses_and_nothing_changes() {
    walk_refusals(Mode::Open).await;
}

#[tokio::test]
async fn an_open_server_allows_what_the_table_allows() {
    walk_successes(Mode::Open).await;
}

#[tokio::test]
async fn a_private_server_refuses_what_the_table_refuses_and_nothing_changes_or_leaks() {
    walk_refusals(Mode::Private).await;
}

#[tokio::test]
async fn a_private_server_allows_what_the_table_allows_and_nothing_leaks() {
    walk_successes(Mode::Private).await;
}

#[tokio::test]
async fn a_stranger_who_asks_to_watch_hears_the_game_go_on_only_on_an_open_server() {
    for (mode, hears) in [(Mode::Open, true), (Mode::Private, false)] {
        let stage = Stage::start(mode).await;
        let scene = stage.scene("{live}").await;
        let id = scene.fill("{live}", Role::Stranger);
        let mut stranger = Line::open(&scene, Role::Stranger).await;
        stranger.ask(json!({"type": "watch", "match_id": id})).await;

        scene.client(Role::Owner).post(&format!("/matches/{id}/moves"), json!({"move": "e4"})).await.ok();
        scene.client(Role::Other).post(&format!("/matches/{id}/chat"), json!({"text": "bold"})).await.created();

        let heard = stranger.ask(json!({"type": "ping"})).await.heard;
        assert_eq!([heard.contains("\"moved\""), heard.contains("bold")], [hears; 2], "{heard}");
        assert_eq!(scene.secrets_in(&heard).is_empty(), !hears, "{heard}");
    }
}
