//! Exchanges an issuer's word for a session. It keeps nothing between the steps of a sign-in, so any node can finish one.

use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreErrorResponseType, CoreGenderClaim, CoreIdTokenVerifier,
    CoreJweContentEncryptionAlgorithm, CoreJwsSigningAlgorithm, CoreProviderMetadata,
};
use openidconnect::{
    AdditionalClaims, AuthType, AuthorizationCode, ClaimsVerificationError, ClientId, ClientSecret, CsrfToken,
    EndpointMaybeSet, EndpointNotSet, EndpointSet, IssuerUrl, Nonce, OAuth2TokenResponse, PkceCodeChallenge,
    PkceCodeVerifier, RedirectUrl, RequestTokenError, Scope, SignatureVerificationError, TokenResponse,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::issuer::{Issuer, report_failure};
use crate::domain::{Code, Error, IdempotencyKey, Identity, Made, Registration, Result, hash_token};
use crate::services::accounts::{Accounts, KnownPerson, OpenedSession};
use crate::services::idempotency::once;
use crate::store::Store;
use crate::support::{TimeSource, root_cause};

/// How far ahead of this server's clock the issuer's may be.
const CLOCK_SKEW_SECONDS: f64 = 60.0;
/// Those with a public key. `none` and the shared-secret ones are never taken.
const ALGORITHMS: [CoreJwsSigningAlgorithm; 9] = {
    use CoreJwsSigningAlgorithm::*;
    [
        RsaSsaPkcs1V15Sha256,
        RsaSsaPkcs1V15Sha384,
        RsaSsaPkcs1V15Sha512,
        RsaSsaPssSha256,
        RsaSsaPssSha384,
        RsaSsaPssSha512,
        EcdsaP256Sha256,
        EcdsaP384Sha384,
        EdDsa,
    ]
};

type IdToken =
    openidconnect::IdToken<OtherClaims, CoreGenderClaim, CoreJweContentEncryptionAlgorithm, CoreJwsSigningAlgorithm>;
type Client =
    CoreClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointMaybeSet, EndpointMaybeSet>;

#[derive(Debug, Serialize, Deserialize)]
struct OtherClaims(Map<String, Value>);

impl AdditionalClaims for OtherClaims {}

pub struct OidcSettings {
    pub issuer: IssuerUrl,
    pub client_id: ClientId,
    pub client_secret: Option<ClientSecret>,
    /// Without it, only ID tokens can be exchanged.
    pub redirect_url: Option<RedirectUrl>,
    pub scopes: Vec<String>,
    pub required: Vec<RequiredClaim>,
}

/// `CLAIM=VALUE`.
#[derive(Clone, Debug)]
pub struct RequiredClaim {
    name: String,
    value: String,
}

/// The start of a sign-in in a browser.
#[derive(Serialize, ToSchema)]
pub struct Authorization {
    /// Where to send the browser.
    url: String,
    /// Keep it, and go on only if the issuer sends the same back.
    state: String,
    /// Keep it, and send it with the `code`.
    code_verifier: String,
}

#[derive(Clone, Copy)]
pub enum Proof<'a> {
    IdToken { token: &'a str, nonce: Option<&'a str> },
    Code { code: &'a str, verifier: &'a str },
}

pub struct Oidc {
    /// Absent on a server without the flags.
    provider: Option<(OidcSettings, Issuer)>,
    accounts: Arc<Accounts>,
    store: Store,
    time: Arc<TimeSource>,
}

impl Oidc {
    pub fn new(settings: Option<OidcSettings>, accounts: Arc<Accounts>, store: Store, time: Arc<TimeSource>) -> Self {
        let provider = settings.map(|settings| (Issuer::new(settings.issuer.clone()), settings));
        Self { provider: provider.map(|(issuer, settings)| (settings, issuer)), accounts, store, time }
    }

    /// Fetches the issuer's keys, so that a mistake in the flags is logged at the start.
    pub async fn warm_up(self: Arc<Self>) {
        if let Some((_, issuer)) = &self.provider {
            let _ = issuer.metadata().await;
        }
    }

