use reqwest::Method;
use serde_json::{Value, json};

use super::{Stream, assert_error, post};
use crate::harness::{Reply, TestServer, assert_has, eventually, text};

#[tokio::test]
async fn a_client_starts_up_by_testing_its_token_upgrading_and_finding_itself_online() {
    let server = TestServer::start().await;
    let bot = server.rated_player("Deep, Blue", 1_500).await;

    let test = server.request(Method::POST, "/api/token/test").body(format!("{},bh_wrong", bot.token));
    let verdicts = Reply::to(test).await.ok();
    assert_has(&verdicts, json!({&bot.token: {"userId": "deep, blue", "expires": null}, "bh_wrong": null}));
    assert!(text(&verdicts[&bot.token]["scopes"]).split(',').any(|scope| scope == "bot:play"));

    assert_eq!(bot.fetch("/api/account").await.ok().get("title"), None);
    assert_eq!(post(&bot, "/api/bot/account/upgrade").await.ok(), json!({"ok": true}));
    let perfs = json!({"blitz": {"rating": 1_500, "games": 0}, "chess960": {"rating": 1_000}});
    let profile = json!({"id": "deep, blue", "username": "Deep, Blue", "title": "BOT", "perfs": perfs});
    assert_has(&bot.fetch("/api/account").await.ok(), profile.clone());
    assert_has(&server.fetch("/api/user/deep, blue").await.ok(), profile.clone());
    assert_eq!(bot.get("/me").await.ok()["bot"], true);

    let status = async || server.fetch("/api/users/status?ids=deep, blue").await.ok()[0]["online"].take();
    assert_eq!(status().await, false);
    let (events, _not_a_bot) = (Stream::events(&bot).await, Stream::events(&*server.player("alice").await).await);
    assert_eq!(status().await, true);
    let online = server.fetch("/api/bot/online?nb=512").await;
    assert_has(&serde_json::from_str::<Value>(&online.body).unwrap(), profile);
    assert_has(&server.fetch("/api/users/status?ids=nobody,ALICE").await.ok(), json!([{"id": "alice"}]));

    drop(events);
    eventually("the bot to go offline", async || status().await == false).await;
    assert_eq!(server.fetch("/api/bot/online").await.expect_status(200).body, "");
}

#[tokio::test]
async fn every_error_takes_lichess_shape() {
    let server = TestServer::start().await;
    let bot = server.player("bot").await;

    assert_error(server.fetch("/api/account").await, 401, "token");
    assert_error(server.with_token("bh_wrong").fetch("/api/stream/event").await, 401, "not valid");
    assert_error(server.admin().fetch("/api/account").await, 403, "admin");
    assert_error(post(&bot, "/api/challenge/abcd1234/accept").await, 404, "malformed");

    assert_error(post(&bot, "/api/bot/game/x/dance").await, 404, "Lichess API");
    assert_error(post(&bot, "/api/account").await, 405, "POST");
    let broken = bot.request(Method::POST, "/api/challenge/bot").body("{\"rated\":");
    assert_error(Reply::to(broken).await, 400, "malformed JSON");
}

#[tokio::test]
async fn a_private_server_shows_strangers_nothing() {
    let server = TestServer::with_flags(&["--private", "--registration", "closed"]).await;
    let account = server.admin().post("/admin/players", json!({"name": "bot", "bot": true})).await.created();
    let bot = server.with_token(text(&account["token"]));
    let game = bot.post("/matches", json!({"game": "chess"})).await.created();

    let export = format!("/game/export/{}", text(&game["id"]));
    for path in ["/api/user/bot", "/api/users/status?ids=bot", "/api/bot/online", &export] {
        assert_error(server.fetch(path).await, 401, "token");
        bot.fetch(path).await.expect_status(200);
    }
}

#[tokio::test]
async fn streams_end_when_replaced_when_their_token_is_revoked_and_when_the_server_stops() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let started = async |player| {
        let mut streams = [Stream::events(player).await, Stream::game(player, &table.id).await];
        assert_eq!(streams[0].next().await["type"], "gameStart");
        assert_eq!(streams[1].next().await["type"], "gameFull");
        streams
    };
    let [older, _] = started(&table.alice).await;
    let (alices, bobs) = (started(&table.alice).await, started(&table.bob).await);

    older.assert_ends().await;
    let unplayable = json!({"game": "connect_four", "invite": "alice"});
    table.bob.post("/matches", unplayable).await.refused("invalid_options");

    table.alice.delete("/sessions/current").await.expect_status(204);
    for stream in alices {
        stream.assert_ends().await;
    }
    server.stop().await;
    for stream in bobs {
        stream.assert_breaks_off().await;
    }
}

#[tokio::test]
async fn a_quiet_stream_sends_blank_lines_well_within_the_clients_timeout() {
    let server = TestServer::start().await;
    let mut events = Stream::events(&*server.player("bot").await).await;

    for _ in 0..2 {
        let (line, seconds) = server.outwait(events.line()).await;
        assert_eq!(line.as_deref(), Some("\n"));
        assert!(seconds < 15, "{seconds} s of the server's clock");
    }
}
