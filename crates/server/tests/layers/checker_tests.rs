//! The checker, on source trees small enough to read.

/// Asserts the faults of a tree, which has an empty `lib.rs` and `mod.rs` wherever `files` gives none.
#[track_caller]
fn assert_faults(files: &[(&str, &str)], expected: &[&str]) {
    let folders = files.iter().flat_map(|(name, _)| name.match_indices('/').map(|(end, _)| &name[..end]));
    let indexes = folders.map(|folder| format!("{folder}/mod.rs")).chain(["lib.rs".to_owned()]);
    let given = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned()));
    let sources = indexes.map(|name| (name, String::new())).chain(given).collect();

    assert_eq!(crate::faults(&sources), expected);
}

#[test]
fn a_clean_tree_has_no_faults() {
    let files = [
        ("main.rs", "fn main() { boardhall::run() }"),
        ("lib.rs", "mod cli; pub use cli::run; pub use app::Config;"),
        ("cli/mod.rs", "use crate::Config; pub fn run() { tokio::spawn(crate::rooms::Room::new()); }"),
        ("app/mod.rs", "use anyhow::anyhow; pub struct Config;"),
        ("rooms/mod.rs", "mod room; mod state; pub use room::Room; pub(crate) use self::state::State;"),
        ("rooms/room.rs", "use super::State; use crate::{domain::Id, store}; pub struct Room;"),
        ("rooms/state.rs", "pub(in crate::rooms) struct State; pub(super) fn new() {}"),
        ("store/mod.rs", "use sqlx::Pool; fn open() -> rusqlite::Connection {}"),
        ("domain/mod.rs", "/// Not [`crate::cli::run`], nor tokio::spawn.\npub struct Id; fn f(axum: u8) { g!(axum) }"),
    ];
    assert_faults(&files, &[]);
}

#[test]
fn each_layer_may_import_those_below_it_and_no_other() {
    let rows = ["cli", "app", "lichess ws", "http", "cluster", "services", "rooms", "store", "wire support", "domain"];
    let layers = || rows.iter().enumerate().flat_map(|(row, names)| names.split(' ').map(move |name| (row, name)));
    for (from_row, from) in layers() {
        for (to_row, to) in layers().filter(|&(_, to)| to != from) {
            let (user, used) = (format!("{from}/a.rs"), format!("{to}/b.rs"));
            let place = if to_row == from_row { "beside" } else { "above" };
            let fault = format!("{user}:1 imports {used}, but `{to}` is {place} `{from}`");
            let expected: &[&str] = if to_row > from_row { &[] } else { &[&fault] };
            assert_faults(&[(&user, &format!("use crate::{to}::b::B;")), (&used, "pub struct B;")], expected);
        }
    }
}

#[test]
fn an_import_is_found_however_it_is_written() {
    for source in [
        "use crate::{http::{reply::{self as answer}}};",
        "use crate::http::reply::*;",
        "use super::super::http::reply::Reply;",
        "pub use crate::http::reply::Reply;",
        "use crate::http::reply::MadeByMacro;",
        "fn f() { use crate::http::reply::Reply; }",
        "fn f() -> Vec<crate::http::reply::Reply> {}",
        "fn f() { <crate::http::reply::Reply as Default>::default(); }",
        "fn f() { vec![(Row { reply: crate::http::reply::Reply::new() })]; }",
        "macro_rules! m { () => { $crate::http::reply::Reply } }",
        "#[schema(value_type = crate::http::reply::Reply)] struct S;",
        r#"struct S(#[serde(with = "crate::http::reply")] u8);"#,
        "mod inner { use super::super::super::http::reply::Reply; }",
        "#[cfg(test)] mod tests { use crate::http::reply::Reply; }",
    ] {
        assert_faults(
            &[("store/a.rs", source), ("http/reply.rs", "pub struct Reply;")],
            &["store/a.rs:1 imports http/reply.rs, but `http` is above `store`"],
        );
    }
}

#[test]
fn a_re_export_leads_to_the_file_that_defines_the_item() {
    for index in ["pub use inner::Reply;", "pub(crate) use self::inner::reply::Answer as Reply;", "pub use inner::*;"] {
        let files = [
            ("lib.rs", "pub use http::Reply;"),
            ("http/mod.rs", index),
            ("http/inner/mod.rs", "pub use super::*; pub use reply::Answer as Reply;"),
            ("http/inner/reply.rs", "pub struct Answer;"),
            ("store/a.rs", "\nuse crate::Reply;"),
        ];
        assert_faults(&files, &["store/a.rs:2 imports http/inner/reply.rs, but `http` is above `store`"]);
    }
}

#[test]
fn no_layer_may_import_what_the_root_defines() {
    assert_faults(
        &[("lib.rs", "const NAME: u8 = 0;"), ("cli/mod.rs", "use crate::NAME;")],
        &["cli/mod.rs:1 imports lib.rs, which is above every layer"],
    );
}

