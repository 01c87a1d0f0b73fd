-- A review is a job until it has ended. Any node leases it by moving `due_at` on.
CREATE TABLE reviews (
    match_id BLOB PRIMARY KEY NOT NULL,
    -- Who asked for it. Like `due_at`, it is null once the job has ended.
    player   BLOB,
    -- Jobs run by round, and a player has at most one in each.
    round    INTEGER NOT NULL,
    asked_at INTEGER NOT NULL,
    due_at   INTEGER,
    attempts INTEGER NOT NULL,
    -- JSON. A job that has ended without it has failed.
    review   TEXT
) STRICT;
CREATE INDEX review_queue ON reviews (round, asked_at) WHERE due_at IS NOT NULL;
