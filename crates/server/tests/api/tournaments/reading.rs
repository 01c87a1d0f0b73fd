//! Following a tournament, and exporting it.

use serde_json::json;

use crate::harness::{FOOLS_MATE, TestServer, UNKNOWN_ID, assert_has, assert_pending, each, number};

#[tokio::test]
async fn a_socket_and_a_long_poll_hear_of_a_change() {
    let server = TestServer::start().await;
    let cup = server.tournament(2, json!({"format": "knockout"})).await;
    let mut socket = server.socket().await;
    socket.ask(json!({"type": "watch_tournament", "tournament_id": UNKNOWN_ID})).await.refused("not_found");
    socket.ask(json!({"type": "watch_tournament", "tournament_id": cup.id})).await.ok();
    let seq = number(&socket.expect("tournament").await["seq"]);
    let path = cup.path(&format!("?after={seq}&wait=30"));
    let mut poll = Box::pin(server.get(&path));
    assert_pending(&mut poll).await;

    server.player("carol").await.post_bytes(&cup.path("/join"), "").await.ok();

    assert_has(&poll.await.ok(), json!({"seq": seq + 1, "entrants": 3}));
    let frame = json!({"tournament": {"entrants": 3}, "standings": [{}, {}, {"player": {"name": "carol"}}]});
    assert_has(&socket.expect("tournament").await, frame);
    socket.ask(json!({"type": "unwatch_tournament", "tournament_id": cup.id})).await.ok();
    cup.order("/cancel").await.ok();
    server.skip_seconds(2).await;
    socket.expect_nothing().await;
}

#[tokio::test]
async fn the_list_is_filtered_by_status_and_entrant() {
    let server = TestServer::start().await;
    let cup = server.tournament(3, json!({"format": "knockout"})).await;
    server.tournament(0, json!({"format": "knockout", "name": "Next"})).await;
    cup.players[2].post_bytes(&cup.path("/withdraw"), "").await.ok();
    cup.order("/start").await.ok();

    for (query, names) in
        [("", &["Next", "Cup"][..]), ("status=running", &["Cup"]), ("player=p0", &["Cup"]), ("player=p2", &[])]
    {
        assert_eq!(
            each(&server.pages(&format!("/tournaments?limit=1&{query}")).await.concat().into(), "name"),
            names,
            "{query}"
        );
    }
}

#[tokio::test]
async fn names_stay_text_in_every_export() {
    let server = TestServer::start().await;
    let cup =
        server.tournament(2, json!({"format": "swiss", "rounds": 1, "game": "chess", "name": "\"Open\" \\ ♞"})).await;
    cup.players[1].patch("/me", json!({"name": "=1+1, \"Zoë\""})).await.ok();
    cup.order("/start").await.ok();
    cup.table_of(0).await.play(&FOOLS_MATE).await;
    cup.reach("status", "finished").await;

    let export = async |rest| server.get(&cup.path(rest)).await.expect_status(200).body.clone();

    let csv = export("/standings.csv").await;
    assert!(csv.contains("rank,name,seed,rating,points,games,buchholz_cut1,"), "{csv}");
    assert!(csv.contains("\r\n1,\"'=1+1, \"\"Zoë\"\"\",2,1000,1,1,"), "{csv}");
    let pgn = export("/pgn").await;
    for tag in [r#"[Event "\"Open\" \\ ♞"]"#, r#"[Round "1.1"]"#, r#"[Black "=1+1, \"Zoë\""]"#] {
        assert!(pgn.contains(tag), "{pgn}");
    }
    let report: boardhall_tournament::trf::Report = export("/trf").await.parse().unwrap();
    assert_eq!((&*report.players[1].name, report.players[1].place), ("=1+1, \"Zoë\"", Some(1)));
    assert_eq!(report.table.rounds[0].boards[0].outcome, Some(boardhall_tournament::Outcome::BlackWins));
}