#[test]
fn a_circle_of_files_is_shown_step_by_step() {
    let files = [
        ("rooms/mod.rs", "pub use c::C;"),
        ("rooms/a.rs", "use super::b::B; pub struct A;"),
        ("rooms/b.rs", "pub struct B(super::C);"),
        ("rooms/c.rs", "use crate::rooms::a::A; pub struct C;"),
        ("rooms/d.rs", "use super::a::A;"),
    ];
    let circle = "a circle in src/rooms: a -> b -> c -> a
    rooms/a.rs:1 imports rooms/b.rs
    rooms/b.rs:1 imports rooms/c.rs
    rooms/c.rs:1 imports rooms/a.rs";
    assert_faults(&files, &[circle]);
}

#[test]
fn two_folders_make_a_circle_even_if_no_files_do() {
    let files = [
        ("rooms/a/one.rs", "use crate::rooms::b::one::B;"),
        ("rooms/a/two.rs", "pub struct A;"),
        ("rooms/b/one.rs", "pub struct B;"),
        ("rooms/b/two.rs", "use crate::rooms::a::two::A;"),
    ];
    let circle = "a circle in src/rooms: a -> b -> a
    rooms/a/one.rs:1 imports rooms/b/one.rs
    rooms/b/two.rs:1 imports rooms/a/two.rs";
    assert_faults(&files, &[circle]);
}

#[test]
fn an_index_is_on_a_circle_if_it_imports_but_not_if_it_re_exports() {
    let child = ("rooms/a.rs", "use super::Shared; pub struct A;");
    let circle = "a circle in src/rooms: a -> mod.rs -> a
    rooms/a.rs:1 imports rooms/mod.rs
    rooms/mod.rs:1 imports rooms/a.rs";

    assert_faults(&[("rooms/mod.rs", "use a::A; struct Shared;"), child], &[circle]);
    assert_faults(&[("rooms/mod.rs", "pub use a::A; struct Shared;"), child], &[]);
}

#[test]
fn circles_that_touch_are_one_fault_and_separate_ones_are_two() {
    let files = [
        ("rooms/a.rs", "use super::b;"),
        ("rooms/b.rs", "use super::{a, c};"),
        ("rooms/c.rs", "use super::{b, x};"),
        ("rooms/x.rs", "use super::y;"),
        ("rooms/y.rs", "use super::x;"),
    ];
    let touching = "a circle in src/rooms: a -> b -> a
    rooms/a.rs:1 imports rooms/b.rs
    rooms/b.rs:1 imports rooms/a.rs
    longer circles join all of: a, b, c";
    let separate = "a circle in src/rooms: x -> y -> x
    rooms/x.rs:1 imports rooms/y.rs
    rooms/y.rs:1 imports rooms/x.rs";
    assert_faults(&files, &[touching, separate]);
}

#[test]
fn only_test_modules_may_close_a_circle() {
    let b = ("rooms/b.rs", "use super::a;");
    let in_a_file = ("rooms/a/tests/deep.rs", "use crate::rooms::b;");
    let circle = "a circle in src/rooms: a -> b -> a
    rooms/a/tests/deep.rs:1 imports rooms/b.rs
    rooms/b.rs:1 imports rooms/a/mod.rs";

    assert_faults(&[("rooms/a.rs", "#[cfg(test)] mod tests { use crate::rooms::b; }"), b], &[]);
    assert_faults(&[("rooms/a/mod.rs", "#[cfg(all(unix, test))] mod tests;"), in_a_file, b], &[]);
    assert_faults(&[("rooms/a/tests/mod.rs", "#![cfg(test)]"), in_a_file, b], &[]);
    assert_faults(&[("rooms/a/mod.rs", "#[cfg(not(test))] mod tests;"), in_a_file, b], &[circle]);
}

#[test]
fn the_domain_names_no_runtime_and_no_database() {
    for (source, fault) in [
        ("pub use tokio::time::Instant;", "tokio, which `domain` may not"),
        ("use tokio_util::sync;", "tokio_util, which `domain` may not"),
        ("#[cfg(test)] mod tests { #[tokio::test] async fn t() {} }", "tokio, which `domain` may not"),
        ("impl ::axum::response::IntoResponse for E {}", "axum, which `domain` may not"),
        ("#[derive(sqlx::FromRow)] struct Row;", "sqlx, which only `store` may"),
        ("use rusqlite as sql;", "rusqlite, which only `store` may"),
    ] {
        assert_faults(&[("domain/mod.rs", source)], &[&format!("domain/mod.rs:1 names {fault}")]);
    }
}

#[test]
fn only_the_store_names_a_database_crate() {
    assert_faults(
        &[("main.rs", "use rusqlite::Connection;"), ("rooms/a.rs", r#"fn f() { sqlx::query!("") }"#)],
        &["main.rs:1 names rusqlite, which only `store` may", "rooms/a.rs:1 names sqlx, which only `store` may"],
    );
}

#[test]
fn every_top_level_module_is_in_a_layer() {
    assert_faults(
        &[("lib.rs", "mod inline {}"), ("misc/a.rs", ""), ("misc/b.rs", ""), ("util.rs", "")],
        &["`inline` is in no layer: lib.rs", "`misc` is in no layer: misc/mod.rs", "`util` is in no layer: util.rs"],
    );
}
