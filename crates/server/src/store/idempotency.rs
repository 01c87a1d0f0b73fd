//! Idempotency keys. Each is stored in the transaction that makes its resource.

use uuid::Uuid;

use super::sql::{Connection, SqlResult, params};
use crate::domain::{IdempotencyKey, Timestamp};

/// What a key was first used for.
pub enum EarlierUse {
    SameRequest { resource: Uuid },
    OtherRequest,
}

pub(super) async fn earlier_use(
    connection: &mut Connection,
    key: &IdempotencyKey,
    now: Timestamp,
) -> SqlResult<Option<EarlierUse>> {
    connection.execute("DELETE FROM idempotency_keys WHERE expires_at <= $1", &params![now]).await?;
    let sql = "SELECT request_hash, resource FROM idempotency_keys WHERE key_hash = $1";
    let Some(row) = connection.fetch_one(sql, &params![&key.key_hash[..]]).await? else { return Ok(None) };
    let is_same = row.get::<&[u8]>("request_hash")? == key.request_hash;
    Ok(Some(if is_same {
        EarlierUse::SameRequest { resource: row.get("resource")? }
    } else {
        EarlierUse::OtherRequest
    }))
}

pub(super) async fn record(
    connection: &mut Connection,
    key: &IdempotencyKey,
    resource: Uuid,
    now: Timestamp,
) -> SqlResult<()> {
    let sql = "INSERT INTO idempotency_keys (key_hash, request_hash, resource, expires_at) VALUES ($1, $2, $3, $4)";
    let values = params![&key.key_hash[..], &key.request_hash[..], resource, now.0 + key.lifetime_ms];
    connection.execute(sql, &values).await.map(drop)
}
