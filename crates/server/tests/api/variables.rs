//! Variables as Compose and `docker --env-file` pass them on.

use std::process::Stdio;

use reqwest::Method;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::Child;

use crate::harness::{Process, in_time};

async fn serve(folder: &TempDir, variables: &[(String, &str)]) -> (Child, String) {
    let mut command = Process::command();
    command.arg("--listen=127.0.0.1:0").current_dir(folder).envs(variables.iter().cloned());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    let line = in_time("the first line", lines.next_line()).await.unwrap().expect("the server did not start");
    (child, line[line.find("http://").unwrap()..].to_owned())
}

#[tokio::test]
async fn an_empty_variable_is_unset_with_or_without_its_quotes() {
    let help = String::from_utf8(Process::command().arg("--help").output().await.unwrap().stdout).unwrap();
    let names: Vec<_> = help.split(['=', ']', ' ', '\n']).filter(|word| word.starts_with("BOARDHALL_")).collect();
    assert!(names.len() > 45, "{names:?}");
    for empty in ["", "\"\"", "''"] {
        let folder = TempDir::new().unwrap();
        let (_child, url) = serve(&folder, &Vec::from_iter(names.iter().map(|&name| (name.to_owned(), empty)))).await;

        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        let request = http.request(Method::GET, format!("{url}/api/v1/admin/players")).bearer_auth(empty);
        assert_eq!(request.send().await.unwrap().status(), 404);
        assert!(folder.path().join("boardhall.db").exists());
    }
}

#[tokio::test]
async fn a_secret_in_quotes_gets_a_warning_that_does_not_show_it() {
    let folder = TempDir::new().unwrap();
    let (mut child, _) = serve(&folder, &[("BOARDHALL_ADMIN_TOKEN".to_owned(), "\"a-long-secret-in-quotes\"")]).await;
    child.kill().await.unwrap();

    let mut log = String::new();
    child.stderr.unwrap().read_to_string(&mut log).await.unwrap();
    assert!(log.contains("--admin-token is wrapped in quotes") && !log.contains("a-long-secret"), "{log}");
}
