//! PGN in and out.

use serde_json::{Value, json};

use crate::harness::{Client, FOOLS_MATE, Reply, Table, TestServer, X_WINS, array, assert_has, each, text};

async fn games_in(server: &Client, file: impl Into<Vec<u8>>) -> Value {
    server.post_bytes("/pgn", file).await.ok()["games"].take()
}

#[tokio::test]
async fn an_exported_match_reads_back_with_names_that_stay_text() {
    let server = TestServer::start().await;
    let (white, black) = (server.player(r#"a"] [X "\"#).await, server.player("Zoë").await);
    let table = Table::seat(&white, &black, json!({"game": "chess", "rated": true})).await;
    let state = table.play(&FOOLS_MATE).await;

    let file = server.get(&table.path("/pgn")).await;

    assert!(file.header("content-type").starts_with("application/x-chess-pgn"));
    assert!(file.body.ends_with("\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"), "{}", file.body);
    let tags = json!({"White": r#"a"] [X "\"#, "Black": "Zoë", "Result": "0-1", "BlackRatingDiff": "+162"});
    let game = json!({"tags": tags, "moves": state["moves"], "position": state["position"]});
    assert_has(&games_in(&server, file.body).await, json!([game]));
}

#[tokio::test]
async fn every_kind_of_chess_survives_export_and_import() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let variants = server.get("/games").await.ok()["items"][0]["options"]["variant"]["values"].take();
    let custom = json!({"pieces": {"C": "RN"}, "promotions": ["C"], "position": "4k3/8/8/8/8/8/P7/C3K3 b - - 0 9"});

    for options in array(&variants).iter().map(|variant| json!({"variant": variant})).chain([custom]) {
        let table = Table::seat(&alice, &bob, json!({"game": "chess", "options": options})).await;
        let mut state = table.state().await;
        for ply in 0..4 {
            state = table.play(&[text(&state["legal_moves"][ply])]).await;
        }

        let games = games_in(&server, server.get(&table.path("/pgn")).await.body).await;

        assert_has(&games, json!([{"tags": {"Result": "*"}, "moves": state["moves"], "position": state["position"]}]));
        let continued = json!({"game": "chess", "options": games[0]["options"], "moves": games[0]["moves"]});
        assert_eq!(alice.post("/matches", continued).await.created()["position"], state["position"]);
    }
}

#[tokio::test]
async fn a_players_export_has_every_completed_game_of_chess_that_the_reader_may_list() {
    let server = TestServer::start().await;
    let other_game = server.table("tic_tac_toe").await;
    other_game.play(&X_WINS).await;
    let (alice, bob) = (&other_game.alice, &other_game.bob);
    Table::seat(alice, bob, json!({"game": "chess"})).await;
    let mut newest_first = Vec::new();
    // More than one page.
    for visibility in ["public"; 101].into_iter().chain(["unlisted"]) {
        let table = Table::seat(alice, bob, json!({"game": "chess", "visibility": visibility})).await;
        alice.resign(&table.id).await.ok();
        newest_first.insert(0, table.id);
    }

    for (reader, expected) in [(&**bob, &newest_first[..]), (&*server, &newest_first[1..])] {
        let games = games_in(&server, reader.get("/players/Alice/pgn").await.body).await;

        assert_eq!(array(&games).iter().map(|game| text(&game["tags"]["GameId"])).collect::<Vec<_>>(), expected);
    }
    server.get(&other_game.path("/pgn")).await.refused("not_found").naming("chess");
}

#[tokio::test]
async fn one_bad_game_is_named_and_does_not_spoil_the_rest() {
    let server = TestServer::start().await;

    let games = games_in(&server, "1. e4 e5 *\n\n[White \"b\"]\n\n1. e4\nKe7 *\n\n[White \"c\"]\n1. d4").await;

    assert_has(&games, json!([{}, {"tags": {"White": "b"}, "line": 6}, {"tags": {"White": "c"}}]));
    assert!(text(&games[1]["error"]).contains("Ke7"));
    assert_eq!(each(&games[2]["moves"], "move"), ["d2d4"]);
}

#[tokio::test]
async fn a_long_answer_arrives_whole_and_too_long_a_file_is_refused() {
    let server = TestServer::start().await;

    assert_eq!(array(&games_in(&server, "1. e4 e5 1-0\n\n".repeat(5_000)).await).len(), 5_000);

    server.post_bytes("/pgn", " ".repeat(5 * 1024 * 1024 + 1)).await.refused("too_large");
}

#[tokio::test]
async fn a_declared_charset_is_honoured_and_the_reply_names_the_encoding() {
    let server = TestServer::start().await;
    let post = async |media_type: &str, file: &'static [u8]| {
        let request = server.request(reqwest::Method::POST, "/api/v1/pgn").header("content-type", media_type);
        Reply::to(request.body(file)).await
    };
    let (cyrillic, latin) = (b"[White \"\xc8\xe2\xe0\xed\xee\xe2\"]\n\n1. e4 *", b"[White \"R\xe9ti\"]\n\n1. e4 *");

    for (media_type, file, encoding, name) in [
        ("text/plain; charset=\"Windows-1251\"", &cyrillic[..], "windows-1251", "Иванов"),
        ("text/plain; charset=windows-1251", latin, "windows-1251", "Rйti"),
        ("application/x-chess-pgn", cyrillic, "windows-1251", "Иванов"),
        ("text/plain; charset=utf-8", latin, "UTF-8", "R\u{fffd}ti"),
        ("text/plain; charset=iso-8859-1", "\u{feff}[White \"Réti\"]\n\n1. e4 *".as_bytes(), "UTF-8", "Réti"),
    ] {
        let read = post(media_type, file).await.ok();
        assert_has(&read, json!({"encoding": encoding, "games": [{"tags": {"White": name}}]}));
        assert_eq!(read["has_bad_bytes"], name.contains('\u{fffd}'));
    }
    post("text/plain; charset=klingon", latin).await.refused("invalid_request").naming("klingon");
}

#[tokio::test]
async fn a_game_with_an_error_has_the_moves_before_it() {
    let server = TestServer::start().await;

    let game = server.post_bytes("/pgn", "1. e4 Cc6 *").await.ok()["games"][0].clone();

    assert_has(&game, json!({"moves": [{"notation": "e4"}], "options": {"variant": "standard"}}));
    assert!(text(&game["error"]).contains("C names no piece"), "{game}");
}

#[tokio::test]
async fn an_export_has_whole_seconds_and_its_further_tags_in_order() {
    let server = TestServer::start().await;
    let clock = json!({"initial_ms": 90_500, "increment_ms": 1_400});
    let table = server.table_with(json!({"game": "chess", "options": {"variant": "chess960"}, "clock": clock})).await;

    let pgn = server.get(&table.path("/pgn")).await.body;

    let names: Vec<_> = pgn.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next()).collect();
    assert_eq!(names[..7], ["Event", "Site", "Date", "Round", "White", "Black", "Result"]);
    assert!(names[7..].is_sorted() && names.contains(&"FEN"), "{pgn}");
    assert!(pgn.contains(r#"[TimeControl "91+1"]"#), "{pgn}");
}
