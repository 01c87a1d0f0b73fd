//! One position at a time, and never for someone in a rated game.

use serde_json::{Value, json};

use super::finished;
use crate::harness::{FOOLS_MATE, Player, Reply, Table, TestServer, X_WINS, assert_has};

async fn evaluate(player: &Player, game: &str, body: Value) -> Reply {
    player.post(&format!("/games/{game}/evaluation"), body).await
}

#[tokio::test]
async fn a_position_is_evaluated_for_seat_0_and_nothing_is_stored() {
    let server = TestServer::start().await;
    let ann = server.player("ann").await;

    let opening = evaluate(&ann, "connect_four", json!({})).await.ok();
    let mate = evaluate(&ann, "chess", json!({"moves": ["f3", "e5", "g4"]})).await.ok();
    let over = evaluate(&ann, "tic_tac_toe", json!({"moves": X_WINS})).await.ok();
    let queen_up = evaluate(&ann, "chess", json!({"moves": ["e4", "e5", "Nf3", "Qh4"]})).await.ok();

    assert_has(&opening, json!({"win_percent": 100.0, "exact": true, "best": "3"}));
    assert_has(&mate, json!({"win_percent": 0.0, "exact": true, "line": ["d8h4"], "line_notation": ["Qh4#"]}));
    assert_has(&over, json!({"win_percent": 100.0, "exact": true, "best": null, "line": []}));
    assert_has(&queen_up, json!({"exact": false, "best": "f3h4"}));
    assert!(queen_up["win_percent"].as_f64() > Some(90.0), "{queen_up}");
    assert_eq!(server.database().count("reviews").await + server.database().count("matches").await, 0);
}

#[tokio::test]
async fn a_bad_request_names_its_fault() {
    let server = TestServer::start().await;
    let ann = server.player("ann").await;

    evaluate(&ann, "chess", json!({"moves": ["e4", "e4"]})).await.refused("illegal_move").naming("moves[1]");
    evaluate(&ann, "tic_tac_toe", json!({"options": {"size": 7, "players": 3}}))
        .await
        .refused("not_allowed")
        .naming("two seats");
    evaluate(&ann, "go", json!({})).await.refused("invalid_options").naming("unknown game");
}

#[tokio::test]
async fn a_rated_match_switches_the_engine_off_for_its_players_in_that_game_until_it_ends() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "tic_tac_toe", "rated": true})).await;
    let watcher = server.player("cat").await;

    for player in [&table.alice, &table.bob] {
        evaluate(player, "tic_tac_toe", json!({})).await.refused("not_allowed").naming("rated");
    }
    evaluate(&watcher, "tic_tac_toe", json!({})).await.ok();
    evaluate(&table.alice, "chess", json!({"moves": FOOLS_MATE})).await.ok();

    table.play(&X_WINS).await;
    Table::seat(&table.alice, &table.bob, json!({"game": "tic_tac_toe"})).await;
    evaluate(&table.alice, "tic_tac_toe", json!({})).await.ok();
}

#[tokio::test]
async fn a_copy_of_a_rated_game_is_neither_reviewed_nor_played_by_a_bot_while_it_goes_on() {
    let server = TestServer::start().await;
    let (alice, bob, cat) = (server.player("alice").await, server.player("bob").await, server.player("cat").await);
    let (casual, rated) = (json!({"game": "tic_tac_toe"}), json!({"game": "tic_tac_toe", "rated": true}));
    let earlier = finished(&alice, &cat, casual.clone(), &X_WINS).await;
    server.skip_seconds(1).await;
    let live = Table::seat(&alice, &bob, rated.clone()).await;
    let position = json!({"position": live.play(&X_WINS[..3]).await["position"]});
    let copies = [
        finished(&alice, &cat, rated, &["0,1", "1,0", "0,0", "2,2"]).await,
        finished(&alice, &cat, json!({"game": "tic_tac_toe", "options": position}), &["2,2"]).await,
    ];

    for (copy, asker) in copies.iter().flat_map(|copy| [(copy, &alice), (copy, &cat)]) {
        asker.post(&copy.path("/review"), json!({})).await.refused("not_allowed").naming("rated");
    }
    for start in [json!({"options": position}), json!({"moves": X_WINS[..3]})] {
        let mut body = start;
        (body["game"], body["bot_level"]) = (json!("tic_tac_toe"), json!(5));
        alice.post("/matches", body).await.refused("not_allowed").naming("rated");
    }
    alice.create_match(json!({"game": "tic_tac_toe", "bot_level": 5})).await;
    for unlike in [earlier, finished(&alice, &cat, casual, &["1,1", "0,0", "2,2"]).await] {
        assert_eq!(unlike.review().await["status"], "done");
    }

    bob.resign(&live.id).await.ok();
    assert_eq!(copies[0].review().await["status"], "done");
}

#[tokio::test]
async fn evaluations_have_a_price() {
    let server = TestServer::unconfigured().await;
    let ann = server.player("ann").await;
    let near_the_end = json!({"moves": X_WINS[..4]});

    for asked in 0..400 {
        let reply = evaluate(&ann, "tic_tac_toe", near_the_end.clone()).await;
        if reply.body.contains("evaluations") {
            reply.refused("rate_limited");
            return assert!(asked >= 120, "refused after {asked}");
        }
        // This waits out the limit on commands, which is over a shorter time.
        if reply.status != 200 {
            server.skip_seconds(1).await;
        }
    }
    panic!("never refused");
}
