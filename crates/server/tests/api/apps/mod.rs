//! What an app builds on: its own users, safe retries, metadata, events and webhooks.

mod events;
mod external_users;
mod issuer;
mod metadata;
mod oidc;
mod retries;
mod webhooks;