    pub async fn begin(&self) -> Result<Authorization> {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let (client, nonce) = (self.client().await?, nonce_for(verifier.secret()));
        let (url, state, _) = client
            .authorize_url(CoreAuthenticationFlow::AuthorizationCode, CsrfToken::new_random, || Nonce::new(nonce))
            .add_scopes(self.provider()?.0.scopes.iter().cloned().map(Scope::new))
            .set_pkce_challenge(challenge)
            .url();
        Ok(Authorization { url: url.into(), state: state.into_secret(), code_verifier: verifier.into_secret() })
    }

    pub async fn sign_in(&self, proof: Proof<'_>, key: Option<IdempotencyKey>) -> Result<Made<OpenedSession>> {
        let make = async {
            let claims = match proof {
                Proof::IdToken { token, nonce } => self.verify(token, nonce).await?,
                Proof::Code { code, verifier } => self.redeem(code, verifier).await?,
            };
            self.admit(&claims, key).await
        };
        // A code works once, so a repeat rests on its key alone.
        once(&self.store, key, self.time.now().wall, make, |id| self.accounts.reopen_session(id)).await
    }

    async fn admit(&self, claims: &Value, key: Option<IdempotencyKey>) -> Result<OpenedSession> {
        let (settings, _) = self.provider()?;
        if let Some(missing) = settings.required.iter().find(|required| !required.is_met_by(&claims[&required.name])) {
            return Err(
                Code::Forbidden.because(format!("that account is not admitted here, by its \"{}\"", missing.name))
            );
        }
        let subject =
            claims["sub"].as_str().filter(|subject| (1..=255).contains(&subject.len()) && !subject.contains('\0'));
        let subject = subject.ok_or_else(|| refused("it has no usable subject"))?.to_owned();
        let names = ["preferred_username", "nickname", "name", "given_name"]
            .into_iter()
            .filter_map(|claim| claims[claim].as_str());
        // Some issuers give an email address as the user name, and names here are public.
        let name = names.into_iter().find(|name| !name.contains('@'));
        let if_new = if self.accounts.club.get().registration == Registration::Open || !settings.required.is_empty() {
            Ok(())
        } else {
            Err(Code::Forbidden.because("registration is not open, and that account has no player here"))
        };
        let identity = Identity { issuer: settings.issuer.to_string(), subject };
        self.accounts.admit(&KnownPerson { identity, name, expires_at: None, if_new }, key).await
    }

    /// Returns the claims that the issuer gives for a code.
    async fn redeem(&self, code: &str, verifier: &str) -> Result<Value> {
        let (client, (_, issuer)) = (self.client().await?, self.provider()?);
        let exchange =
            client.exchange_code(AuthorizationCode::new(code.to_owned())).map_err(|error| report_failure(&error))?;

        match exchange.set_pkce_verifier(PkceCodeVerifier::new(verifier.to_owned())).request_async(issuer).await {
            Ok(reply) => {
                let token = reply.id_token().ok_or_else(|| refused("the issuer gave none"))?.to_string();
                let mut claims = self.verify(&token, Some(&nonce_for(verifier))).await?;
                // In this flow, an issuer may leave a scope's claims out of the ID token.
                let more = issuer.user_info(reply.access_token()).await?;
                if let Some(claims) = claims.as_object_mut().filter(|claims| claims.get("sub") == more.get("sub")) {
                    more.into_iter().for_each(|(name, value)| _ = claims.entry(name).or_insert(value));
                }
                Ok(claims)
            }
            Err(RequestTokenError::ServerResponse(reply))
                if matches!(
                    reply.error(),
                    CoreErrorResponseType::InvalidGrant | CoreErrorResponseType::InvalidRequest
                ) =>
            {
                Err(Code::Unauthorized.because("code: this sign-in has been used or has expired; start again"))
            }
            Err(error) => Err(report_failure(&error)),
        }
    }

