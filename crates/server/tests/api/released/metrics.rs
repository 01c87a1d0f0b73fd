//! Released metrics keep their names and types, since dashboards and alerts depend on both.

use crate::harness::TestServer;

#[tokio::test]
async fn every_released_metric_is_still_exported() {
    let server = TestServer::start().await;

    let page = server.admin().fetch("/metrics").await;

    let types = page.expect_status(200).body.lines().filter_map(|line| line.strip_prefix("# TYPE "));
    super::assert_keeps_released_lines("metrics.txt", &types.map(String::from).collect());
}
