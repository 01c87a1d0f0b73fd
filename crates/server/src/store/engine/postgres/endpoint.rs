//! Turns a URL into the driver's settings.

use std::env;
use std::path::PathBuf;

use tokio_postgres::Config;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::parameters::{Parameters, parameters_of};
use super::password_file::password_in;
use super::tls::{TlsSettings, take_tls_settings};
use crate::store::sql::PostgresEndpoint;
use crate::support::root_cause;

const SOCKET_FOLDERS: [&str; 2] = ["/var/run/postgresql", "/tmp"];
const DEFAULTS: [(&str, &str); 3] = [
    ("port", "5432"),
    // Short enough to leave time for a second host.
    ("connect_timeout", "2"),
    // Routers forget a connection that is idle for some minutes.
    ("keepalives_idle", "60"),
];

/// Also returns the database's name for messages, without any password.
pub fn endpoint_at(url: &str) -> Result<(PostgresEndpoint, String), String> {
    let mut parameters = parameters_of(url, |name| env::var(name).ok())?;
    fill_in(&mut parameters);
    let [host, port, database, user] = ["host", "port", "dbname", "user"].map(|name| parameters[name].clone());
    let file = parameters.remove("passfile").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".pgpass")));
    let is_local = host.split(',').all(|host| host.starts_with('/'));
    if let Some(file) = file.filter(|_| !parameters.contains_key("password")) {
        let first = |list: &str| list.split(',').next().unwrap_or_default().to_owned();
        let host = if is_local { "localhost".to_owned() } else { first(&host) };
        let password = password_in(&file, [&host, &first(&port), &database, &user]);
        parameters.extend(password.map(|password| ("password".to_owned(), password)));
    }
    let TlsSettings { mode, second_mode, config: tls } = take_tls_settings(&mut parameters, is_local)?;
    let text = parameters.iter().map(|(name, value)| for_driver(name, value)).collect::<Result<String, _>>()?;
    let mut config: Config = text.parse().map_err(|error| root_cause(&error))?;
    config.ssl_mode(mode).application_name("boardhall");
    let endpoint = PostgresEndpoint { config, second_mode, tls: MakeRustlsConnect::new(tls) };
    Ok((endpoint, format!("database {database:?} at {host}:{port}")))
}

fn fill_in(parameters: &mut Parameters) {
    for (name, value) in DEFAULTS {
        parameters.entry(name.to_owned()).or_insert_with(|| value.to_owned());
    }
    let socket = format!(".s.PGSQL.{}", parameters["port"]);
    let folder = SOCKET_FOLDERS.into_iter().find(|folder| PathBuf::from(folder).join(&socket).exists());
    let host = parameters.get("hostaddr").map_or(folder.unwrap_or("localhost"), String::as_str).to_owned();
    parameters.entry("host".to_owned()).or_insert(host);
    let user = parameters.entry("user".to_owned()).or_insert_with(|| whoami::username().unwrap_or_default()).clone();
    parameters.entry("dbname".to_owned()).or_insert(user);
}

/// One `name='value'` of a connection string, where the driver's words and units differ from libpq's.
fn for_driver(name: &str, value: &str) -> Result<String, String> {
    let (name, value) = match (name, value) {
        ("keepalives_count", _) => ("keepalives_retries", value.to_owned()),
        ("tcp_user_timeout", _) if let Ok(ms) = value.parse::<u64>() => (name, ms.div_ceil(1_000).to_string()),
        ("target_session_attrs", "primary") => (name, "read-write".to_owned()),
        ("target_session_attrs", "read-only" | "standby" | "prefer-standby") => {
            return Err("the server must write, so target_session_attrs must be any, read-write or primary".to_owned());
        }
        _ => (name, value.replace('\\', r"\\").replace('\'', r"\'")),
    };
    Ok(format!("{name}='{value}' "))
}
