//! Idempotency keys. Each is stored in the transaction that makes its resource.

use uuid::Uuid;

use super::handle::Store;
use super::sql::{Connection, SqlResult, params};
use crate::domain::{IdempotencyKey, Result, Timestamp};

/// What a key was first used for.
pub enum EarlierUse {
    SameRequest { resource: Uuid },
    OtherRequest,
}

impl Store {
    pub async fn earlier_use(&self, key: &IdempotencyKey, now: Timestamp) -> Result<Option<EarlierUse>> {
        let sql = "SELECT request_hash, resource FROM idempotency_keys WHERE key_hash = $1 AND expires_at > $2";
        let Some(row) = self.readers.fetch_one(sql, &params![&key.key_hash[..], now]).await? else { return Ok(None) };
        let is_same = row.get::<&[u8]>("request_hash")? == key.request_hash;
        Ok(Some(if is_same {
            EarlierUse::SameRequest { resource: row.get("resource")? }
        } else {
            EarlierUse::OtherRequest
        }))
    }

    pub async fn forget_expired_keys(&self, now: Timestamp) -> Result<()> {
        self.delete_before("idempotency_keys", "key_hash", "expires_at", now).await
    }
}

/// Stores the key, if there is one. Returns false if an earlier request has it, or another node is storing it.
pub(super) async fn claim(
    connection: &mut Connection,
    key: Option<IdempotencyKey>,
    resource: Uuid,
    now: Timestamp,
) -> SqlResult<bool> {
    let Some(key) = key else { return Ok(true) };
    // The insert would wait for the other node, and this node's moves with it.
    if !connection.try_lock(i64::from_be_bytes(std::array::from_fn(|index| key.key_hash[index]))).await? {
        return Ok(false);
    }
    let sql = "INSERT INTO idempotency_keys (key_hash, request_hash, resource, expires_at) VALUES ($1, $2, $3, $4)
        ON CONFLICT (key_hash) DO UPDATE
        SET request_hash = excluded.request_hash, resource = excluded.resource, expires_at = excluded.expires_at
        WHERE idempotency_keys.expires_at <= $5";
    let values = params![&key.key_hash[..], &key.request_hash[..], resource, now.0 + key.lifetime_ms, now];
    Ok(connection.execute(sql, &values).await? > 0)
}
