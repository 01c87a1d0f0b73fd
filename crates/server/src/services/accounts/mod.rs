//! Accounts, and the tokens that stand for them.

mod cache;
mod changes;
mod class_lists;
mod creation;
mod errors;
mod invalidation;
mod password_throttle;
mod passwords;
mod service;
mod sessions;
mod setup;

pub use cache::CacheLease;
pub use changes::{AdminChange, OwnChange};
pub use class_lists::{ClassLists, Slip};
pub use creation::{KnownPerson, NewAccount};
pub(super) use errors::explain_refusal;
pub use invalidation::{AccountInvalidator, NameChange, RemoteAccounts};
pub use passwords::PASSWORD_CHARS;
pub use service::{AccountSearch, AccountSettings, Accounts};
pub use sessions::OpenedSession;
pub use setup::{NewAdmin, spare_setup_code};
