-- Who a player is elsewhere: an OpenID Connect issuer and its `sub`, or an empty issuer and an app's own id.
ALTER TABLE players ADD COLUMN issuer TEXT;
ALTER TABLE players ADD COLUMN subject TEXT;
CREATE UNIQUE INDEX players_by_identity ON players (issuer, subject) WHERE issuer IS NOT NULL;
-- A managed player cannot rename or delete the account.
ALTER TABLE players ADD COLUMN managed BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE tokens ADD COLUMN expires_at BIGINT;
-- Null unless a repeated request made this as a second secret for the token with that id.
ALTER TABLE tokens ADD COLUMN copy_of UUID;

-- The feed. `subject` is the id of what the event is about. Positions count from 1, with no gaps.
CREATE TABLE events (
    position BIGINT PRIMARY KEY,
    id       UUID NOT NULL,
    type     TEXT NOT NULL,
    at       BIGINT NOT NULL,
    subject  UUID NOT NULL
);

-- Events wait here for their place in the feed, since a sequence's numbers commit out of order.
CREATE TABLE new_events (
    position BIGSERIAL PRIMARY KEY,
    id       UUID NOT NULL,
    type     TEXT NOT NULL,
    at       BIGINT NOT NULL,
    subject  UUID NOT NULL
);
ALTER TABLE new_events SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

-- Moves committed events into the feed, and returns whether more may wait. It is a function so that its lock is held
-- for one statement, which a node that freezes cannot prolong.
CREATE FUNCTION sequence_events() RETURNS BOOLEAN LANGUAGE plpgsql AS $$
DECLARE
    batch CONSTANT BIGINT := 10000;
    moved BIGINT;
BEGIN
    IF NOT EXISTS (SELECT 1 FROM new_events) THEN
        RETURN FALSE;
    END IF;
    PERFORM set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off';
    PERFORM pg_advisory_xact_lock('events'::regclass::oid::bigint);
    WITH taken AS (
        DELETE FROM new_events WHERE position IN (SELECT position FROM new_events ORDER BY position LIMIT batch)
        RETURNING *
    )
    INSERT INTO events (position, id, type, at, subject)
    SELECT (SELECT coalesce(max(position), 0) FROM events) + row_number() OVER (ORDER BY position), id, type, at, subject
    FROM taken;
    GET DIAGNOSTICS moved = ROW_COUNT;
    RETURN moved = batch;
END
$$;

CREATE TABLE webhooks (
    id       UUID PRIMARY KEY,
    url      TEXT NOT NULL,
    -- With commas between. Null means every type.
    types    TEXT,
    secret   TEXT NOT NULL,
    -- Every event up to here has its delivery.
    position BIGINT NOT NULL,
    disabled BOOLEAN NOT NULL
);

-- Each holds a copy of its event, which may leave the feed before the last try.
CREATE TABLE deliveries (
    webhook     UUID NOT NULL,
    position    BIGINT NOT NULL,
    id          UUID NOT NULL,
    type        TEXT NOT NULL,
    at          BIGINT NOT NULL,
    subject     UUID NOT NULL,
    -- When any node may try next. Taking a delivery moves this on, as a lease. Null after the last try.
    due_at      BIGINT,
    attempts    BIGINT NOT NULL DEFAULT 0,
    tried_at    BIGINT,
    last_status BIGINT,
    last_error  TEXT,
    PRIMARY KEY (webhook, position)
);
CREATE INDEX deliveries_by_due ON deliveries (webhook, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_by_age ON deliveries (at);
