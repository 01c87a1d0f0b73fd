//! An app's own data on a match.

use serde_json::json;

use crate::harness::{TestServer, X_WINS, array};

#[tokio::test]
async fn metadata_comes_back_in_the_match_its_lists_its_frames_and_its_events() {
    let server = TestServer::start().await;
    let metadata = json!({"z": [1, 2.5, null], "a": {"text": "<b>\u{0}'\"é"}, "big": u64::MAX});
    let table = server.table_with(json!({"game": "tic_tac_toe", "metadata": metadata})).await;
    let snapshot = server.socket().await.watch(&table.id).await;
    let last = table.play(&X_WINS).await;
    let server = server.restart().await;

    let (list, feed) =
        (server.get("/matches").await.ok(), server.admin().get("/admin/events?types=match.ended").await.ok());
    for shown in
        [&snapshot["match"], &last, &table.state().await, &list["items"][0], &array(&feed["items"])[0]["data"]["match"]]
    {
        assert_eq!(shown["metadata"].to_string(), metadata.to_string());
    }
}

#[tokio::test]
async fn metadata_is_a_small_object() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let make = async |metadata| alice.post("/matches", json!({"game": "chess", "metadata": metadata})).await;
    let nested = |depth| (0..depth).fold(json!(1), |inner, _| json!({"a": inner}));

    assert!(make(json!(null)).await.created()["metadata"].is_null());
    make(json!({"a": "x".repeat(2_040)})).await.created();
    make(nested(32)).await.created();
    for refused in
        [json!({"a": "x".repeat(2_041)}), json!({"a": "é".repeat(1_021)}), json!([1]), json!("text"), nested(33)]
    {
        make(refused).await.refused("invalid_request").naming("metadata");
    }
}
