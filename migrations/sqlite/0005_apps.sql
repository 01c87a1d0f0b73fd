-- Who a player is elsewhere: an OpenID Connect issuer and its `sub`, or an empty issuer and an app's own id.
ALTER TABLE players ADD COLUMN issuer TEXT;
ALTER TABLE players ADD COLUMN subject TEXT;
CREATE UNIQUE INDEX players_by_identity ON players (issuer, subject) WHERE issuer IS NOT NULL;
-- A managed player cannot rename or delete the account.
ALTER TABLE players ADD COLUMN managed INTEGER NOT NULL DEFAULT FALSE;

ALTER TABLE tokens ADD COLUMN expires_at INTEGER;
-- Null unless a repeated request made this as a second secret for the token with that id.
ALTER TABLE tokens ADD COLUMN copy_of BLOB;

-- The feed. `subject` is the id of what the event is about. Positions count from 1, with no gaps.
CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    id       BLOB NOT NULL,
    type     TEXT NOT NULL,
    at       INTEGER NOT NULL,
    subject  BLOB NOT NULL
) STRICT;

-- Only PostgreSQL uses this. SQLite has one writer, whose events go straight into the feed.
CREATE TABLE new_events (
    position INTEGER PRIMARY KEY,
    id       BLOB NOT NULL,
    type     TEXT NOT NULL,
    at       INTEGER NOT NULL,
    subject  BLOB NOT NULL
) STRICT;

CREATE TABLE webhooks (
    id       BLOB PRIMARY KEY,
    url      TEXT NOT NULL,
    -- With commas between. Null means every type.
    types    TEXT,
    secret   TEXT NOT NULL,
    -- Every event up to here has its delivery.
    position INTEGER NOT NULL,
    disabled INTEGER NOT NULL
) STRICT;

-- Each holds a copy of its event, which may leave the feed before the last try.
CREATE TABLE deliveries (
    webhook     BLOB NOT NULL,
    position    INTEGER NOT NULL,
    id          BLOB NOT NULL,
    type        TEXT NOT NULL,
    at          INTEGER NOT NULL,
    subject     BLOB NOT NULL,
    -- When any node may try next. Taking a delivery moves this on, as a lease. Null after the last try.
    due_at      INTEGER,
    attempts    INTEGER NOT NULL DEFAULT 0,
    tried_at    INTEGER,
    last_status INTEGER,
    last_error  TEXT,
    PRIMARY KEY (webhook, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX deliveries_by_due ON deliveries (webhook, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_by_age ON deliveries (at);
