//! What the store reports to the layers above, of which it knows nothing.

use tokio::sync::oneshot;

use crate::domain::MatchId;

#[derive(Debug)]
pub enum StoreEvent {
    /// These matches hold the journal's oldest moves: saving them lets it be trimmed.
    Fold(Vec<MatchId>),
    /// Writing works again, and every write that was in doubt is settled.
    Recovered,
    /// Other nodes may own this node's rooms by now. It writes again only once told that they are forgotten.
    LeaseLost(oneshot::Sender<()>),
    /// Nothing held in memory can be trusted, and the server must stop.
    Fenced(FencingError),
}

/// Why a database is no longer the one that this server left.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum FencingError {
    #[error("another server has taken over the database")]
    TakenOver,
    #[error("the database has gone back in time, and lacks acknowledged writes; start again to serve it as it is")]
    Rewound,
}
