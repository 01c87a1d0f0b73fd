//! Challenges that are kept alive, open, to a built-in bot, or a rematch.

use reqwest::Method;
use serde_json::json;

use super::{Stream, assert_error, blitz, get_json, post, post_form};
use crate::harness::{Player, TestServer, assert_has, each, eventually, text};

async fn kept_alive(challenger: &Player) -> (Stream, String) {
    let request = challenger.request(Method::POST, "/api/challenge/bob").form(&[("keepAliveStream", "true")]);
    let mut stream = Stream::of(request).await;
    let id = text(&stream.next().await["id"]).to_owned();
    (stream, id)
}

#[tokio::test]
async fn a_challenge_that_is_kept_alive_ends_with_its_answer() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);

    for (player, action, done) in
        [(&bob, "accept", "accepted"), (&alice, "cancel", "canceled"), (&bob, "decline", "declined")]
    {
        let (mut stream, id) = kept_alive(&alice).await;
        assert_eq!(each(&get_json(&bob, "/api/challenge").await["in"], "id"), [&id]);
        assert_eq!(each(&get_json(&alice, "/api/challenge").await["out"], "id"), [&id]);
        post(player, &format!("/api/challenge/{id}/{action}")).await.ok();
        assert_eq!(stream.next().await, json!({"done": done}));
        stream.assert_ends().await;
    }
    assert_error(post(&alice, "/api/challenge/bob").await, 400, "declined your last");
}

#[tokio::test]
async fn a_challenge_lapses_soon_after_its_stream_closes() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let (stream, id) = kept_alive(&alice).await;

    drop(stream);

    eventually("it to lapse", async || {
        server.skip_seconds(2).await;
        bob.get(&format!("/matches/{id}")).await.ok()["status"] == "aborted"
    })
    .await;
}

#[tokio::test]
async fn the_computer_is_challenged_by_its_level() {
    let server = TestServer::start().await;
    let (alice, _namesake) = (server.player("alice").await, server.player("ai").await);

    let game = post_form(&alice, "/api/challenge/ai", &[("level", "1"), ("color", "black")]).await.created();

    let mut stream = Stream::game(&alice, text(&game["id"])).await;
    let full = stream.next().await;
    assert_has(&full, json!({"white": {"aiLevel": 1}, "black": {"name": "alice"}}));
    assert!(full["state"]["moves"] != "" || stream.next().await["moves"] != "");
    assert_error(post(&alice, "/api/challenge/ai").await, 400, "level");
    assert_error(post_form(&alice, "/api/challenge/ai", &[("level", "9")]).await, 400, "1 to 8");
}

#[tokio::test]
async fn an_open_challenge_seats_the_first_two_who_come() {
    let server = TestServer::start().await;
    let (alice, bob, cat) = (server.player("alice").await, server.player("bob").await, server.player("cat").await);
    let open = post_form(&cat, "/api/challenge/open", &[("clock.limit", "60"), ("clock.increment", "1")]).await.ok();
    let id = text(&open["id"]);
    assert_has(&open, json!({"challenger": null, "destUser": null, "timeControl": {"show": "1+1"}}));
    assert_eq!(open["urlBlack"], format!("http://{}/m/{id}?seat=1", server.address()));
    let server = server.restart().await;

    post(&alice, &format!("/api/challenge/{id}/accept?color=black")).await.ok();
    bob.post(&format!("/matches/{id}/join"), json!({"seat": 1})).await.refused("match_full").naming("seat 1");
    post(&bob, &format!("/api/challenge/{id}/accept")).await.ok();

    let seats = json!([{"player": {"name": "bob"}}, {"player": {"name": "alice"}}]);
    assert_has(&server.get(&format!("/matches/{id}")).await.ok(), json!({"status": "in_progress", "seats": seats}));
    for action in ["accept", "cancel"] {
        assert_error(post(&cat, &format!("/api/challenge/{id}/{action}")).await, 404, "no open challenge");
    }
}

#[tokio::test]
async fn open_challenges_are_limited_and_only_their_maker_cancels_them() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let cancel = format!("/api/challenge/{}/cancel", text(&post(&alice, "/api/challenge/open").await.ok()["id"]));
    for _ in 1..50 {
        post(&alice, "/api/challenge/open").await.ok();
    }

    assert_error(post(&alice, "/api/challenge/open").await, 400, "50 open challenges");
    assert_error(post(&bob, &cancel).await, 404, "no open challenge");
    post(&alice, &cancel).await.ok();
    post(&alice, "/api/challenge/open").await.ok();
    assert_error(post_form(&bob, "/api/challenge/open", &[("users", "a,b")]).await, 400, "users");
}

#[tokio::test]
async fn an_offer_of_a_rematch_is_a_challenge_whose_id_is_the_new_games() {
    let server = TestServer::start().await;
    let table = blitz(&server).await;
    let mut events = Stream::events(&table.bob).await;
    events.next().await;
    table.alice.resign(&table.id).await.ok();
    assert_eq!(events.next().await["type"], "gameFinish");
    let offer = async || table.alice.post(&table.path("/offers/rematch"), json!({})).await.ok();

    offer().await;
    let challenge = events.next().await["challenge"].take();
    let id = text(&challenge["id"]);
    assert_has(&challenge, json!({"rematchOf": table.id, "challenger": {"name": "alice"}, "finalColor": "black"}));
    assert_error(post(&table.alice, &format!("/api/challenge/{id}/accept")).await, 404, "");
    post(&table.bob, &format!("/api/challenge/{id}/decline")).await.ok();
    assert_eq!(events.next().await["type"], "challengeCanceled");
    assert_error(post(&table.bob, &format!("/api/challenge/{id}/accept")).await, 404, "");

    offer().await;
    assert_eq!(events.next().await["challenge"]["id"], id);
    for _ in 0..2 {
        post(&table.bob, &format!("/api/challenge/{id}/accept")).await.ok();
    }
    assert_has(&events.next().await, json!({"type": "gameStart", "game": {"id": id, "color": "white"}}));
    assert_eq!(table.state().await["rematch_id"], id);
}
