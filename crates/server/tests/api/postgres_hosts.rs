//! PostgreSQL as hosts run it: their URLs, their TLS, their poolers and their defaults.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::harness::{Database, FOOLS_MATE, Nats, PgBouncer, Postgres, Process, Table, eventually, in_time};

const MODES: [&str; 6] = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];

fn url(postgres: &Postgres, user: &str, host: &str, query: &str) -> String {
    format!("postgres://{user}@{host}:{}/postgres?{query}", postgres.address().port())
}

async fn refuses(url: &str, cause: &str) {
    Process::refuses(&["--listen=127.0.0.1:0", "--database-url", url], cause).await;
}

/// Whether the server's connection uses TLS, as `psql` prints that, or `None` if the server does not start.
async fn ours(postgres: &Postgres, url: &str) -> Option<String> {
    let mut command = Process::command();
    command.args(["--listen=127.0.0.1:0", "--database-url", url]).env("HOME", postgres.file(""));
    let mut server = command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null()).spawn().unwrap();
    in_time("a greeting", BufReader::new(server.stdout.as_mut().unwrap()).lines().next_line()).await.unwrap()?;
    let sql = "SELECT ssl FROM pg_stat_ssl JOIN pg_locks USING (pid) WHERE locktype = 'advisory'";
    let uses_tls = postgres.psql(&self::url(postgres, "boardhall", "127.0.0.1", ""), sql).await;
    server.kill().await.unwrap();
    uses_tls
}

