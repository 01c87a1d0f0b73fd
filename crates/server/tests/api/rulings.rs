//! Ratings come only from play, and a result says why it happened.

use serde_json::{Value, json};

use crate::clocks::{ended_unasked, timed};
use crate::harness::{FOOLS_MATE, Player, Reply, Table, TestServer, assert_has, number, text};

fn rated(mut settings: Value) -> Value {
    settings["rated"] = true.into();
    settings
}

async fn offer(player: &Player, table: &Table, kind: &str) -> Reply {
    player.post_bytes(&table.path(&format!("/offers/{kind}")), "").await
}

async fn ban(server: &TestServer, player: &Player) {
    let request = server.admin().request(reqwest::Method::PATCH, &format!("/api/v1/admin/players/{}", player.id));
    Reply::to(request.json(&json!({"banned": true}))).await.ok();
}

async fn assert_unrated(table: &Table) {
    for player in [&table.alice, &table.bob] {
        assert_has(&player.record("chess").await, json!({"rating": 1000, "games": 0}));
    }
}

#[tokio::test]
async fn an_offer_of_a_rematch_goes_with_its_makers_account() {
    for (is_banned, restarts) in [(true, false), (false, false), (true, true)] {
        let mut server = TestServer::start().await;
        let table = server.table_with(rated(json!({"game": "chess"}))).await;
        table.play(&FOOLS_MATE).await;
        offer(&table.alice, &table, "rematch").await.ok();
        if restarts {
            server = server.restart().await;
        }

        if is_banned {
            ban(&server, &table.alice).await;
        } else {
            table.alice.delete("/me").await.expect_status(204);
        }

        assert_has(
            &offer(&table.bob, &table, "rematch").await.ok(),
            json!({"rematch_id": null, "offers": {"rematch": [1]}}),
        );
        assert_eq!(table.bob.record("chess").await["games"], 1);
    }
}

#[tokio::test]
async fn a_real_time_offer_of_a_rematch_lapses_once_its_maker_has_left() {
    let server = TestServer::start().await;
    let table = server.table_with(timed(60, 0)).await;
    table.play(&FOOLS_MATE).await;
    let mut socket = table.alice.socket().await;
    socket.watch(&table.id).await;
    offer(&table.alice, &table, "rematch").await.ok();
    server.skip_seconds(10).await;
    assert_eq!(server.get(&table.path("")).await.ok()["offers"]["rematch"], json!([0]));

    socket.ask(json!({"type": "unwatch", "match_id": table.id})).await.ok();
    server.get(&table.path("")).await.ok();
    server.skip_seconds(4).await;

    assert_has(
        &offer(&table.bob, &table, "rematch").await.ok(),
        json!({"rematch_id": null, "offers": {"rematch": [1]}}),
    );
}

#[tokio::test]
async fn a_forfeit_before_both_have_moved_changes_no_rating_but_a_resignation_does() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut settings = rated(timed(600, 0));
    settings["players"] = json!(["alice", "bob"]);
    let organise =
        async || text(&server.admin().post("/admin/matches", settings.clone()).await.created()["id"]).to_owned();
    let table = Table { id: organise().await, alice, bob };

    server.skip_seconds(60).await;

    let result = json!({"winner": 1, "reason": "forfeit", "cause": "no_first_move", "rating_changes": [0, 0]});
    assert_has(&ended_unasked(&server, &table.id, "completed").await["result"], result);
    assert_unrated(&table).await;
    assert_eq!(table.alice.resign(&organise().await).await.ok()["result"]["rating_changes"], json!([-162, 162]));
}

#[tokio::test]
async fn an_agreed_draw_counts_only_once_both_have_moved() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    for (moves, games) in [(&[][..], 0), (&["e4"], 0), (&["e4", "e5"], 1)] {
        let table = Table::seat(&alice, &bob, rated(json!({"game": "chess"}))).await;
        table.play(moves).await;
        offer(&alice, &table, "draw").await.ok();

        assert_has(
            &offer(&bob, &table, "draw").await.ok()["result"],
            json!({"reason": "agreement", "rating_changes": [0, 0]}),
        );
        assert_eq!(alice.record("chess").await["games"], games, "after {moves:?}");
    }
}

