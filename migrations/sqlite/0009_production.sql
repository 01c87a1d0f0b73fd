-- What a node is called in logs and metrics. Null for a single server, and for a node of release 0.1.0.
ALTER TABLE writers ADD COLUMN name TEXT;
-- The ids of players whose moves it cannot pass on just now, with spaces between.
ALTER TABLE writers ADD COLUMN stranded TEXT NOT NULL DEFAULT '';

-- Nodes of release 0.1.0 write no `results`. Once they are gone, matches past this id are checked. Null when done.
ALTER TABLE hall ADD COLUMN results_checked BLOB;

-- Raised once a cluster has no older node, and may store what one would lose. None can then join it again.
ALTER TABLE hall ADD COLUMN least_journal_format INTEGER NOT NULL DEFAULT 1;

-- What ACME has given: an account's key, or a certificate with its key. `name` says which, and from whom.
CREATE TABLE certificates (
    name TEXT PRIMARY KEY NOT NULL,
    body BLOB NOT NULL
) STRICT;
