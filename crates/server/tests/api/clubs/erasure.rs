//! A player's own data: downloading it, and erasing it.

use serde_json::json;

use crate::harness::{FOOLS_MATE, Table, TestServer, assert_has, each};

async fn busy_player(server: &TestServer) -> Table {
    let (alice, bob) = (server.player("Quixote").await, server.player("bob").await);
    let table = Table::seat(&alice, &bob, json!({"game": "chess", "rated": true, "visibility": "unlisted"})).await;
    let details = json!({"real_name": "Alonso Quijano", "group": "Mancha"});
    server.admin().patch("/admin/players/Quixote", details).await.ok();
    alice.say(&table.id, "windmills").await.created();
    bob.say(&table.id, "giants").await.created();
    table.play(&FOOLS_MATE).await;
    alice.put("/me/blocks/bob", json!({})).await.expect_status(204);
    table
}

#[tokio::test]
async fn a_player_downloads_their_own_data_and_nobody_elses() {
    let server = TestServer::start().await;
    let table = busy_player(&server).await;
    table.alice.post("/reports", json!({"player": "bob", "text": "mine"})).await.created();
    table.bob.post("/reports", json!({"player": "Quixote", "text": "his"})).await.created();

    let data = table.alice.get("/me/export").await.ok();

    let expected = json!({
        "player": {"name": "Quixote", "group": "Mancha"},
        "matches": [{"id": table.id, "moves": ["f3", "e5", "g4", "Qh4#"]}],
        "messages": [{"text": "windmills"}],
        "rating_history": [{"game": "chess", "rating": 838}],
        "blocks": [{"name": "bob"}],
        "reports": [{"text": "mine"}],
        "tournaments": [],
    });
    assert_has(&data, expected);
}

#[tokio::test]
async fn erasing_an_account_leaves_none_of_its_names_or_words() {
    let server = TestServer::start().await;
    let table = busy_player(&server).await;

    table.alice.delete("/me").await.expect_status(204);

    assert_eq!(each(&table.bob.socket().await.watch(&table.id).await["chat"], "text"), ["giants"]);
    assert_has(&server.get("/ladders/chess").await.ok()["items"], json!([{"player": {"name": "bob"}}]));
    for (table, columns) in server.database().schema().await {
        let cells = columns
            .iter()
            .map(|column| format!("coalesce(CAST(\"{column}\" AS TEXT), '')"))
            .collect::<Vec<_>>()
            .join(" || ");
        let like =
            ["Quixote", "Quijano", "ancha", "windmills"].map(|word| format!("{cells} LIKE '%{word}%'")).join(" OR ");
        let found = server.database().query(&format!("SELECT 'found' FROM {table} WHERE {like}")).await;
        assert!(found.is_empty(), "{table} still names them");
    }
    assert_eq!(server.database().count("blocks").await, 0);
}
