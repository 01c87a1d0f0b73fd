//! Signing in through an OpenID Connect issuer.

mod issuer;
mod service;

pub use service::{Authorization, Oidc, OidcSettings, Proof, RequiredClaim};
