//! The fields that Lichess's specification requires of each reply, and those that its typed clients do.

use serde_json::Value;

use super::{Stream, get_json, post, post_form};
use crate::harness::{FOOLS_MATE, TestServer, text};

const ACCOUNT: &str = "id username url perfs.blitz.games perfs.blitz.rating perfs.blitz.rd perfs.blitz.prog";
const SETTINGS: &str = "id url status variant.key variant.name rated speed timeControl.show color perf.icon perf.name";
const PLAYERS: &str = "challenger.id challenger.name destUser.id destUser.name";
const PLAYING: &str = "fullId gameId fen color lastMove source variant.key variant.name speed perf rated hasMoved \
    opponent.id opponent.username opponent.rating isMyTurn secondsLeft status.id status.name";
const FULL: &str =
    "type id variant.key variant.name speed perf rated createdAt white.id white.name black.id black.name initialFen";
const STATE: &str = "type moves wtime btime winc binc status";
const EXPORT: &str = "id rated variant speed perf createdAt lastMoveAt status players.white.user.id players.white.user.name \
    players.white.rating players.black.user.id clock.initial clock.increment clock.totalTime";

#[track_caller]
fn assert_fields(reply: &Value, fields: &str) {
    let missing: Vec<_> =
        fields.split(' ').filter(|field| field.split('.').fold(reply, |value, key| &value[key]).is_null()).collect();
    assert!(missing.is_empty(), "{missing:?} in {reply}");
}

#[tokio::test]
async fn every_reply_in_a_games_life_has_them() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut events = Stream::events(&bob).await;
    let settings = [("clock.limit", "30"), ("clock.increment", "2"), ("color", "white"), ("rated", "true")];

    let made = post_form(&alice, "/api/challenge/bob", &settings).await.ok();
    for challenge in [&made, &events.next().await["challenge"]] {
        assert_fields(challenge, SETTINGS);
        assert_fields(challenge, PLAYERS);
        assert_eq!(challenge["timeControl"]["show"], "0.5+2");
    }
    let open = post_form(&alice, "/api/challenge/open", &settings).await.ok();
    assert_fields(&open, SETTINGS);
    assert_fields(&open, "urlWhite urlBlack open");

    let id = text(&made["id"]);
    post(&bob, &format!("/api/challenge/{id}/accept")).await.ok();
    assert_fields(&events.next().await["game"], PLAYING);
    let playing = get_json(&alice, "/api/account/playing").await;
    assert_eq!(playing["nbMyTurn"], 1);
    assert_fields(&playing["nowPlaying"][0], PLAYING);
    let full = Stream::game(&alice, id).await.next().await;
    assert_fields(&full, FULL);
    assert_fields(&full["state"], STATE);

    for (player, played) in [&alice, &bob].into_iter().cycle().zip(FOOLS_MATE) {
        player.play(id, played).await.ok();
    }
    assert_fields(&events.next().await["game"], PLAYING);
    assert_fields(&get_json(&server, &format!("/game/export/{id}")).await, EXPORT);
    assert_fields(&get_json(&alice, "/api/account").await, ACCOUNT);
    assert_fields(&get_json(&server, "/api/user/bob").await, ACCOUNT);
}
