//! Importing, resetting and exporting many accounts.

use serde_json::{Value, json};

use crate::harness::{TestServer, array, assert_has, text};

const IMPORT: &str = "/admin/players/import";
const PREVIEW: &str = "/admin/players/import?dry_run=true";
const LIST: &str = "name,group,first name,last name,rating\nZoë,7B,Zoë,Müller,1200\nben,7B,Ben,Côté,\n";

fn rows(reply: &Value) -> Value {
    let row = |slip: &Value| {
        json!([slip["player"]["name"], slip["player"]["group"], slip["player"]["real_name"], slip["rating"]])
    };
    array(&reply["players"]).iter().map(row).collect()
}

#[tokio::test]
async fn a_list_makes_managed_accounts_that_sign_in_with_their_slips() {
    let server = TestServer::with_flags(&["--registration", "closed"]).await;

    let made = server.admin().post_bytes(&format!("{IMPORT}?game=connect_four"), LIST).await.ok();

    for slip in array(&made["players"]) {
        let session =
            server.post("/sessions", json!({"name": slip["player"]["name"], "password": slip["password"]})).await;
        assert_has(&session.created()["player"], json!({"managed": true, "group": "7B", "role": "player"}));
    }
    assert_eq!(made["players"][0]["player"]["ratings"]["connect_four"]["rating"], 1200);
    let own = server.admin().post_bytes(IMPORT, "Password\tNAME\nopen sesame\tcy").await.ok();
    assert_eq!(own["players"][0]["password"], "open sesame");
}

#[tokio::test]
async fn a_list_reads_the_same_however_it_was_saved() {
    let server = TestServer::start().await;
    let utf16 = format!("\u{FEFF}{}", LIST.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut files: Vec<Vec<u8>> = vec![utf16, encoding_rs::WINDOWS_1252.encode(LIST).0.into()];
    files.extend(
        [
            LIST.to_owned(),
            format!("\u{FEFF}sep=;\r\n{}", LIST.replace(',', ";").replace('\n', "\r\n")),
            LIST.replace(',', " | ").replace('\n', "\r"),
            format!("Name,Chess club\n\n,,,,\n{}\n\n,,,,", LIST.replace('\n', ",,\n\n")),
            LIST.replace("name,group,first name,last name,rating", "\"User Name\", CLASS ,First_Name,Surname,Rating "),
            LIST.replace("1200", "\"1,200\""),
            LIST.replace("1200", "1.20E+03"),
            format!("```csv\n{LIST}```"),
            LIST.replace("1200", "1200.0").replace("Müller", "Mu\u{308}ller"),
        ]
        .map(Vec::from),
    );
    for file in files {
        let read = rows(&server.admin().post_bytes(PREVIEW, file.clone()).await.ok());
        let expected = json!([["Zoë", "7B", "Zoë Müller", 1200], ["ben", "7B", "Ben Côté", null]]);
        assert_eq!(read, expected, "{}", String::from_utf8_lossy(&file));
    }
    let odd = server.admin().post_bytes(PREVIEW, "name,pasword\nada,open sesame").await.ok();
    assert_eq!(odd["ignored_columns"], json!(["pasword"]));
    assert_eq!(rows(&server.admin().post_bytes(PREVIEW, "name\nSmith, Jo").await.ok())[0][0], "Smith, Jo");
    assert_eq!(server.database().count("players").await, 0);
}

#[tokio::test]
async fn every_fault_is_named_by_its_row_and_nobody_is_made() {
    let server = TestServer::start().await;
    server.player("taken").await;
    let list = "Year 7\nname,password,rating\n\nada,,\nADA,,\nTaken,,\n,open sesame,\ncy,short,high\ndi,,1,2\ned,,12.5\nflo,\"x\ngus,,";

    let detail = server.admin().post_bytes(IMPORT, list).await.problem(400)["detail"].take();

    let expected =
        [(5, "row 4"), (6, "taken"), (7, "name"), (8, "\"high\""), (9, "more cells"), (10, "12.5"), (11, "quotation")];
    assert_eq!(text(&detail).lines().count(), expected.len(), "{detail}");
    for (line, (row, cause)) in text(&detail).lines().zip(expected) {
        assert!(line.starts_with(&format!("row {row}: ")) && line.contains(cause), "{line}");
    }
    assert_eq!(server.database().count("players").await, 1);
    let too_long = (0..=500).fold("name".to_owned(), |list, n| format!("{list}\np{n}"));
    for (list, cause) in [
        ("ada\nben", "header"),
        ("", "header"),
        ("name,rating\nada,900\nTotal: 1,900", "row 3: this looks like a total"),
        ("name", "1 to 500"),
        (&too_long, "500"),
        ("name,login\na,b", "login"),
    ] {
        server.admin().post_bytes(IMPORT, list).await.refused("invalid_request").naming(cause);
    }
}

#[tokio::test]
async fn a_groups_reset_signs_its_pupils_out_and_nobody_else() {
    let server = TestServer::start().await;
    let (organiser, ada, ben) =
        (server.staff("tutor", "organiser").await, server.player("ada").await, server.player("ben").await);
    for name in ["tutor", "ada"] {
        server.admin().patch(&format!("/admin/players/{name}"), json!({"group": "7B"})).await.ok();
    }
    let mut socket = ada.socket().await;

    let slips = organiser.post("/admin/passwords", json!({"group": " 7b"})).await.ok()["players"].take();

    assert_has(&slips, json!([{"player": {"name": "ada"}}]));
    assert_eq!(socket.closed().await, Some(1008));
    server.post("/sessions", json!({"name": "ada", "password": slips[0]["password"]})).await.created();
    ben.get("/me").await.ok();
    organiser.get("/me").await.ok();
}

#[tokio::test]
async fn no_exported_cell_is_a_formula_and_the_export_can_be_imported() {
    let (server, other) = (TestServer::start().await, TestServer::start().await);
    let made = server.admin().post_bytes(IMPORT, "name,real name,group\n=1+1,@SUM(A1),-7").await.ok();

    let file = server.admin().get("/admin/players.csv").await.body;

    assert!(file.contains("\r\n'=1+1,'@SUM(A1),'-7,player,true,"), "{file}");
    assert_eq!(rows(&other.admin().post_bytes(PREVIEW, file).await.ok()), rows(&made));
}

#[tokio::test]
async fn lists_can_be_pasted_together_and_a_register_can_be_given_names() {
    let server = TestServer::start().await;
    server.player("AdaL").await;
    let two = "Name,Group\nAl,7B\n\nClass 7C,\nGROUP,NAME\n7C,Cyr";
    let register = "Pupil name;Form\nAda Lovelace;7B\nLee, Ada;7B";

    let (two, made) = (
        server.admin().post_bytes(PREVIEW, two).await,
        server.admin().post_bytes(&format!("{PREVIEW}&make_names=true"), register).await,
    );

    assert_eq!(rows(&two.ok()), json!([["Al", "7B", null, null], ["Cyr", "7C", null, null]]));
    assert_eq!(rows(&made.ok()), json!([["AdaL2", "7B", "Ada Lovelace", null], ["AdaL3", "7B", "Lee, Ada", null]]));
    server.admin().post_bytes(PREVIEW, register).await.refused("invalid_request").naming("header");
}
