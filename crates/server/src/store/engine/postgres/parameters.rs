//! The connection parameters that a URL gives, with libpq's environment variables for those that it leaves out.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

pub type Parameters = BTreeMap<String, String>;

/// Each that is supported, and its variable.
const KNOWN: [(&str, &str); 23] = [
    ("application_name", ""),
    ("channel_binding", "PGCHANNELBINDING"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("dbname", "PGDATABASE"),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("keepalives", ""),
    ("keepalives_count", ""),
    ("keepalives_idle", ""),
    ("keepalives_interval", ""),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS"),
    ("options", "PGOPTIONS"),
    ("passfile", "PGPASSFILE"),
    ("password", "PGPASSWORD"),
    ("port", "PGPORT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("tcp_user_timeout", ""),
    ("user", "PGUSER"),
];

/// To ignore one of these would be less safe than it looks.
const UNSUPPORTED: [&str; 7] = [
    "PGREQUIREAUTH",
    "PGREQUIREPEER",
    "PGREQUIRESSL",
    "PGSERVICE",
    "PGSSLCRL",
    "PGSSLCRLDIR",
    "PGSSLMINPROTOCOLVERSION",
];
const UNKNOWN_AFTER_PASSWORD: &str = "a parameter after its password is not supported; in a password, write & as %26";

/// No error quotes a value, which may be part of a password.
pub fn parameters_of(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Parameters, String> {
    let (_, rest) = url.split_once("://").ok_or("it must start with postgres://")?;
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (authority, database) = rest.split_once('/').unwrap_or((rest, ""));
    let (credentials, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = hosts.split(',').map(host_and_port).unzip();
    let pairs: Vec<_> = query
        .split('&')
        .filter(|pair| !pair.is_empty())
        .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
        .collect();
    let has_bad_port = ports.iter().any(|port| !port.is_empty() && port.parse::<u16>().is_err());
    if has_bad_port || database.contains('@') || pairs.iter().any(|(name, _)| name.contains('@')) {
        return Err("expected USER:PASSWORD@HOST:PORT/NAME; in a password, write / as %2F and ? as %3F".to_owned());
    }
    let parts = [
        ("user", user),
        ("password", password),
        ("host", &hosts.join(",")),
        ("port", &ports.join(",")),
        ("dbname", database),
    ];
    let parts = parts.map(|(name, value)| (name.to_owned(), decode(value)));
    let mut parameters: Parameters = parts.into_iter().filter(|(_, value)| !value.is_empty()).collect();
    let mut follows_password = false;
    for (name, value) in pairs {
        // Release 0.1.0 read + as a space, which only `options` has any use for.
        let value = decode(&if name == "options" { value.replace('+', " ") } else { value.to_owned() });
        let hide = |error| if follows_password { UNKNOWN_AFTER_PASSWORD.to_owned() } else { error };
        set(&mut parameters, &decode(name), &value).map_err(hide)?;
        follows_password |= name == "password";
    }
    let asks_for_gss = variable("PGGSSENCMODE").is_some_and(|mode| mode == "require").then_some("PGGSSENCMODE");
    let is_set = |name: &&str| variable(name).is_some_and(|value| !value.is_empty());
    if let Some(name) = UNSUPPORTED.into_iter().find(is_set).or(asks_for_gss) {
        return Err(format!("the variable {name} asks for something that is not supported; unset it for this server"));
    }
    for (name, source) in KNOWN.into_iter().filter(|(_, source)| !source.is_empty()) {
        if let Some(value) = variable(source) {
            parameters.entry(name.to_owned()).or_insert(value);
        }
    }
    parameters.retain(|_, value| !value.is_empty());
    Ok(parameters)
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn host_and_port(text: &str) -> (&str, &str) {
    let (host, port) = text.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).unwrap_or((text, ""));
    (host.trim_matches(['[', ']']), port)
}

/// An unknown name is refused, since a misspelt `sslmode` would otherwise go unnoticed.
fn set(parameters: &mut Parameters, name: &str, value: &str) -> Result<(), String> {
    if let Some(setting) = name.strip_prefix("options[").and_then(|rest| rest.strip_suffix(']')) {
        return set(parameters, "options", &format!("-c {setting}={}", value.replace('\\', r"\\").replace(' ', r"\ ")));
    }
    match (name, value) {
        ("options", _) => *parameters.entry(name.to_owned()).or_default() += &format!(" {value}"),
        ("ssl", "true") => set(parameters, "sslmode", "require")?,
        ("gssencmode", "disable" | "prefer") => {}
        _ if KNOWN.iter().any(|(known, _)| *known == name) => _ = parameters.insert(name.to_owned(), value.to_owned()),
        _ => return Err(format!("its parameter {name:?} is not supported; check its spelling, or leave it out")),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(url: &str) -> String {
        let variable = |name: &str| (name == "PGUSER").then(|| "ambient".to_owned());
        let parameters = parameters_of(url, variable).unwrap();
        parameters.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn a_query_outranks_the_rest_of_a_url_and_both_outrank_a_variable() {
        assert_eq!(read("postgres://"), "user=ambient");
        assert_eq!(read("postgres://a:p%2F@ss@db/x?host=/run/pg"), "dbname=x|host=/run/pg|password=p/@ss|user=a");
        assert_eq!(read("postgresql://a@one,[::1]:6432,[::2]"), "host=one,::1,::2|port=,6432,|user=a");
        assert_eq!(read("postgres://a@?ssl=true&options[x]=1"), "options= -c x=1|sslmode=require|user=a");
    }

    #[test]
    fn a_password_that_was_not_encoded_is_not_quoted() {
        for url in ["a:se/cret@db/x", "a:42/secret@db/x", "a:?secret@db/x", "db/x?password=se&cret"] {
            let error = parameters_of(&format!("postgres://{url}"), |_| None).unwrap_err();

            assert!(error.contains("in a password") && !error.contains("cret"), "{error}");
        }
    }

    #[test]
    fn a_plus_is_a_plus_and_a_check_that_cannot_be_made_is_refused() {
        assert_eq!(read("postgres://?password=a+b"), "password=a+b|user=ambient");
        let error = parameters_of("postgres://", |name| (name == "PGSSLCRL").then(|| "list".to_owned())).unwrap_err();
        assert!(error.contains("PGSSLCRL"), "{error}");
    }
}
