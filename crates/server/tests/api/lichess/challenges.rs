use serde_json::json;

use super::{Stream, assert_error, post, post_form, post_json};
use crate::harness::{Table, TestServer, assert_has, text};

const ENDGAME: &str = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1";

#[tokio::test]
async fn an_invitation_is_a_challenge_whose_id_is_the_games() {
    let server = TestServer::start().await;
    let (alice, bot) = (server.player("Alice").await, server.player("bot").await);
    let mut events = Stream::events(&bot).await;

    let clock = json!({"initial_ms": 300_000, "increment_ms": 2_000});
    let id = alice.create_match(json!({"game": "chess", "invite": "bot", "rated": true, "clock": clock})).await;

    let challenge = json!({
        "id": id, "rated": true, "variant": {"key": "standard"}, "perf": {"name": "Blitz"}, "speed": "blitz",
        "color": "white", "finalColor": "white", "timeControl": {"type": "clock", "limit": 300, "increment": 2},
        "challenger": {"name": "Alice", "rating": 1_000}, "destUser": {"name": "bot"}, "initialFen": "startpos",
    });
    assert_has(&events.next().await, json!({"type": "challenge", "challenge": challenge}));
    assert_error(alice.fetch(&format!("/api/bot/game/stream/{id}")).await, 404, "not started");
    let accept = format!("/api/challenge/{id}/accept");
    assert_error(post(&alice, &accept).await, 404, "no open challenge");
    for _ in 0..2 {
        assert_eq!(post(&bot, &accept).await.ok(), json!({"ok": true}));
    }
    let game = json!({
        "id": id, "gameId": id, "color": "black", "opponent": {"username": "Alice"}, "speed": "blitz",
        "isMyTurn": false, "secondsLeft": 300,
    });
    assert_has(&events.next().await, json!({"type": "gameStart", "game": game}));
    assert_has(&bot.fetch("/api/account/playing").await.ok(), json!({"nowPlaying": [game]}));

    alice.resign(&id).await.ok();
    let finished = json!({"id": id, "status": {"id": 31, "name": "resign"}, "winner": "black"});
    assert_has(&events.next().await, json!({"type": "gameFinish", "game": finished}));
    assert_eq!(bot.fetch("/api/account/playing").await.ok(), json!({"nowPlaying": [], "nbMyTurn": 0}));
}

#[tokio::test]
async fn both_sides_hear_a_challenge_declined_with_its_reason_or_canceled() {
    let server = TestServer::start().await;
    let (one, two) = (server.player("one").await, server.player("two").await);
    let mut streams = [Stream::events(&one).await, Stream::events(&two).await];
    let declined = json!({"declineReasonKey": "timecontrol", "destUser": {"name": "two"}, "speed": "correspondence"});

    for (player, answer, kind, more) in
        [(&one, "cancel", "challengeCanceled", json!({})), (&two, "decline", "challengeDeclined", declined)]
    {
        let id = post(&one, "/api/challenge/two").await.ok()["id"].take();
        for events in &mut streams {
            assert_has(&events.next().await, json!({"type": "challenge", "challenge": {"id": id}}));
        }
        let path = |answer: &str| format!("/api/challenge/{}/{answer}", text(&id));
        post_form(player, &path(answer), &[("reason", "timeControl")]).await.ok();
        for events in &mut streams {
            let event = events.next().await;
            assert_has(&event, json!({"type": kind, "challenge": {"id": id}}));
            assert_has(&event["challenge"], more.clone());
        }
        assert_error(post(&two, &path("accept")).await, 404, "no open challenge");
    }
}

