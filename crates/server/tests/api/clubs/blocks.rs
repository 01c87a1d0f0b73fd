//! Keeping two players apart.

use serde_json::json;

use crate::harness::{Player, Table, TestServer, each, text};

async fn block(player: &Player, other: &Player) {
    player.put(&format!("/me/blocks/{}", other.id), json!({})).await.expect_status(204);
}

#[tokio::test]
async fn neither_of_a_blocked_pair_invites_or_joins_the_other() {
    let server = TestServer::start().await;
    let (ada, ben) = (server.player("ada").await, server.player("ben").await);
    let pending = ben.create_match(json!({"game": "chess", "invite": "ada"})).await;

    block(&ada, &ben).await;
    block(&ada, &ben).await;

    assert_eq!(server.get(&format!("/matches/{pending}")).await.ok()["status"], "aborted");
    assert_eq!(each(&ada.get("/me/blocks").await.ok()["items"], "name"), ["ben"]);
    assert_eq!(ben.get("/me/blocks").await.ok()["items"], json!([]));
    ben.delete("/me/blocks/ada").await.expect_status(204);
    for (one, other) in [(&ada, &ben), (&ben, &ada)] {
        one.post("/matches", json!({"game": "chess", "invite": other.id})).await.refused("forbidden");
        one.join(&other.create_match(json!({"game": "chess"})).await).await.refused("forbidden");
    }
    ada.delete("/me/blocks/ben").await.expect_status(204);
    Table::seat(&ada, &ben, json!({"game": "chess", "invite": "ben"})).await;
}

#[tokio::test]
async fn a_block_in_mid_game_hides_chat_both_ways_and_rules_out_a_rematch() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let Table { alice, bob, id } = &table;
    let mut hers = alice.socket().await;
    bob.say(id, "before").await.created();
    hers.watch(id).await;

    block(alice, bob).await;

    let mut his = bob.socket().await;
    alice.say(id, "hers").await.created();
    assert_eq!(hers.expect("chat").await["text"], "hers");
    assert_eq!(each(&his.watch(id).await["chat"], "text"), ["before"]);
    bob.say(id, "after").await.created();
    table.play(&["e4"]).await;
    hers.expect("moved").await;
    assert_eq!(each(&alice.get(&table.path("/chat")).await.ok()["items"], "text"), ["hers"]);
    bob.resign(id).await.ok();
    alice.post(&table.path("/offers/rematch"), json!({})).await.refused("forbidden");
    bob.socket().await.ask(json!({"type": "offer", "match_id": id, "kind": "rematch"})).await.refused("forbidden");
}

#[tokio::test]
async fn the_queue_looks_past_a_blocked_neighbour() {
    let server = TestServer::start().await;
    let (ada, ben) = (server.rated_player("ada", 1000).await, server.rated_player("ben", 1010).await);
    let cy = server.rated_player("cy", 1020).await;
    block(&ada, &ben).await;
    block(&cy, &ben).await;
    let wish = json!({"game": "chess"});

    for player in [&ada, &ben] {
        assert_eq!(player.post("/queue", wish.clone()).await.created()["status"], "waiting");
    }
    let ticket = cy.post("/queue", wish).await.created();

    let seats = server.get(&format!("/matches/{}", text(&ticket["match_id"]))).await.body;
    assert!(seats.contains(&ada.id) && !seats.contains(&ben.id), "{seats}");
}

#[tokio::test]
async fn a_block_parts_two_who_are_already_waiting() {
    let server = TestServer::start().await;
    let (ada, ben) = (server.rated_player("ada", 1000).await, server.rated_player("ben", 1300).await);
    ada.post("/queue", json!({"game": "chess"})).await.created();
    let ticket = ben.post("/queue", json!({"game": "chess"})).await.created();

    block(&ada, &ben).await;
    server.skip_seconds(30).await;

    assert_eq!(ben.get(&format!("/queue/{}", text(&ticket["id"]))).await.ok()["status"], "waiting");
}

#[tokio::test]
async fn a_tournament_still_pairs_a_blocked_pair() {
    let server = TestServer::start().await;
    let cup = server.tournament(2, json!({"format": "round_robin"})).await;
    block(&cup.players[0], &cup.players[1]).await;
    cup.order("/start").await.ok();

    cup.win(0).await;

    assert_eq!(cup.reach("status", "finished").await["winner"]["name"], "p0");
}

#[tokio::test]
async fn whoever_is_declined_waits_and_whoever_is_muted_cannot_invite() {
    let server = TestServer::start().await;
    let (ada, ben, _) = (server.player("ada").await, server.player("ben").await, server.player("cy").await);
    let invite = |name| json!({"game": "chess", "invite": name});
    ada.abort(&ben.create_match(invite("ada")).await).await.ok();

    ben.post("/matches", invite("ada")).await.refused("rate_limited").naming("10 min");
    ben.create_match(invite("cy")).await;
    ada.create_match(invite("ben")).await;
    server.skip_seconds(601).await;
    ben.create_match(invite("ada")).await;

    server.admin().patch("/admin/players/ben", json!({"muted": true})).await.ok();
    ben.post("/matches", invite("cy")).await.refused("forbidden").naming("muted");
    ben.delete("/me").await.refused("forbidden").naming("muted");
    ben.create_match(json!({"game": "chess"})).await;
}