async fn compare(postgres: &Postgres, host: &str, query: &str) -> Option<String> {
    let url = url(postgres, "boardhall", host, query);
    let theirs = postgres.psql(&url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()").await;
    assert_eq!(ours(postgres, &url).await, theirs, "{url}");
    theirs
}

#[tokio::test]
#[ignore = "needs PostgreSQL and openssl"]
async fn every_sslmode_connects_exactly_when_and_as_psql_does() {
    let (strict, plain) = tokio::join!(Postgres::with_tls(), Postgres::start());
    let [right, wrong] = [strict.authority("trusted").await, strict.authority("stranger").await];
    let mut connected = 0;
    for mode in MODES {
        let rooted = |root: &std::path::Path| format!("sslmode={mode}&sslrootcert={}", root.display());
        let cases = [
            (&strict, "localhost", format!("sslmode={mode}")),
            (&strict, "localhost", rooted(&right)),
            (&strict, "127.0.0.1", rooted(&right)),
            (&strict, "localhost", rooted(&wrong)),
            (&plain, "localhost", rooted(&right)),
        ];
        for (postgres, host, query) in cases {
            connected += usize::from(compare(postgres, host, &query).await.is_some());
        }
    }
    assert_eq!(connected, 15);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and openssl"]
async fn a_self_signed_version_1_certificate_is_taken_as_psql_takes_it() {
    let postgres = Postgres::with_old_certificate().await;
    let (own, wrong) = (postgres.file("data/server.crt"), postgres.authority("stranger").await);

    for (query, uses_tls) in [
        (String::new(), Some("t")),
        ("sslmode=allow".to_owned(), Some("f")),
        ("sslmode=require".to_owned(), Some("t")),
        (format!("sslmode=verify-ca&sslrootcert={}", own.display()), Some("t")),
        (format!("sslmode=require&sslrootcert={}", wrong.display()), None),
        (format!("sslmode=prefer&sslrootcert={}", wrong.display()), Some("f")),
    ] {
        assert_eq!(compare(&postgres, "localhost", &query).await.as_deref(), uses_tls, "{query}");
    }
    let full = format!("sslmode=verify-full&sslrootcert={}", own.display());
    refuses(&url(&postgres, "boardhall", "localhost", &full), "version 3").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and openssl"]
async fn urls_work_as_hosts_hand_them_out_or_say_why_not() {
    let postgres = Postgres::with_tls().await;
    let at = |user, query: &str| url(&postgres, user, "localhost", query);
    postgres.psql(&at("boardhall", ""), "CREATE ROLE guarded LOGIN SUPERUSER PASSWORD 'p@ss:word'").await.unwrap();
    let file = postgres.file("pgpass");
    fs::write(&file, "other:*:*:*:wrong\nlocalhost:*:postgres:guarded:p@ss\\:word\n").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();

    let query = "sslmode=require&channel_binding=require&connect_timeout=10&target_session_attrs=read-write";
    for url in [
        at("guarded:p%40ss%3Aword", query),
        at("guarded", &format!("passfile={}", file.display())),
        at("boardhall", "").replace('@', "@127.0.0.1:1,"),
    ] {
        assert_eq!(ours(&postgres, &url).await.as_deref(), Some("t"), "{url}");
    }
    refuses(&at("boardhall", "channel_binding=require"), "channel binding").await;
    refuses(&at("boardhall", "sslmode=require&sslrootcert=absent.crt"), "absent.crt").await;
    refuses(&at("boardhall", "sslmode=verify-ca"), "needs sslrootcert").await;
    refuses(&at("boardhall", "sslrootcert=system"), "sslrootcert=FILE").await;
    refuses(&at("boardhall", "connect_timeout=soon"), "connect_timeout").await;
    refuses(&at("boardhall", "target_session_attrs=standby"), "must write").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL, NATS and PgBouncer"]
async fn a_pooler_of_sessions_works_and_a_pooler_of_transactions_is_refused() {
    let (postgres, nats) = (Postgres::start().await, Nats::start().await);
    postgres.psql(&url(&postgres, "boardhall", "127.0.0.1", ""), "CREATE DATABASE boardhall").await.unwrap();
    for mode in ["transaction", "statement"] {
        refuses(&PgBouncer::before(&postgres, mode).await.url(), "pool_mode = session").await;
    }

    let pooler = PgBouncer::before(&postgres, "session").await;
    let mut single = Process::on(&pooler.url(), &[]).await;
    let table = single.table("chess").await;
    table.play(&FOOLS_MATE[..2]).await;
    single.kill().await;
    let node = Process::on(&pooler.url(), &["--nats-url", &nats.url()]).await;

    let table = Table { alice: table.alice.at(&node), bob: table.bob.at(&node), ..table };
    assert_eq!(table.play(&FOOLS_MATE[2..]).await["status"], "completed");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_serializable_default_fails_no_request() {
    let (database, nats) = (Database::postgres().await, Nats::start().await);
    let name = database.query("SELECT current_database()::text").await.remove(0);
    database.query(&format!("ALTER DATABASE {name} SET default_transaction_isolation = serializable")).await;
    let (url, flags) = (database.url(), ["--nats-url", &nats.url()]);
    let nodes = join_all([Process::on(&url, &flags), Process::on(&url, &flags)]).await;
    let (alice, bob) = (nodes[0].player("alice").await, nodes[1].player("bob").await);

    join_all((0..16).map(async |_| {
        Table::seat(&alice, &bob, json!({"game": "chess", "rated": true})).await.play(&FOOLS_MATE).await
    }))
    .await;

    assert_eq!(bob.record("chess").await["wins"], 16);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn sql_ascii_earns_a_warning_and_the_probe_for_space_takes_its_whole_size() {
    let postgres = Postgres::start().await;
    let admin = url(&postgres, "boardhall", "127.0.0.1", "");
    postgres.psql(&admin, "CREATE DATABASE boardhall ENCODING 'SQL_ASCII' TEMPLATE template0").await.unwrap();
    let server = Process::on(&postgres.url(), &[]).await;
    assert!(server.log().contains("SQL_ASCII"));

    postgres.psql(&postgres.url(), "ALTER TABLE journal SET (toast.autovacuum_enabled = false)").await.unwrap();
    postgres.crash().await;
    postgres.restart().await;
    eventually("the database to be back", async || server.log().contains("the database is back")).await;

    let is_whole = postgres.psql(&postgres.url(), "SELECT pg_table_size('journal') > 256 * 1024").await;
    assert_eq!(is_whole.as_deref(), Some("t"));
}
