//! Names in every script, and which of them count as the same.

use serde_json::{Value, json};

use crate::harness::{Client, Reply, TestServer};

const PASSWORD: &str = "a long password";

fn credentials(name: &str) -> Value {
    json!({"name": name, "password": PASSWORD})
}

async fn sign_up(server: &Client, name: &str) -> Reply {
    server.post("/players", json!({"name": name})).await
}

#[tokio::test]
async fn a_joiner_is_allowed_where_its_script_needs_it_and_makes_no_new_name() {
    let server = TestServer::start().await;
    for name in ["علی\u{200c}رضا", "ශ්\u{200d}රී"] {
        assert_eq!(sign_up(&server, name).await.created()["player"]["name"], name);

        let plain = name.replace(['\u{200c}', '\u{200d}'], "");
        sign_up(&server, &plain).await.refused("name_taken");
        assert_eq!(server.get(&format!("/players/{plain}")).await.ok()["name"], name);
    }
    for name in
        ["al\u{200c}ice", "al\u{200d}ice", "\u{200c}رضا", "رضا\u{200c}", "علی\u{200c}\u{200c}رضا", "در\u{200c}ب"]
    {
        sign_up(&server, name).await.refused("invalid_request").naming("invisible");
    }
}

#[tokio::test]
async fn what_clashes_by_case_form_or_apostrophe_also_signs_in() {
    let server = TestServer::start().await;
    for (name, typed) in [("İpek", "ipek"), ("Işıl", "IŞIL"), ("O’Neil", "o'neil"), ("Zoë", "ZOE\u{308}")] {
        server.post("/players", credentials(name)).await.created();

        sign_up(&server, typed).await.refused("name_taken").naming(name);
        assert_eq!(server.post("/sessions", credentials(typed)).await.created()["player"]["name"], name);
    }
}

#[tokio::test]
async fn plain_names_that_differ_in_rn_and_m_are_two_and_each_keeps_its_look_alikes_out() {
    let server = TestServer::start().await;
    let amie = server.player("Amie").await;
    sign_up(&server, "Arnie").await.created();

    for name in ["Amie", "Arnie"] {
        assert_eq!(server.get(&format!("/players/{}", name.to_lowercase())).await.ok()["name"], name);
        sign_up(&server, &name.to_uppercase()).await.refused("name_taken").naming(name);
    }
    amie.delete("/me").await.expect_status(204);

    for look_alike in ["arnie", "Аrnie", "ArnIe"] {
        sign_up(&server, look_alike).await.refused("name_taken").naming("Arnie");
    }
    assert_eq!(server.admin().get("/admin/players?search=arn").await.ok()["items"][0]["name"], "Arnie");
    sign_up(&server, "Amie").await.created();
}
