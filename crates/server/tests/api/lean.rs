//! Sockets in lean mode: small events that say all that the full ones do, and watches that follow a rematch.

use serde_json::{Value, json};

use crate::clocks::timed;
use crate::harness::{Player, Socket, Table, TestServer, X_WINS, assert_has, number, text};

const EVERY_FIELD: &str = "notation,captured,position,legal_moves,in_check";

async fn lean(server: &TestServer, player: Option<&Player>, fields: &str) -> Socket {
    let token = player.map(|player| &*player.token);
    Socket::connect_with(&format!("?lean=true&fields={fields}"), server.address(), token).await.unwrap()
}

async fn offer(player: &Player, id: &str, kind: &str) -> Value {
    player.post_bytes(&format!("/matches/{id}/offers/{kind}"), "").await.ok()
}

async fn rematch(table: &Table) -> String {
    offer(&table.alice, &table.id, "rematch").await;
    text(&offer(&table.bob, &table.id, "rematch").await["rematch_id"]).to_owned()
}

/// A client that keeps a match up to date as the manual says.
struct Follower {
    socket: Socket,
    state: Value,
}

impl Follower {
    async fn start(server: &TestServer, id: &str) -> Self {
        let mut socket = lean(server, None, EVERY_FIELD).await;
        Self { state: socket.watch(id).await["match"].take(), socket }
    }

    /// Reads one event, which must leave the match as the server has it, but for what lean events do not have.
    async fn expect(&mut self, kind: &str, truth: Value) {
        let event = self.socket.expect(kind).await;
        let moves = self.state["moves"].as_array_mut().unwrap();
        moves.truncate(number(&event["ply"]) as usize);
        if kind == "played" {
            moves.push(
                ["seat", "move", "notation", "captured"].map(|name| (name, event[name].clone())).into_iter().collect(),
            );
            self.state["offers"] = json!({"draw": [], "takeback": [], "rematch": []});
            if event.get("result").is_some() {
                (self.state["status"], self.state["ended_at"]) = ("completed".into(), truth["ended_at"].clone());
            }
        }
        for (name, value) in event.as_object().unwrap() {
            self.state.get_mut(name).into_iter().for_each(|field| *field = value.clone());
        }
        self.state["board"] = truth["board"].clone();
        assert_eq!(self.state, truth, "after {event}");
    }
}

#[tokio::test]
async fn events_keep_a_client_equal_to_the_server() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "chess"})).await;
    let mut client = Follower::start(&server, &id).await;

    client.expect("changed", bob.join(&id).await.ok()).await;
    for (player, played) in [(&alice, "e4"), (&bob, "d5"), (&alice, "exd5"), (&bob, "a5")] {
        client.expect("played", player.play(&id, played).await.ok()).await;
    }
    client.expect("changed", offer(&alice, &id, "draw").await).await;
    client.expect("played", alice.play(&id, "Bb5").await.ok()).await;
    client.expect("changed", offer(&bob, &id, "takeback").await).await;
    client.expect("changed", offer(&alice, &id, "takeback").await).await;
    client.expect("played", bob.play(&id, "Qxd5").await.ok()).await;
    client.expect("changed", alice.resign(&id).await.ok()).await;
    client.expect("changed", offer(&alice, &id, "rematch").await).await;
    client.expect("changed", offer(&bob, &id, "rematch").await).await;
}

#[tokio::test]
async fn events_report_seats_that_are_left_or_drop_out_and_an_abort() {
    let server = TestServer::start().await;
    let [alice, bob, carol] = [server.player("alice").await, server.player("bob").await, server.player("carol").await];
    let id = alice.create_match(json!({"game": "tic_tac_toe", "options": {"size": 5, "players": 3}})).await;
    let mut client = Follower::start(&server, &id).await;

    client.expect("changed", bob.join(&id).await.ok()).await;
    client.expect("changed", bob.post_bytes(&format!("/matches/{id}/leave"), "").await.ok()).await;
    client.expect("changed", bob.join(&id).await.ok()).await;
    client.expect("changed", carol.join(&id).await.ok()).await;
    client.expect("changed", alice.resign(&id).await.ok()).await;
    client.expect("played", bob.play(&id, "0,0").await.ok()).await;
    client.expect("changed", carol.abort(&id).await.ok()).await;
}

