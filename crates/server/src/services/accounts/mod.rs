//! Accounts, and the tokens that stand for them.

mod cache;
mod changes;
mod creation;
mod errors;
mod invalidation;
mod password_throttle;
mod passwords;
mod registration;
mod service;
mod sessions;

pub use changes::{AdminChange, OwnChange};
pub use creation::{KnownPerson, NewAccount};
pub use invalidation::{AccountInvalidator, NameChange, RemoteAccounts};
pub use passwords::PASSWORD_CHARS;
pub use registration::{Registration, RegistrationPolicy};
pub use service::{AccountSettings, Accounts};
pub use sessions::OpenedSession;