    /// Returns the token's claims.
    async fn verify(&self, token: &str, nonce: Option<&str>) -> Result<Value> {
        let (settings, issuer) = self.provider()?;
        let token = IdToken::from_str(token.trim()).map_err(|cause| refused(&format!("{:.200}", cause.to_string())))?;
        let now = Duration::from_millis(self.time.now().wall.0.unsigned_abs());
        let check = |metadata: &CoreProviderMetadata| {
            let (keys, announced) = (metadata.jwks().clone(), metadata.id_token_signing_alg_values_supported());
            let verifier =
                CoreIdTokenVerifier::new_public_client(settings.client_id.clone(), settings.issuer.clone(), keys)
                    .set_allowed_algs(ALGORITHMS.into_iter().filter(|algorithm| announced.contains(algorithm)))
                    // `azp` is checked below instead.
                    .set_other_audience_verifier_fn(|_| true)
                    .set_time_fn(|| (SystemTime::UNIX_EPOCH + now).into());
            let check_nonce = |found: Option<&Nonce>| match nonce {
                Some(nonce) if found.is_none_or(|found| found.secret() != nonce) => {
                    Err("it is another sign-in's".to_owned())
                }
                _ => Ok(()),
            };
            token.claims(&verifier, check_nonce)
        };
        let claims = match check(&*issuer.metadata().await?) {
            Err(ClaimsVerificationError::SignatureVerification(SignatureVerificationError::NoMatchingKey)) => {
                check(&*issuer.fetch_again().await?)
            }
            checked => checked,
        };
        let claims = claims.map_err(|error| refused(&format!("{:.200}", root_cause(&error))))?;
        if claims.audiences().len() > 1 && claims.authorized_party() != Some(&settings.client_id) {
            return Err(refused("it has several audiences, and was issued to another"));
        }
        let claims = serde_json::to_value(claims).map_err(|_| Error::interrupted())?;
        if ["iat", "nbf"]
            .iter()
            .any(|date| claims[date].as_f64().is_some_and(|at| at > now.as_secs_f64() + CLOCK_SKEW_SECONDS))
        {
            return Err(refused("it is dated in the future"));
        }
        Ok(claims)
    }

    async fn client(&self) -> Result<Client> {
        let (OidcSettings { client_id, client_secret, redirect_url, .. }, issuer) = self.provider()?;
        let no_url = || Code::NotFound.because("signing in from a browser needs --public-url");
        let (redirect_url, metadata) = (redirect_url.clone().ok_or_else(no_url)?, issuer.metadata().await?);
        let methods = metadata.token_endpoint_auth_methods_supported();
        let takes_basic =
            methods.is_none_or(|methods| methods.iter().any(|method| method.as_ref() == "client_secret_basic"));
        Ok(CoreClient::from_provider_metadata((*metadata).clone(), client_id.clone(), client_secret.clone())
            .set_auth_type(if takes_basic { AuthType::BasicAuth } else { AuthType::RequestBody })
            .set_redirect_uri(redirect_url))
    }

    fn provider(&self) -> Result<&(OidcSettings, Issuer)> {
        self.provider
            .as_ref()
            .ok_or_else(|| Code::NotFound.because("this server has no OpenID Connect; that needs --oidc-issuer"))
    }
}

impl RequiredClaim {
    /// A claim that is a list, such as `groups`, need only hold the value.
    fn is_met_by(&self, claim: &Value) -> bool {
        match claim {
            Value::Array(values) => values.iter().any(|value| self.is_met_by(value)),
            Value::String(text) => *text == self.value,
            Value::Bool(_) | Value::Number(_) => {
                serde_json::from_str::<Value>(&self.value).is_ok_and(|value| value == *claim)
            }
            Value::Null | Value::Object(_) => false,
        }
    }
}

impl FromStr for RequiredClaim {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
            Some((name, value)) if !name.is_empty() && !value.is_empty() => {
                Ok(Self { name: name.to_owned(), value: value.to_owned() })
            }
            _ => Err("expected CLAIM=VALUE, such as hd=school.example"),
        }
    }
}

/// Ties the ID token to the browser that holds the verifier.
fn nonce_for(verifier: &str) -> String {
    hex::encode(hash_token(&format!("nonce {verifier}")))
}

fn refused(cause: &str) -> Error {
    Code::Unauthorized.because(format!("the ID token is refused: {cause}"))
}
