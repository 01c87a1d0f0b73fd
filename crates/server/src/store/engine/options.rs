//! The ways to open a database, and the ways that it fails.

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("the database URL is not usable: {0}")]
    BadUrl(String),
    #[error("{0} is in use by another Boardhall server")]
    InUse(String),
    #[error("{0} is in use by a Boardhall server that was started without --nats-url")]
    InSoleUse(String),
    #[error("{0} is not a Boardhall database")]
    NotOurs(String),
    #[error(
        "{0} is not a Boardhall database, and has other tables; use an empty one, or an empty schema with ?options=-csearch_path%3DNAME"
    )]
    HasOtherTables(String),
    #[error("{0} was written by a newer version of Boardhall; upgrade this one to open it")]
    TooNew(String),
    #[error("cannot open {place}: {cause}")]
    Failed { place: String, cause: String },
}

impl OpenError {
    pub fn failed(place: &str, cause: impl ToString) -> Self {
        Self::Failed { place: place.to_owned(), cause: cause.to_string() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    Create,
    Refuse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Sole,
    /// With the other nodes of a cluster.
    Shared,
}
