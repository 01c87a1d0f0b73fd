//! What a write must have to itself while a cluster's other nodes write too. A node never waits for such a lock: the
//! write sits out that commit, and the node's other writes go on.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::sql::{Connection, SqlResult, params};
use crate::domain::{PlayerId, StoredName};

/// Release 0.1.0 has one lock for all accounts and ratings, and knows no other.
const RELEASED_LOCK: &str = "SELECT pg_advisory_xact_lock('players'::regclass::oid::bigint)";
/// PostgreSQL has room for only a few thousand advisory locks, so subjects share this many.
const BUCKETS: i64 = 1_024;

const BUSY_PLAYERS: &str = "SELECT id FROM unnest($1::uuid[]) wanted (id)
    WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = wanted.id FOR NO KEY UPDATE SKIP LOCKED)
      AND EXISTS (SELECT 1 FROM players WHERE id = wanted.id)";
/// The class spells "BHSB".
const BUSY_BUCKETS: &str =
    "SELECT bucket FROM unnest($1::bigint[]) bucket WHERE NOT pg_try_advisory_xact_lock(1112036162, bucket::int)";

#[derive(Default)]
pub struct Locks {
    players: BTreeSet<PlayerId>,
    buckets: BTreeSet<i64>,
}

impl Locks {
    pub fn none() -> Self {
        Self::default()
    }

    /// Their rows, which stand for their ratings, tokens and blocks too.
    pub fn players(players: impl IntoIterator<Item = PlayerId>) -> Self {
        Self { players: players.into_iter().collect(), ..Self::default() }
    }

    /// For what has no row to lock, such as a name that is still free, or the number of admins.
    pub fn and(mut self, subjects: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let bucket = |hash: &[u8]| i64::from(u16::from_be_bytes([hash[0], hash[1]])) % BUCKETS;
        self.buckets.extend(subjects.into_iter().map(|subject| bucket(&Sha256::digest(subject))));
        self
    }

    pub fn and_names<'a>(self, names: impl IntoIterator<Item = &'a StoredName>) -> Self {
        self.and(names.into_iter().flat_map(|name| [&name.key, &name.shape]))
    }

    pub fn is_empty(&self) -> bool {
        self.players.is_empty() && self.buckets.is_empty()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !self.players.is_disjoint(&other.players) || !self.buckets.is_disjoint(&other.buckets)
    }
}

/// Takes as many of these locks as are free, until the transaction ends. Returns the rest.
pub(super) async fn try_lock_all(
    connection: &mut Connection,
    wanted: &[&Locks],
    has_older_peers: bool,
) -> SqlResult<Locks> {
    if has_older_peers {
        connection.fetch(RELEASED_LOCK, &[]).await?;
    }
    let mut busy = Locks::none();
    if let Some(players) = array(wanted.iter().flat_map(|locks| &locks.players)) {
        for row in connection.fetch(BUSY_PLAYERS, &params![&*players]).await? {
            busy.players.insert(row.get("id")?);
        }
    }
    if let Some(buckets) = array(wanted.iter().flat_map(|locks| &locks.buckets)) {
        for row in connection.fetch(BUSY_BUCKETS, &params![&*buckets]).await? {
            busy.buckets.insert(row.get("bucket")?);
        }
    }
    Ok(busy)
}

/// As PostgreSQL writes an array, unless it would be empty.
fn array(items: impl Iterator<Item = impl ToString>) -> Option<String> {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    (!items.is_empty()).then(|| format!("{{{}}}", items.join(",")))
}
