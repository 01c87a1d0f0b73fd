//! Posts one event to one receiver, signed as Standard Webhooks has it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, Mac};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, StatusCode, Url};
use sha2::Sha256;
use tokio::time::timeout;

use super::address_guard::{PublicResolver, check_literal, check_name};
use crate::domain::{Code, Result, Timestamp};
use crate::store::Webhook;
use crate::support::{http_client, root_cause};
use crate::wire::{EventView, to_json};

pub const TIMEOUT: Duration = Duration::from_secs(15);
const SECRET_PREFIX: &str = "whsec_";
const LONGEST_URL: usize = 2_000;

pub struct Sender {
    allows_private_addresses: bool,
    /// Made at first use, since it reads the system's certificates.
    client: OnceLock<reqwest::Result<Client>>,
}

impl Sender {
    pub fn new(allows_private_addresses: bool) -> Self {
        Self { allows_private_addresses, client: OnceLock::new() }
    }

    /// The URL in its usual form, if events may be sent to it.
    pub async fn check_url(&self, typed: &str) -> Result<Url> {
        let invalid = |cause: &dyn std::fmt::Display| Code::InvalidRequest.because(format!("url: {cause}"));
        let url = Url::parse(typed).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| invalid(&"expected a whole URL, such as https://app.example/hook"))?;
        if url.as_str().len() > LONGEST_URL {
            return Err(invalid(&format_args!("it may have {LONGEST_URL} characters")));
        }
        if !self.allows_private_addresses {
            let by_name = timeout(TIMEOUT, check_name(&url)).await.unwrap_or(Ok(()));
            by_name.and(check_literal(&url)).map_err(|refusal| invalid(&refusal))?;
        }
        Ok(url)
    }

    /// The receiver's status, or why there was none. Its reply is not read.
    pub async fn post(&self, hook: &Webhook, event: &EventView, now: Timestamp) -> Result<StatusCode, String> {
        let url = Url::parse(&hook.url).map_err(|error| error.to_string())?;
        if !self.allows_private_addresses {
            check_literal(&url).map_err(|refusal| refusal.to_string())?;
        }
        let (id, seconds, body) = (event.id.to_string(), now.0 / 1_000, to_json(event));
        let signature =
            sign(&hook.secret, &format!("{id}.{seconds}.{body}")).ok_or("the stored secret is unreadable")?;
        let request = (self.client()?.post(url).header(CONTENT_TYPE, "application/json"))
            .header("webhook-id", id)
            .header("webhook-timestamp", seconds)
            .header("webhook-signature", signature);
        match request.body(body).send().await {
            Ok(response) => Ok(response.status()),
            Err(error) if error.is_timeout() => Err(format!("no reply within {} s", TIMEOUT.as_secs())),
            Err(error) => Err(root_cause(&error.without_url())),
        }
    }

    fn client(&self) -> Result<&Client, String> {
        let build = || {
            let builder = http_client(TIMEOUT).pool_idle_timeout(Duration::from_secs(2));
            if self.allows_private_addresses { builder } else { builder.dns_resolver(Arc::new(PublicResolver)) }.build()
        };
        self.client.get_or_init(build).as_ref().map_err(|error| root_cause(error))
    }
}

pub fn generate_secret() -> String {
    format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(rand::random::<[u8; 32]>()))
}

fn sign(secret: &str, content: &str) -> Option<String> {
    let key = BASE64_STANDARD.decode(secret.strip_prefix(SECRET_PREFIX)?).ok()?;
    let mac = Hmac::<Sha256>::new_from_slice(&key).ok()?.chain_update(content);
    Some(format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())))
}