#[tokio::test]
async fn resigning_against_a_bare_king_is_a_draw_only_under_the_laws_of_chess() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    for (draws, resigner, winner) in
        [("claim", &alice, json!(null)), ("claim", &bob, json!(0)), ("automatic", &alice, json!(1))]
    {
        let options = json!({"draws": draws, "position": "4k3/8/8/8/8/8/8/R3K3 w - -"});
        let table = Table::seat(&alice, &bob, json!({"game": "chess", "options": options})).await;

        assert_has(
            &resigner.resign(&table.id).await.ok()["result"],
            json!({"winner": winner, "reason": "resignation"}),
        );
    }
}

#[tokio::test]
async fn a_result_names_a_ban_a_deletion_or_a_programs_fault() {
    let server = TestServer::start().await;
    let bob = server.player("bob").await;
    for cause in ["banned", "deleted", "crashed", "timed_out", "illegal_move"] {
        let table = Table::seat(&server.player(cause).await, &bob, json!({"game": "chess"})).await;
        table.play(&["e4", "e5"]).await;
        table
            .alice
            .post(&table.path("/resign"), json!({"cause": "banned"}))
            .await
            .refused("invalid_request")
            .naming("cause");

        match cause {
            "banned" => ban(&server, &table.alice).await,
            "deleted" => _ = table.alice.delete("/me").await.expect_status(204),
            _ => drop(table.alice.post(&table.path("/resign"), json!({"cause": cause})).await.ok()),
        }

        assert_has(&bob.get(&table.path("")).await.ok()["result"], json!({"winner": 1, "cause": cause}));
    }
}

#[tokio::test]
async fn deleting_an_account_erases_its_ratings_even_from_the_game_that_it_resigns() {
    let server = TestServer::start().await;
    let table = server.table_with(rated(json!({"game": "chess"}))).await;
    table.play(&FOOLS_MATE).await;
    Table::seat(&table.alice, &table.bob, rated(json!({"game": "chess"}))).await.play(&["e4", "e5"]).await;

    table.alice.delete("/me").await.expect_status(204);

    assert_eq!(table.bob.record("chess").await["wins"], 2);
    assert_eq!((server.database().count("ratings").await, server.database().count("rating_history").await), (1, 2));
}

#[tokio::test]
async fn a_rematch_shows_the_rating_that_its_maker_has_now() {
    let server = TestServer::start().await;
    let table = server.table_with(rated(json!({"game": "chess"}))).await;
    table.play(&FOOLS_MATE).await;
    offer(&table.alice, &table, "rematch").await.ok();
    Table::seat(&table.alice, &server.player("carol").await, rated(json!({"game": "chess"})))
        .await
        .play(&FOOLS_MATE)
        .await;

    let id = offer(&table.bob, &table, "rematch").await.ok()["rematch_id"].take();

    let shown = server.get(&format!("/matches/{}", text(&id))).await.ok()["seats"][1]["player"].take();
    assert_has(&shown, json!({"name": "alice", "rating": number(&table.alice.record("chess").await["rating"])}));
}

#[tokio::test]
async fn an_account_that_is_deleted_before_both_have_moved_gives_no_rating() {
    let server = TestServer::start().await;
    let table = server.table_with(rated(json!({"game": "chess"}))).await;

    table.alice.delete("/me").await.expect_status(204);

    assert_has(
        &server.get(&table.path("")).await.ok()["result"],
        json!({"cause": "deleted", "rating_changes": [0, 0]}),
    );
    assert_eq!(table.bob.record("chess").await["games"], 0);
}

#[tokio::test]
async fn a_ban_gives_no_win_to_a_bare_king_under_fides_laws() {
    let server = TestServer::start().await;
    let options = json!({"draws": "claim", "position": "4k3/8/8/8/8/8/8/R3K3 w - -"});
    let table = server.table_with(json!({"game": "chess", "options": options})).await;

    ban(&server, &table.alice).await;

    assert_has(&server.get(&table.path("")).await.ok()["result"], json!({"winner": null, "cause": "banned"}));
}
