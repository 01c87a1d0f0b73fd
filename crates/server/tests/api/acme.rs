//! Certificates by ACME, from Pebble on loopback.

use reqwest::tls::TlsInfo;

use crate::harness::{Database, Nats, Pebble, Process, Reply, eventually};

const DAY: u32 = 86_400;

async fn serve(pebble: &Pebble, database: &Database, more: &[&str]) -> Process {
    let flags = pebble.flags();
    Process::on(&database.url(), &[&flags.each_ref().map(String::as_str), more].concat()).await
}

fn answering(pebble: &Pebble) -> String {
    format!("--http-listen={}", pebble.checks_at)
}

/// The certificate that a server shows, if Pebble's root vouches for it.
async fn shown(pebble: &Pebble, server: &Process) -> Option<Vec<u8>> {
    let reply =
        pebble.client().await.get(format!("https://localhost:{}/healthz", server.address().port())).send().await;
    Some(reply.ok()?.extensions().get::<TlsInfo>()?.peer_certificate()?.to_vec())
}

async fn first_shown(pebble: &Pebble, server: &Process) -> Vec<u8> {
    eventually("a certificate", async || server.log().contains("serving HTTPS")).await;
    shown(pebble, server).await.unwrap()
}

#[tokio::test]
#[ignore = "needs Pebble"]
async fn a_certificate_is_obtained_and_kept_across_a_restart() {
    let (pebble, database) = (Pebble::start(DAY).await, Database::sqlite());
    let mut server = serve(&pebble, &database, &[&answering(&pebble)]).await;
    let certificate = first_shown(&pebble, &server).await;

    server.kill().await;
    server.restart().await;

    assert_eq!(shown(&pebble, &server).await, Some(certificate));
    let plain = Reply::to(pebble.client().await.get(format!("http://{}/t/1", pebble.checks_at))).await;
    assert_eq!(plain.expect_status(308).header("location"), "https://localhost/t/1");
    let metrics = server.admin().fetch("/metrics").await.body;
    assert!(
        metrics.contains("boardhall_certificate_expiry_timestamp_seconds ") && !metrics.contains("timestamp_seconds 0")
    );
}

#[tokio::test]
#[ignore = "needs Pebble"]
async fn the_last_certificate_serves_while_one_for_more_names_is_awaited() {
    let (pebble, database) = (Pebble::start(DAY).await, Database::sqlite());
    let mut server = serve(&pebble, &database, &[&answering(&pebble)]).await;
    let certificate = first_shown(&pebble, &server).await;
    server.kill().await;

    // Without `--acme-ca`, no order gets as far as Pebble.
    let [_, directory, _] = pebble.flags();
    let server = Process::on(&database.url(), &["--domain=localhost,www.localhost", &directory]).await;

    assert_eq!(shown(&pebble, &server).await, Some(certificate));
}

#[tokio::test]
#[ignore = "needs Pebble"]
async fn a_certificate_is_renewed_before_it_expires() {
    let (pebble, database) = (Pebble::start(9).await, Database::sqlite());
    let server = serve(&pebble, &database, &[&answering(&pebble)]).await;
    let first = first_shown(&pebble, &server).await;

    eventually("a renewal", async || server.log().matches("serving HTTPS").count() > 1).await;

    assert_ne!(shown(&pebble, &server).await.unwrap(), first);
}

#[tokio::test]
#[ignore = "needs Pebble"]
async fn a_failure_says_what_to_check() {
    let (pebble, database) = (Pebble::start(DAY).await, Database::sqlite());
    let unreachable = serve(&pebble, &database, &[]).await;
    eventually("advice", async || unreachable.log().contains("port 80 leads here")).await;
    unreachable.fetch("/").await.refused("unavailable").naming("no certificate yet");

    let ([domain, directory, _], other) = (pebble.flags(), Database::sqlite());
    let distrustful = Process::on(&other.url(), &[&domain, &directory]).await;
    eventually("advice", async || distrustful.log().contains("--acme-ca")).await;

    for name in ["--domain=127.0.0.1", "--domain=*.localhost", "--domain=localhost/chess"] {
        Process::refuses(&[name, &directory], "a name such as").await;
    }
}

#[tokio::test]
#[ignore = "needs Pebble, PostgreSQL and NATS"]
async fn a_cluster_orders_one_certificate_whichever_node_is_asked() {
    let (pebble, nats, database) = (Pebble::start(DAY).await, Nats::start().await, Database::postgres().await);
    let gateway =
        serve(&pebble, &database, &["--nats-url", &nats.url(), "--node-role=gateway", &answering(&pebble)]).await;
    let host = serve(&pebble, &database, &["--nats-url", &nats.url()]).await;

    assert_eq!(first_shown(&pebble, &gateway).await, first_shown(&pebble, &host).await);
}
