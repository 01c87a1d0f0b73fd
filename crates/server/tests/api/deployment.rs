//! The files in `deploy`, checked by the programs that read them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Certified, Database, Nats, Process, array, repository_file, text};

fn succeeds(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

fn promtool(arguments: [&str; 2], file: &Path) {
    succeeds(Command::new("promtool").args(arguments).arg(file));
}

fn dashboard_queries() -> Vec<String> {
    let dashboard: Value =
        serde_json::from_slice(&fs::read(repository_file("deploy/monitoring/dashboard.json")).unwrap()).unwrap();
    let targets = array(&dashboard["panels"]).iter().flat_map(|panel| array(&panel["targets"]));
    targets.map(|target| text(&target["expr"]).to_owned()).collect()
}

#[test]
#[ignore = "needs promtool"]
fn each_alert_fires_when_it_should_and_each_query_of_the_dashboard_parses() {
    promtool(["check", "rules"], &repository_file("deploy/monitoring/alerts.yml"));
    promtool(["test", "rules"], &repository_file("deploy/monitoring/alerts.test.yml"));

    let queries = dashboard_queries().into_iter().enumerate();
    let rules: Vec<_> = queries.map(|(n, query)| json!({"record": format!("panel:{n}"), "expr": query})).collect();
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("dashboard.yml");
    fs::write(&file, json!({"groups": [{"name": "dashboard", "rules": rules}]}).to_string()).unwrap();
    promtool(["check", "rules"], &file);
}

#[tokio::test]
#[ignore = "needs promtool, PostgreSQL and NATS"]
async fn the_alerts_and_the_dashboard_name_only_metrics_that_exist() {
    let (nats, database, certified) = (Nats::start().await, Database::postgres().await, Certified::new());
    let flags = ["--nats-url", &nats.url(), "--tls-cert", &certified.certificate(), "--tls-key", &certified.key()];
    let nodes = [Process::on(&database.url(), &flags).await, Process::on(&database.url(), &flags).await];
    let metrics = nodes[1].admin().fetch("/metrics").await.body;
    fs::write(certified.file("metrics"), &metrics).unwrap();

    succeeds(
        Command::new("promtool").args(["check", "metrics"]).stdin(fs::File::open(certified.file("metrics")).unwrap()),
    );
    let used =
        fs::read_to_string(repository_file("deploy/monitoring/alerts.yml")).unwrap() + &dashboard_queries().join(" ");
    let words = used.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    for name in words.filter(|word| word.starts_with("boardhall_")) {
        assert!(metrics.lines().any(|line| line.split([' ', '{']).next() == Some(name)), "{name}");
    }
}
