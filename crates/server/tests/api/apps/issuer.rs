//! A stand-in for an OpenID Connect issuer, which signs whatever it is told to. The browser tests use a real one.

use std::sync::{Arc, Mutex};

use axum::routing::{get, post};
use axum::{Json, Router};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING as ES256, EcdsaKeyPair, KeyPair};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

use crate::harness::TestServer;

pub const CLIENT: &str = "boardhall-client";

pub struct Issuer {
    pub url: String,
    pub shared: Arc<Mutex<Shared>>,
    key: (String, EcdsaKeyPair),
    _serving: AbortOnDropHandle<std::io::Result<()>>,
}

#[derive(Default)]
pub struct Shared {
    keys: Value,
    pub key_fetches: usize,
    pub is_down: bool,
    /// What any code is exchanged for.
    pub id_token: String,
}

impl Issuer {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let metadata = json!({
            "issuer": url, "authorization_endpoint": format!("{url}/authorize"), "token_endpoint": format!("{url}/token"),
            "jwks_uri": format!("{url}/keys"), "response_types_supported": ["code"], "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": ["ES256", "HS256", "none"],
        });
        let shared = Arc::<Mutex<Shared>>::default();
        let [for_keys, for_token] = [shared.clone(), shared.clone()];
        let keys = async move || {
            let mut shared = for_keys.lock().unwrap();
            shared.key_fetches += 1;
            if shared.is_down { Err(axum::http::StatusCode::BAD_GATEWAY) } else { Ok(Json(shared.keys.clone())) }
        };
        let token = async move || {
            Json(json!({"access_token": "a", "token_type": "Bearer", "id_token": for_token.lock().unwrap().id_token}))
        };
        let routes = Router::new()
            .route("/.well-known/openid-configuration", get(async move || Json(metadata)))
            .route("/keys", get(keys))
            .route("/token", post(token));
        let serving = AbortOnDropHandle::new(tokio::spawn(axum::serve(listener, routes).into_future()));
        let mut issuer = Self { url, shared, key: (String::new(), new_key()), _serving: serving };
        issuer.rotate_key("first");
        issuer
    }

    pub async fn server(&self, more: &[&str]) -> TestServer {
        let flags =
            ["--oidc-issuer", &self.url, "--oidc-client-id", CLIENT, "--oidc-client-secret", "the-client-secret"];
        TestServer::with_flags(&[&flags, more].concat()).await
    }

    pub fn rotate_key(&mut self, id: &str) {
        self.key = (id.to_owned(), new_key());
        let (x, y) = self.key.1.public_key().as_ref()[1..].split_at(32);
        let key =
            json!({"kty": "EC", "crv": "P-256", "use": "sig", "kid": id, "x": BASE64.encode(x), "y": BASE64.encode(y)});
        self.shared.lock().unwrap().keys = json!({"keys": [key]});
    }

    /// A sound token, but for these claims.
    pub fn token(&self, claims: Value) -> String {
        self.sign(json!({"alg": "ES256", "kid": self.key.0}), claims, |content| sign_with(&self.key.1, content))
    }

    pub fn sign(&self, header: Value, claims: Value, sign: impl Fn(&[u8]) -> Vec<u8>) -> String {
        let now = jiff::Timestamp::now().as_second();
        let mut all = json!({"iss": self.url, "aud": CLIENT, "sub": "pupil-1", "iat": now, "exp": now + 86_400});
        all.as_object_mut().unwrap().extend(claims.as_object().unwrap().clone());
        let content = [header, all].map(|part| BASE64.encode(part.to_string())).join(".");
        format!("{content}.{}", BASE64.encode(sign(content.as_bytes())))
    }
}

pub fn new_key() -> EcdsaKeyPair {
    let random = SystemRandom::new();
    EcdsaKeyPair::from_pkcs8(&ES256, EcdsaKeyPair::generate_pkcs8(&ES256, &random).unwrap().as_ref(), &random).unwrap()
}

pub fn sign_with(key: &EcdsaKeyPair, content: &[u8]) -> Vec<u8> {
    key.sign(&SystemRandom::new(), content).unwrap().as_ref().to_vec()
}