#[tokio::test]
async fn a_challenge_is_made_from_a_form_or_from_json_with_nulls() {
    let server = TestServer::start().await;
    let (bot, _) = (server.player("bot").await, server.player("Bob").await);
    let path = "/api/challenge/bob";

    let form = [("rated", "True"), ("clock.limit", "60"), ("clock.increment", "1"), ("variant", "kingOfTheHill")];
    let made = post_form(&bot, path, &form).await.ok();
    assert_has(&made, json!({"rated": true, "speed": "bullet", "perf": {"name": "King of the Hill"}}));
    let clock = json!({"initial_ms": 60_000, "increment_ms": 1_000});
    assert_has(&bot.get(&format!("/matches/{}", text(&made["id"]))).await.ok(), json!({"clock": clock}));

    let body =
        json!({"rated": false, "clock.limit": null, "days": 3, "color": "black", "variant": null, "fen": ENDGAME});
    let expected = json!({
        "variant": {"key": "fromPosition", "name": "From Position"}, "initialFen": ENDGAME, "finalColor": "black",
        "timeControl": {"type": "correspondence", "daysPerTurn": 3},
    });
    assert_has(&post_json(&bot, path, body).await.ok(), expected);
    for key in ["standard", "chess960", "threeCheck"] {
        let made = post_json(&bot, path, json!({"variant": key})).await.ok();
        assert_has(&made, json!({"variant": {"key": key}, "timeControl": {"type": "unlimited"}}));
        assert_eq!(made["initialFen"] == "startpos", key != "chess960");
    }

    for (body, cause) in [
        (json!({"variant": "knightmate"}), "cannot play the variant knightmate"),
        (json!({"variant": "atomic"}), "atomic"),
        (json!({"clock.limit": -5}), "clock.limit"),
        (json!({"clock.increment": 5}), "clock.limit"),
        (json!({"color": "green"}), "color"),
        (json!({"fen": ENDGAME, "rated": true}), "rated"),
    ] {
        assert_error(post_json(&bot, path, body).await, 400, cause);
    }
    assert_error(post(&bot, "/api/challenge/bot").await, 400, "yourself");
    assert_error(post(&bot, "/api/challenge/nobody").await, 404, "nobody");
}

#[tokio::test]
async fn what_clients_cannot_play_is_refused_while_they_listen_and_never_shown() {
    let server = TestServer::start().await;
    let (alice, bot) = (server.player("alice").await, server.player("bot").await);
    post(&bot, "/api/bot/account/upgrade").await.ok();
    let unplayable = [
        ("connect_four", json!({}), "connect_four"),
        ("chess", json!({"variant": "amazon"}), "amazon"),
        ("chess", json!({"pieces": {"N": "NN"}}), "custom pieces"),
        ("chess", json!({"promotions": "Q"}), "promotions"),
        ("chess", json!({"variant": "king_of_the_hill", "position": ENDGAME}), "from a position"),
    ]
    .map(|(game, options, cause)| (json!({"game": game, "options": options, "invite": "bot"}), cause));
    for (settings, _) in &unplayable {
        alice.create_match(settings.clone()).await;
        Table::seat(&alice, &bot, settings.clone()).await;
    }

    let mut events = Stream::events(&bot).await;

    for (settings, cause) in unplayable {
        alice.post("/matches", settings).await.refused("invalid_options").naming("Lichess").naming(cause);
    }
    let fairy = Table::seat(&bot, &alice, json!({"game": "chess", "options": {"variant": "amazon"}})).await;
    assert_error(bot.fetch(&format!("/api/bot/game/stream/{}", fairy.id)).await, 404, "amazon");
    assert_eq!(bot.fetch("/api/account/playing").await.ok(), json!({"nowPlaying": [], "nbMyTurn": 0}));
    let id = alice.create_match(json!({"game": "chess", "invite": "bot"})).await;
    assert_has(&events.next().await, json!({"type": "challenge", "challenge": {"id": id}}));
}

#[tokio::test]
async fn a_new_stream_replays_challenges_and_running_games_once_even_after_a_restart() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "visibility": "unlisted"})).await;
    table.play(&["e4"]).await;
    let challenge = table.alice.create_match(json!({"game": "chess", "invite": "bob"})).await;
    let _server = server.restart().await;

    let mut events = Stream::events(&table.bob).await;

    let mut replayed = [events.next().await, events.next().await];
    replayed.sort_by_key(|event| text(&event["type"]).to_owned());
    assert_has(&replayed[0], json!({"type": "challenge", "challenge": {"id": challenge}}));
    assert_has(&replayed[1], json!({"type": "gameStart", "game": {"id": table.id, "isMyTurn": true}}));
    table.play(&["e5"]).await;
    table.alice.resign(&table.id).await.ok();
    assert_eq!(events.next().await["type"], "gameFinish");
}

#[tokio::test]
async fn a_flood_of_challenges_hides_no_game() {
    let server = TestServer::with_flags(&["--max-watches", "2"]).await;
    let table = server.table("chess").await;
    for _ in 0..5 {
        table.alice.create_match(json!({"game": "chess", "invite": "bob"})).await;
    }

    let mut events = Stream::events(&table.bob).await;

    let mut kinds = [events.next().await, events.next().await, events.next().await].map(|it| it["type"].to_string());
    kinds.sort();
    assert_eq!(kinds, ["challenge", "challenge", "gameStart"].map(|kind| json!(kind).to_string()));
}