#[tokio::test]
async fn each_socket_gets_the_fields_that_it_asked_for() {
    let server = TestServer::start().await;
    let table = server.table("connect_four").await;
    let [mut bare, mut with_position] = [lean(&server, None, "").await, lean(&server, None, "position").await];
    let mut full = server.socket().await;
    for socket in [&mut bare, &mut with_position, &mut full] {
        socket.watch(&table.id).await;
    }

    let after = table.play(&["3"]).await;

    let mut played = json!({"type": "played", "match_id": table.id, "seq": after["seq"], "ply": 1, "seat": 0, "move": "3", "turn": 1});
    assert_eq!(bare.expect("played").await, played);
    played["position"] = after["position"].clone();
    assert_eq!(with_position.expect("played").await, played);
    assert_has(&full.expect("moved").await, json!({"legal_moves": after["legal_moves"], "clock": null}));
}

#[tokio::test]
async fn the_clock_and_the_result_are_always_sent() {
    let server = TestServer::start().await;
    let table = server.table_with(timed(180, 2)).await;
    let mut socket = lean(&server, Some(&table.bob), "").await;
    table.play(&["f3", "e5", "g4"]).await;
    socket.watch(&table.id).await;

    socket.play(&table.id, "Qh4").await.ok();

    let end = table.state().await;
    assert_has(&socket.expect("played").await, json!({"turn": null, "clock": end["clock"], "result": end["result"]}));
}

#[tokio::test]
async fn players_and_spectators_are_carried_into_each_rematch_but_no_passive_or_full_watch_is() {
    let server = TestServer::start().await;
    let table = server.table("tic_tac_toe").await;
    table.play(&X_WINS).await;
    let mut carried = [lean(&server, Some(&table.alice), "").await, lean(&server, None, "").await];
    let (mut passive, mut full) = (lean(&server, None, "").await, table.bob.socket().await);
    passive.ask(json!({"type": "watch", "match_id": table.id, "passive": true})).await.ok();
    passive.expect("snapshot").await;
    full.watch(&table.id).await;
    for socket in &mut carried {
        socket.watch(&table.id).await;
    }

    let id = rematch(&table).await;

    for socket in &mut carried {
        assert_eq!(socket.expect("changed").await["cause"], "offer");
        assert_has(&socket.expect("changed").await, json!({"cause": "rematch", "rematch_id": id}));
        assert_has(&socket.expect("snapshot").await, json!({"match_id": id, "match": {"ply": 0}}));
    }
    table.bob.say(&table.id, "in the old match").await.created();
    table.bob.play(&id, "1,1").await.ok();
    for socket in &mut carried {
        assert_has(&socket.expect("played").await, json!({"match_id": id, "move": "1,1"}));
    }
    assert_eq!(server.get(&format!("/matches/{id}")).await.ok()["seats"][1]["connected"], true);
    for (socket, kinds) in [(&mut passive, &["changed", "changed"][..]), (&mut full, &["updated", "updated", "chat"])] {
        for kind in kinds {
            socket.expect(kind).await;
        }
        socket.expect_nothing().await;
    }
}

#[tokio::test]
async fn a_bad_query_is_refused_with_its_cause() {
    let server = TestServer::start().await;

    for (query, cause) in [
        ("lean=true&fields=position,bord", "bord"),
        ("fields=position", "lean=true"),
        ("lean=yes", "lean"),
        ("lean=true&feilds=position", "feilds"),
    ] {
        server.get(&format!("/ws?{query}")).await.refused("invalid_request").naming(cause);
    }
    Socket::connect_with("?client=mine", server.address(), None).await.unwrap().ping().await.ok();
}
