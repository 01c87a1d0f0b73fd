-- Null for a token that signing up or in gave. One that was issued has a label, which may be empty.
ALTER TABLE tokens ADD COLUMN label TEXT;

-- Why a player's latest tokens stopped working, so that their holders can be told.
CREATE TABLE revoked_tokens (
    hash       BLOB PRIMARY KEY,
    player     BLOB NOT NULL,
    created_at INTEGER NOT NULL,
    reason     TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX revoked_tokens_by_player ON revoked_tokens (player, created_at);

-- What a request with an Idempotency-Key made. Both hashes cover the key, which is not stored.
CREATE TABLE idempotency_keys (
    key_hash     BLOB PRIMARY KEY,
    request_hash BLOB NOT NULL,
    resource     BLOB NOT NULL,
    expires_at   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at);

-- It differs from the row before where an admin set the rating in between. Null in rows from release 0.1.0.
ALTER TABLE rating_history ADD COLUMN rating_before INTEGER;
